// The report reads without this script, which adds the filter and fills in contexts and requests.
// It only copies nodes that are already on the page, and never makes markup from text.
"use strict";

let messages;

function copiesOf(numbers) {
  messages ??= new Map(
    Array.from(document.querySelectorAll("[data-message]"), (node) => [node.dataset.message, node]),
  );
  return numbers.split(" ").filter(Boolean).map((number) => {
    const copy = messages.get(number).cloneNode(true);
    for (const fact of copy.querySelectorAll("time, .entry")) fact.remove();
    return copy;
  });
}

function fillContext({ target: context }) {
  if (!context.matches("details.context[open]") || context.querySelector(".message")) return;
  context.querySelector(".source").before(...copiesOf(context.dataset.messages));
}

function markPlaceInTree() {
  for (const link of document.querySelectorAll(".tree a")) {
    link.ariaCurrent = link.hash === location.hash ? "page" : null;
  }
  const row = document.querySelector(".tree [aria-current]")?.closest("li");
  row?.parentNode.scrollTo(0, row.offsetTop - row.parentNode.clientHeight / 2);
}

const texts = new Map();

// A row is found by its own text, and by the words and tools of its versions.
function textOf(row) {
  if (!texts.has(row)) {
    const sheets = row.dataset.sheets.split(" ").filter(Boolean).map((id) => document.getElementById(id));
    const said = sheets.flatMap((sheet) => [...sheet.querySelectorAll(":is(.user, .assistant) .words, .calls td b")]);
    const pieces = [row.dataset.opening, ...[row.cells[0], ...said].map((node) => node.textContent)];
    texts.set(row, pieces.join(" ").toLowerCase());
  }
  return texts.get(row);
}

function filterCatalog() {
  const wanted = filter.value.toLowerCase().split(/\s+/);
  for (const row of rows) row.hidden = !wanted.every((word) => textOf(row).includes(word));
  document.getElementById("no-match").hidden = rows.some((row) => !row.hidden);
}

const filter = document.getElementById("filter");
const rows = Array.from(document.querySelectorAll(".catalog tbody tr"));
filter.hidden = rows.length === 0;
filter.addEventListener("input", filterCatalog);
document.addEventListener("toggle", fillContext, true);
addEventListener("hashchange", markPlaceInTree);
markPlaceInTree();
