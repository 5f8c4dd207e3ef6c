// Plays each .replay on the page. replay.py writes the data.
"use strict";

{
  const LARGEST_FONT = 22;
  const ZOOMED_FONT = 13;
  const SMALLEST_FONT = 7; // Below this, a cell is a patch of colour with no text.
  const BORDER = 6;
  const PANE_GAP = 24;
  const SLOWEST_RATE = 3; // Frames a second. A long replay goes faster, to end in a minute.
  const LONGEST_SECONDS = 60;
  const FILL_AND_INK = {
    plain: ["plain", "ink"],
    faint: ["plain", "muted"],
    solid: ["solid", "card"],
    accent: ["accent", "accent-ink"],
    label: ["label", "blue"],
  };

  // The cells of one frame, as indices into the picture's texts.
  class Grid {
    constructor(picture) {
      this.picture = picture;
      this.cells = new Uint32Array(picture.rows * picture.columns);
      this.frame = -1;
    }

    seek(frame) {
      if (frame < this.frame) {
        this.cells.fill(0);
        this.frame = -1;
      }
      while (this.frame < frame) {
        const [changes] = this.picture.frames[++this.frame];
        for (let i = 0; i < changes.length; i += 3) {
          this.cells[changes[i] * this.picture.columns + changes[i + 1]] = changes[i + 2];
        }
      }
    }

    at(row, column) {
      return this.cells[row * this.picture.columns + column];
    }
  }

  // Two parts that lie side by side, with an empty column between, put one above the other.
  // Gives null for a picture of any other shape.
  function stacked(picture) {
    const { rows, columns, links, frames } = picture;
    const middle = (columns - 1) / 2;
    const crosses = ([changes, marks]) =>
      changes.some((column, i) => i % 3 === 1 && column === middle && changes[i + 1]) ||
      marks.some(([, column]) => column === middle);
    if (middle < 1 || !Number.isInteger(middle) || frames.some(crosses)) return null;
    const move = (row, column) => (column > middle ? [row + rows + 1, column - middle - 1] : [row, column]);
    const moveChanges = (changes) =>
      changes.flatMap((row, i) => (i % 3 || changes[i + 1] === middle ? [] : [...move(row, changes[i + 1]), changes[i + 2]]));
    return {
      ...picture,
      isStacked: true,
      rows: 2 * rows + 1,
      columns: middle,
      links: links.map(([row, column, ...to]) => [...move(row, column), ...move(...to)]),
      frames: frames.map(([changes, marks, facts]) => [moveChanges(changes), marks.map((mark) => move(...mark)), facts]),
    };
  }

  class Painter {
    constructor(canvas, grid) {
      this.canvas = canvas;
      this.grid = grid;
      const { rows, columns, box: [wide, high, gap] } = grid.picture;
      this.size = [columns * (wide + gap) - gap, rows * (high + gap) - gap];
    }

    // Sizes the canvas, reads the colours, and says whether the whole picture is small.
    fit() {
      const { canvas, size: [wide, high] } = this;
      const style = getComputedStyle(canvas);
      this.colour = (name) => style.getPropertyValue(`--${name}`);
      this.colours = Object.fromEntries(
        Object.entries(FILL_AND_INK).map(([tone, names]) => [tone, names.map(this.colour)]),
      );
      const { rows, columns } = this.grid.picture;
      this.patches = { image: new OffscreenCanvas(columns, rows), painted: new Uint32Array(rows * columns) };
      this.family = style.getPropertyValue("--mono");
      this.width = canvas.clientWidth;
      const tallest = parseFloat(style.maxHeight);
      this.font = Math.min(LARGEST_FONT, (this.width - 2 * BORDER) / wide, (tallest - 2 * BORDER) / high);
      this.height = Math.min(tallest, high * Math.max(this.font, ZOOMED_FONT) + 2 * BORDER);
      canvas.style.height = `${this.height}px`;
      canvas.width = this.width * devicePixelRatio;
      canvas.height = this.height * devicePixelRatio;
      return this.font < ZOOMED_FONT - 2;
    }

    // Zoomed in, each of the first two marks is followed in a pane of its own.
    paint(marks, zoomed) {
      const pen = this.canvas.getContext("2d");
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      pen.clearRect(0, 0, this.width, this.height);
      const centres = zoomed && marks.length ? marks.slice(0, 2) : [[0, 0]];
      const { isStacked } = this.grid.picture;
      const pitch = ((isStacked ? this.height : this.width) + PANE_GAP) / centres.length;
      const [width, height] = isStacked ? [this.width, pitch - PANE_GAP] : [pitch - PANE_GAP, this.height];
      centres.forEach((centre, pane) => {
        pen.save();
        pen.translate(...(isStacked ? [0, pane * pitch] : [pane * pitch, 0]));
        pen.fillStyle = this.colour("edge");
        pen.fillRect(...(isStacked ? [0, -PANE_GAP / 2, width, 1] : [-PANE_GAP / 2, 0, 1, height]));
        pen.beginPath();
        pen.rect(0, 0, width, height);
        pen.clip();
        this.paintPane(pen, width, height, zoomed ? ZOOMED_FONT : this.font, centre, marks);
        pen.restore();
      });
    }

    paintPane(pen, width, height, font, centre, marks) {
      const { box, links } = this.grid.picture;
      const [wide, high, gap] = box.map((length) => length * font);
      const left = offset(width, this.size[0] * font, (centre[1] + 0.5) * (wide + gap));
      const top = offset(height, this.size[1] * font, (centre[0] + 0.5) * (high + gap));
      const x = (column) => left + column * (wide + gap);
      const y = (row) => top + row * (high + gap);
      const inView = (row, column) =>
        x(column + 2) > 0 && x(column - 1) < width && y(row + 2) > 0 && y(row - 1) < height;
      const view = { font, wide, high, x, y, inView };
      const legible = font >= SMALLEST_FONT;

      this.paintLinks(pen, view, legible ? 2 : 0.75);
      if (legible) this.paintCells(pen, view);
      else if (!links.length) this.paintPatches(pen, view); // They would only hide the links.

      pen.strokeStyle = this.colour("mark");
      pen.lineWidth = 3;
      const halo = legible ? 0 : 4;
      for (const [row, column] of marks) {
        pen.strokeRect(x(column) - halo, y(row) - halo, wide + 2 * halo, high + 2 * halo);
      }
    }

    paintLinks(pen, { wide, high, x, y, inView }, thickness) {
      pen.beginPath();
      for (const [row, column, toRow, toColumn] of this.grid.picture.links) {
        if (inView(row, column) && this.grid.at(row, column) && this.grid.at(toRow, toColumn)) {
          pen.moveTo(x(column) + wide / 2, y(row) + high / 2);
          pen.lineTo(x(toColumn) + wide / 2, y(toRow) + high / 2);
        }
      }
      pen.strokeStyle = this.colour("edge");
      pen.lineWidth = thickness;
      pen.stroke();
    }

    paintCells(pen, { font, wide, high, x, y, inView }) {
      const { rows, columns, texts, tones } = this.grid.picture;
      pen.font = `${font}px ${this.family}`;
      pen.textAlign = "center";
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
          const index = this.grid.at(row, column);
          if (!index || !inView(row, column)) continue;
          const [fill, ink] = this.colours[tones[index]];
          pen.fillStyle = fill;
          pen.fillRect(x(column), y(row), wide, high);
          pen.fillStyle = ink;
          pen.fillText(texts[index], x(column) + wide / 2, y(row) + high / 2 + font * 0.36);
        }
      }
    }

    // An image with a pixel for each cell is kept between frames, so only changes cost time.
    paintPatches(pen, { x, y }) {
      const { rows, columns, tones } = this.grid.picture;
      const { image, painted } = this.patches;
      const dots = image.getContext("2d");
      this.grid.cells.forEach((index, place) => {
        if (painted[place] === index) return;
        painted[place] = index;
        dots.fillStyle = this.colours[tones[index]][0];
        dots[index ? "fillRect" : "clearRect"](place % columns, Math.floor(place / columns), 1, 1);
      });
      pen.imageSmoothingEnabled = x(1) - x(0) < 1 / devicePixelRatio;
      pen.drawImage(image, x(0), y(0), x(columns) - x(0), y(rows) - y(0));
    }
  }

  // Where a picture starts along one side of a pane: centred if it fits, else around the focus.
  function offset(room, length, focus) {
    if (length <= room - BORDER) return (room - length) / 2;
    return Math.min(BORDER, Math.max(room - length - BORDER, room / 2 - focus));
  }

  function fact([label, value]) {
    const pair = document.createElement("div");
    pair.appendChild(document.createElement("dt")).textContent = label;
    pair.appendChild(document.createElement("dd")).textContent = value;
    return pair;
  }

  function start(figure) {
    const find = (selector) => figure.querySelector(selector);
    const picture = JSON.parse(find("script").textContent);
    const [player, slider, play, zoom] = [".player", "[name=frame]", "[name=play]", "[name=zoom]"].map(find);
    const [back, step] = ["[name=back]", "[name=step]"].map(find);
    const painters = [picture, stacked(picture)].filter(Boolean).map((each) => new Painter(find("canvas"), new Grid(each)));
    let painter, grid;
    const last = picture.frames.length - 1;
    let animation = 0;

    function show(frame) {
      grid.seek(Math.max(0, Math.min(last, frame)));
      const [, marks, facts] = grid.picture.frames[grid.frame];
      slider.value = grid.frame;
      // A button that was truly disabled would drop the focus, and with it the keys.
      back.setAttribute("aria-disabled", grid.frame === 0);
      step.setAttribute("aria-disabled", grid.frame === last);
      find(".counter").textContent = `${String(grid.frame).padStart(String(last).length)} / ${last}`;
      find(".facts").replaceChildren(...facts.map(fact));
      painter.paint(marks, zoom.checked && !zoom.parentElement.hidden);
    }

    function pause() {
      cancelAnimationFrame(animation);
      animation = 0;
      play.textContent = "Play";
      find(".facts").ariaLive = "polite";
    }

    function go(frame) {
      pause();
      show(frame);
    }

    function toggle() {
      if (animation) return pause();
      if (grid.frame === last) show(0);
      const [first, began] = [grid.frame, performance.now()];
      const rate = Math.max(SLOWEST_RATE, last / LONGEST_SECONDS);
      const tick = (now) => {
        const due = first + Math.floor(((now - began) / 1000) * rate);
        if (due > grid.frame) show(due);
        if (grid.frame === last) pause();
        else animation = requestAnimationFrame(tick);
      };
      play.textContent = "Pause";
      find(".facts").ariaLive = "off";
      animation = requestAnimationFrame(tick);
    }

    function refit() {
      const [wide, tall] = painters;
      const isCramped = wide.fit() && tall;
      if (isCramped) tall.fit();
      painter = isCramped && tall.font > wide.font ? tall : wide;
      grid = painter.grid;
      zoom.parentElement.hidden = !painter.fit();
      show(slider.valueAsNumber);
    }

    const keys = {
      ArrowLeft: () => go(grid.frame - 1),
      ArrowRight: () => go(grid.frame + 1),
      Home: () => go(0),
      End: () => go(last),
      " ": toggle,
    };
    back.onclick = keys.ArrowLeft;
    step.onclick = keys.ArrowRight;
    // After a click, Space must play. Whoever tabs to a button can still press it with Space.
    for (const button of [back, step]) {
      button.addEventListener("click", (event) => event.detail && player.focus({ preventScroll: true }));
    }
    play.onclick = toggle;
    slider.oninput = () => go(slider.valueAsNumber);
    zoom.onchange = () => show(grid.frame);
    // Alone on its page, a replay takes the keys without being clicked first.
    (figure.closest(".replay-page") ? document : player).addEventListener("keydown", (event) => {
      const pressesControl = event.key === " " && event.target.matches("button, [name=zoom]");
      if (!keys[event.key] || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      keys[event.key]();
    });
    addEventListener("resize", refit);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", refit);
    player.hidden = false;
    pause();
    refit();
    // Where lines join the cells, their texts are what matters.
    if (picture.links.length && painter.font < SMALLEST_FONT) zoom.click();
  }

  document.querySelectorAll(".replay").forEach(start);
}
