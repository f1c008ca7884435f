// Filtering, sorting and the approve command. The pages read the same without it.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function enableFilter(listing) {
  const text = listing.querySelector(".filter");
  const verdict = listing.querySelector("select");
  const rows = all("tbody tr", listing).map((row) => ({
    row,
    words: row.textContent.toLowerCase(),
    verdict: row.querySelector(".verdict").textContent,
  }));
  const apply = () => {
    const wanted = text.value.toLowerCase().split(/\s+/);
    for (const entry of rows) {
      entry.row.hidden =
        !wanted.every((word) => entry.words.includes(word)) || Boolean(verdict?.value && verdict.value !== entry.verdict);
    }
    const shown = rows.filter((entry) => !entry.row.hidden).length;
    listing.querySelector("output").value = shown === rows.length ? "" : `${shown} of ${rows.length}`;
  };
  text.addEventListener("input", apply);
  verdict?.addEventListener("change", apply);
}

function enableSort(header) {
  const byText = new Intl.Collator("en", { numeric: true }).compare;
  const button = document.createElement("button");
  button.type = "button";
  button.append(...header.childNodes);
  header.append(button);
  header.addEventListener("click", () => {
    const table = header.closest("table");
    const direction = header.ariaSort === "ascending" ? -1 : 1;
    const rows = [...table.tBodies[0].rows].map((row) => {
      const cell = row.cells[header.cellIndex];
      return { row, order: cell.dataset.order, text: cell.textContent };
    });
    rows.sort((one, other) => direction * (one.order ? one.order - other.order : byText(one.text, other.text)));
    table.tBodies[0].replaceChildren(...rows.map((entry) => entry.row));
    all("th", table).forEach((other) => other.removeAttribute("aria-sort"));
    header.ariaSort = direction > 0 ? "ascending" : "descending";
  });
}

function enableApproval(section) {
  const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const [command, reason, copy, link] = ["command", "reason", "copy", "results"].map((id) => document.getElementById(id));
  const [caution, answers] = ["caution", "answers"].map((id) => document.getElementById(id));
  const results = link.protocol === "file:" ? decodeURIComponent(link.pathname) : "results.json";
  const choices = all(".choice");
  const suggested = choices.filter((choice) => choice.defaultChecked);
  // The page's own command stands while the ticks are as they came: it is the shortest.
  const suggestion = command.textContent.split("--reason WHY")[1].trim();
  const suggestedAnswers = answers.textContent;

  const update = () => {
    const ticked = choices.filter((choice) => choice.checked);
    const untouched = ticked.length === suggested.length && suggested.every((choice) => choice.checked);
    const prunes = ticked.some((choice) => "prunes" in choice.dataset);
    const chosen = [prunes ? "--prune" : "", ...new Set(ticked.map((choice) => choice.value)), section.dataset.subject];
    const words = ["ranksum approve --from", quoted(results), "--reason", quoted(reason.value || "WHY")];
    const tickedAnswers = new Set(ticked.map((choice) => choice.dataset.answers).filter(Boolean));
    answers.textContent = untouched ? suggestedAnswers : [...tickedAnswers].join("; ");
    caution.hidden = !answers.textContent;
    copy.disabled = !untouched && ticked.length === 0;
    copy.textContent = "Copy the command";
    command.textContent = copy.disabled
      ? "# Nothing is ticked."
      : [...words, ...(untouched ? [suggestion] : chosen)].filter(Boolean).join(" ");
  };

  for (const choice of choices) {
    choice.hidden = false;
    choice.addEventListener("change", () => {
      // A count's sum and its largest share are approved together.
      choices.filter((other) => other.value === choice.value).forEach((other) => (other.checked = choice.checked));
      update();
    });
  }
  reason.addEventListener("input", update);
  copy.addEventListener("click", () => {
    // The clipboard's own interface is missing on a CI server that has no TLS.
    getSelection().selectAllChildren(command);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  });
  update();
}

all(".scripted").forEach((element) => (element.hidden = false));
all(".listing").forEach(enableFilter);
all("th[data-sorts]").forEach(enableSort);
all("#approve").forEach(enableApproval);
