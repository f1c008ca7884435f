// Filtering, sorting and the approve command. The pages read the same without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

const choices = all(".choice");
const suggested = new Set(choices.filter((choice) => choice.defaultChecked).map((choice) => choice.value));
const headers = all("th[data-sorts]");
const rows = all(".listing tbody tr").map((row) => ({
  row,
  words: `${row.textContent} ${row.dataset.keywords ?? ""}`.toLowerCase(),
  verdict: row.querySelector(".verdict").textContent,
}));

// All that the reader has set. The controls and the command are both drawn from it, so they cannot disagree. What a
// browser restores on Back goes by position, and would put the ticks on other rows of a sorted table.
const state = {
  ticked: [...suggested],
  orphans: byId("orphans")?.defaultChecked ?? false,
  reason: "",
  filter: "",
  verdict: "",
  sorts: [],
};
const storageKey = `ranksum ${document.body.dataset.run} ${location.pathname}`;

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A sandbox or a setting denies it. The page then starts afresh on each visit.
  }
}

function change(changes) {
  Object.assign(state, changes);
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(state)));
  draw();
}

function draw() {
  const ticked = new Set(state.ticked);
  choices.forEach((choice) => (choice.checked = ticked.has(choice.value)));
  drawFilter();
  if (byId("approve")) {
    drawApproval(ticked);
  }
}

// Assigning the same text again would move the caret.
function fill(field, value) {
  if (field.value !== value) {
    field.value = value;
  }
}

function drawFilter() {
  all(".filter").forEach((field) => fill(field, state.filter));
  all(".listing select").forEach((field) => fill(field, state.verdict));
  const wanted = state.filter.toLowerCase().split(/\s+/);
  for (const { row, words, verdict } of rows) {
    row.hidden = !wanted.every((word) => words.includes(word)) || (state.verdict !== "" && state.verdict !== verdict);
  }
  for (const listing of all(".listing")) {
    const own = all("tbody tr", listing);
    const shown = own.filter((row) => !row.hidden).length;
    listing.querySelector("output").value = shown === own.length ? "" : `${shown} of ${own.length}`;
  }
}

function sort({ column, direction }) {
  const byText = new Intl.Collator("en", { numeric: true }).compare;
  const header = headers[column];
  const body = header.closest("table").tBodies[0];
  const entries = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, order: cell.dataset.order, text: cell.textContent };
  });
  entries.sort((one, other) => direction * (one.order ? one.order - other.order : byText(one.text, other.text)));
  body.replaceChildren(...entries.map((entry) => entry.row));
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
}

function enableSort(header, column) {
  const button = document.createElement("button");
  button.type = "button";
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => {
    const next = { column, direction: header.getAttribute("aria-sort") === "ascending" ? -1 : 1 };
    sort(next);
    change({ sorts: [...state.sorts.filter((earlier) => earlier.column !== column), next] });
  });
}

const shownChoices = () => choices.filter((choice) => !choice.closest("tr").hidden);

function tick(boxes, on) {
  const values = new Set(boxes.map((box) => box.value));
  change({ ticked: [...state.ticked.filter((value) => !values.has(value)), ...(on ? values : [])] });
}

// The words that select the ticked boxes, and nothing else.
function selection(boxes) {
  const { subject, prunes, suggestion } = byId("approve").dataset;
  const values = [...new Set(boxes.map((box) => box.value))];
  const losses = boxes.filter((box) => "prunes" in box.dataset).map((box) => box.value);
  const pruned = subject ? (prunes !== undefined || losses.length > 0 ? [subject] : []) : losses;
  const pruning = [...(state.orphans ? ["'baselines/*'"] : []), ...pruned].map((name) => `--prune-only ${name}`);
  if (subject) {
    return [...pruning, ...values.map((name) => `--metric ${name}`), subject];
  }
  // A few boxes that are cleared among many take fewer words than the rest.
  const cleared = [...suggested].filter((value) => !values.includes(value));
  const fewer = values.every((value) => suggested.has(value)) && state.orphans === (byId("orphans")?.defaultChecked ?? false);
  if (fewer && suggestion !== undefined && values.length > Math.max(cleared.length, 6)) {
    return [suggestion, ...cleared.map((name) => `--except ${name}`)];
  }
  // To name no case would approve them all.
  return [...pruning, ...(values.length === 0 && rows.length > 0 ? ["--except '*'"] : values)];
}

const suggestedAnswers = byId("answers")?.textContent;

function drawApproval(ticked) {
  const quoted = (word) => (/^[\w%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const [link, orphans, unlisted] = ["results", "orphans", "unlisted"].map(byId);
  const { suggestion } = byId("approve").dataset;
  const boxes = choices.filter((choice) => choice.checked);
  // The page's own command stands while the ticks are as they came: it takes the same, in fewer words.
  const untouched =
    suggestion !== undefined &&
    state.orphans === (orphans?.defaultChecked ?? false) &&
    ticked.size === suggested.size &&
    state.ticked.every((value) => suggested.has(value));

  fill(byId("reason"), state.reason);
  if (orphans) {
    orphans.checked = state.orphans;
  }
  if (unlisted) {
    unlisted.hidden = !untouched;
  }
  const inSight = new Set(shownChoices().map((choice) => choice.value));
  const hidden = state.ticked.filter((value) => !inSight.has(value)).length;
  byId("ticked").textContent =
    `${ticked.size} of ${new Set(choices.map((choice) => choice.value)).size}` +
    (hidden > 0 ? `, of which the filter hides ${hidden}` : "");
  const answers = new Set(boxes.map((box) => box.dataset.answers).filter(Boolean));
  byId("answers").textContent = untouched ? suggestedAnswers : [...answers].join("; ");
  byId("caution").hidden = !byId("answers").textContent;

  const reason = state.reason.trim();
  const nothing = boxes.length === 0 && !state.orphans;
  const obstacle = nothing ? "# Nothing is ticked." : reason === "" ? "# Give a reason, and the command appears here." : "";
  const results = link.protocol === "file:" ? decodeURIComponent(link.pathname) : "results.json";
  const words = ["ranksum approve --from", quoted(results), "--run", quoted(document.body.dataset.run), `--reason=${quoted(reason)}`];
  byId("command").textContent = obstacle || [...words, ...(untouched ? [suggestion] : selection(boxes))].join(" ").trim();
  byId("copy").disabled = obstacle !== "";
  byId("copy").textContent = "Copy the command";
}

function copyCommand() {
  // The clipboard's own interface is missing on a CI server that has no TLS.
  getSelection().selectAllChildren(byId("command"));
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
}

const on = (selector, event, act) => all(selector).forEach((element) => element.addEventListener(event, () => act(element)));

all(".scripted, .choice").forEach((element) => (element.hidden = false));
headers.forEach(enableSort);
on(".filter", "input", (field) => change({ filter: field.value }));
on(".listing select", "change", (field) => change({ verdict: field.value }));
on(".tally a", "click", (chip) => change({ verdict: chip.dataset.verdict, filter: "" }));
on(".choice", "change", (box) => tick([box], box.checked));
on(".tick-all", "click", () => tick(shownChoices(), true));
on(".tick-none", "click", () => tick(shownChoices(), false));
on("#orphans", "change", (box) => change({ orphans: box.checked }));
on("#reason", "input", (field) => change({ reason: field.value }));
on("#copy", "click", copyCommand);

withStorage((storage) => Object.assign(state, JSON.parse(storage.getItem(storageKey))));
state.sorts.forEach(sort);
draw();
// A page that comes back from the browser's cache may have had its fields cleared.
addEventListener("pageshow", draw);
