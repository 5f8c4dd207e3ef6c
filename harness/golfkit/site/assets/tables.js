// Sorting and filtering. Without this script, the tables stay as they were written.
"use strict";

{
  const collator = new Intl.Collator("en", { numeric: true });

  // An empty cell, or one with no number in a column of numbers, gives null.
  function value(cell, isNumber) {
    const text = cell.textContent.trim();
    if (!isNumber) return text || null;
    const number = parseFloat(text.replaceAll(",", ""));
    return Number.isNaN(number) ? null : number;
  }

  function sort(table, rows, header) {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    const isNumber = header.classList.contains("number");
    const keyed = rows.map((row) => [value(row.cells[header.cellIndex], isNumber), row]);
    keyed.sort(([a], [b]) => {
      if (a === null || b === null) return (a === null) - (b === null);
      return sign * (isNumber ? a - b : collator.compare(a, b));
    });
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    table.tBodies[0].append(...keyed.map(([, row]) => row));
  }

  for (const table of document.querySelectorAll("table.sortable")) {
    const rows = [...table.tBodies[0].rows];
    for (const header of table.querySelectorAll("thead th:not([data-unsorted])")) {
      const button = document.createElement("button");
      button.append(...header.childNodes);
      button.onclick = () => sort(table, rows, header);
      header.append(button);
    }
  }

  for (const select of document.querySelectorAll("select[data-filters]")) {
    select.onchange = () => {
      for (const row of document.getElementById(select.dataset.filters).tBodies[0].rows) {
        row.hidden = select.value !== "" && row.dataset.language !== select.value;
      }
    };
    select.parentElement.hidden = false;
  }
}
