// Sorting, filtering and shortening tables. Without this script, they stay as they were written.
// The choices live in the page's address, so that Back and a shared link both keep them.
"use strict";

{
  const FIRST_ROWS = 50;
  const collator = new Intl.Collator("en", { numeric: true });
  const choices = () => new URLSearchParams(location.search);

  function choose(name, value) {
    const url = new URL(location);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    history.replaceState(null, "", url);
  }

  // Case and accents are no help in finding a name.
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

  // An empty cell, or one with no number in a column of numbers, gives null.
  function value(cell, isNumber) {
    const time = cell.querySelector("time");
    if (time) return Date.parse(time.dateTime);
    const text = cell.textContent.trim();
    if (!isNumber) return text || null;
    const number = parseFloat(text.replaceAll(",", ""));
    return Number.isNaN(number) ? null : number;
  }

  function sorted(rows, header, sign) {
    const isNumber = header.classList.contains("number");
    const isUnranked = (row) => "unranked" in row.dataset;
    const keyed = rows.map((row) => [value(row.cells[header.cellIndex], isNumber), row]);
    keyed.sort(([a, first], [b, second]) => {
      if (isUnranked(first) !== isUnranked(second)) return isUnranked(first) - isUnranked(second);
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
    });
    return keyed.map(([, row]) => row);
  }

  function isWanted(row, { golfer, language, all }) {
    if ("folded" in row.dataset && !all?.checked) return false;
    if (language?.value && row.dataset.language !== language.value) return false;
    return !golfer?.value || plain(row.querySelector("th").textContent).includes(plain(golfer.value));
  }

  function button(parent, onclick) {
    return Object.assign(parent.appendChild(document.createElement("button")), { type: "button", onclick });
  }

  function enhance(table) {
    const rows = [...table.tBodies[0].rows];
    const headers = [...table.querySelectorAll("thead th:not([data-unsorted])")];
    const form = document.querySelector(`form[data-filters="${table.id}"]`);
    const [sortKey, moreKey] = [`${table.id}-sort`, `${table.id}-rows`];
    const nameOf = (header) => plain(header.textContent);
    const foot = Object.assign(document.createElement("p"), { className: "more" });
    const count = foot.appendChild(document.createElement("span"));
    const more = button(foot, () => (choose(moreKey, "all"), filter()));
    more.textContent = "Show them all";

    function sort() {
      const order = choices().get(sortKey) ?? "";
      const header = headers.find((each) => nameOf(each) === order.replace(/^-/, ""));
      if (!header) return;
      table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", order.startsWith("-") ? "descending" : "ascending");
      table.tBodies[0].append(...sorted(rows, header, order.startsWith("-") ? -1 : 1));
    }

    function filter() {
      if (!form) return;
      const most = choices().has(moreKey) ? Infinity : FIRST_ROWS;
      let wanted = 0;
      for (const row of table.tBodies[0].rows) row.hidden = !isWanted(row, form.elements) || ++wanted > most;
      count.textContent = wanted ? `The first ${most} of ${wanted.toLocaleString("en")} rows.` : "No rows to show.";
      more.hidden = wanted <= most;
      foot.hidden = wanted > 0 && wanted <= most;
    }

    for (const header of headers) {
      const words = [...header.childNodes];
      button(header, () => {
        const isAscending = header.getAttribute("aria-sort") === "ascending";
        choose(sortKey, (isAscending ? "-" : "") + nameOf(header));
        sort();
        filter();
      }).append(...words);
    }
    if (form) {
      for (const control of form.elements) {
        const isBox = control.type === "checkbox";
        if (isBox) control.checked = choices().has(control.name);
        else control.value = choices().get(control.name) ?? "";
        control.oninput = () => (choose(control.name, isBox ? control.checked && "yes" : control.value), filter());
      }
      form.onsubmit = (event) => event.preventDefault();
      form.hidden = false;
      table.after(foot);
    }
    sort();
    filter();
  }

  // A page that replaces its tables sends this event.
  function enhanceAll() {
    for (const table of document.querySelectorAll("table.sortable")) {
      if (!table.querySelector("thead button")) enhance(table);
    }
  }
  document.addEventListener("golf:refreshed", enhanceAll);
  enhanceAll();
}
