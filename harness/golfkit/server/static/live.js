// What every live page does: it keeps its parts fresh, and shows times in the reader's own zone.
"use strict";

const REFRESH_MS = 3000;
// The deadline goes by the server's clock.
const skew = Date.parse(document.body.dataset.now) - Date.now();
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function span(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const clock = `${two((seconds / 3600) % 24)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
  const days = Math.floor(seconds / 86400);
  return days ? `${days} ${days === 1 ? "day" : "days"}, ${clock}` : clock;
}

function showTimes(selector = "time[datetime]") {
  for (const time of document.querySelectorAll(selector)) {
    const moment = new Date(time.dateTime);
    const left = (moment - Date.now() - skew) / 1000;
    const countdown = left > 0 ? ` (in ${span(left)})` : " (now past)";
    time.textContent = dates.format(moment) + ("countdown" in time.dataset ? countdown : "");
  }
}

function keepFresh(part) {
  let shown = null;
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const response = await fetch(part.dataset.live, { redirect: "manual" }).catch(() => null);
    document.getElementById("offline").hidden = response !== null && response.status !== 502;
    const html = response?.ok ? await response.text().catch(() => null) : null;
    if (html === null || html === shown || turn !== asked) return;
    const focused = part.contains(document.activeElement) && document.activeElement.href;
    part.innerHTML = shown = html;
    showTimes();
    [...part.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  }

  async function tick() {
    if (!document.hidden) await refresh();
    setTimeout(tick, REFRESH_MS);
  }

  part.addEventListener("refresh", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setTimeout(tick, REFRESH_MS);
}

function sendOffset(form) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.querySelector("[data-zone]").textContent = `(in ${zone})`;
  form.addEventListener("submit", () => {
    // The offset on that day, which may not be today's.
    form.elements.offset.value = -new Date(form.elements.end.value).getTimezoneOffset();
  });
}

showTimes();
setInterval(() => showTimes("time[data-countdown]"), 1000);
document.querySelectorAll("[data-live]").forEach(keepFresh);
document.querySelectorAll("[data-zone]").forEach((note) => sendOffset(note.closest("form")));
for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirm) || event.preventDefault());
}
