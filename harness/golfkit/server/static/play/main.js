// The hole's page: joins the editor to its drafts, its sizes, the judge and the board.

import { askBytes, askJson, holeUrl, page } from "./api.js";
import { Attempts } from "./attempts.js";
import { count, measure } from "./bytes.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { byId, element } from "./elements.js";
import { refuse, run, showAttempt, submit } from "./judging.js";
import { keep, recall, remembered } from "./storage.js";

let editor, attempts, language;
let scores = { records: {}, mine: {} };
// Counts edits and loads, so that a draft that arrives late replaces nothing newer.
let version = 0;

const named = (name) => page.languages.find((each) => each.name === name);
const report = (error) => refuse(error.message);

function showSizes() {
  const size = measure(editor.bytes, language.codepage);
  byId("size").textContent = size.words;
  const selected = editor.selectedBytes;
  byId("selected").textContent = selected.length ? `${measure(selected, language.codepage).words} selected` : "";
  const [record, mine] = [scores.records[language.name], scores.mine[language.name]];
  const facts = [record ? `To beat: ${record.bytes}, by ${record.golfer}` : `No entry in ${language.title} yet`];
  if (mine) facts.push(`your best: ${mine.bytes}`);
  byId("target").textContent = facts.join("; ");
  byId("size").classList.toggle("shorter", size.bytes > 0 && size.bytes < record?.bytes);
}

function edited() {
  version += 1;
  saveDraft(language, editor.bytes, (problem) => (byId("saved").textContent = problem));
  showSizes();
}

function refreshBoard() {
  const board = byId("live-board");
  const only = byId("only-language").checked ? `?${new URLSearchParams({ language: language.name })}` : "";
  board.dataset.live = board.dataset.live.split("?")[0] + only;
  board.dispatchEvent(new Event("refresh"));
}

async function refreshScores() {
  scores = await askJson(holeUrl);
  showSizes();
}

function onNews() {
  refreshBoard();
  Promise.all([refreshScores(), attempts.refresh()]).catch(console.error);
}

function setLanguage(chosen) {
  language = chosen;
  byId("language").value = chosen.name;
  keep("language", chosen.name);
  editor.setMode(chosen.editor);
  if (byId("only-language").checked) refreshBoard();
}

/** With no draft, a golfer starts from their best entry. */
async function openDraft(chosen) {
  setLanguage(chosen);
  editor.load(new Uint8Array(), { afresh: true });
  const mine = ++version;
  let bytes = await loadDraft(chosen);
  await refreshScores();
  const best = scores.mine[chosen.name]?.source;
  if (!bytes.length && best) bytes = await askBytes(best);
  if (mine === version) editor.load(bytes, { afresh: true });
  showSizes();
  byId("editor").dataset.ready = chosen.name;
}

function openBytes(bytes, chosen = language) {
  const afresh = chosen !== language;
  setLanguage(chosen);
  editor.load(bytes, { afresh });
  edited();
  editor.focus();
}

async function openAttempt(attempt) {
  openBytes(await askBytes(`/api/submissions/${attempt.id}/source`), named(attempt.language));
  byId("bench").scrollIntoView({ block: "nearest" });
  await showAttempt(attempt.id, () => attempt.state === "final" || onNews());
}

async function upload(file) {
  if (file.size > page.limits.source) return refuse(`${file.name} is over ${count(page.limits.source, "byte")}`);
  const fits = (each) => file.name.endsWith(`.${each.extension}`);
  openBytes(new Uint8Array(await file.arrayBuffer()), fits(language) ? language : page.languages.find(fits));
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.bytes], { type: "application/octet-stream" }));
  element("a", { href, download: `${page.hole}.${language.extension}` }).click();
  URL.revokeObjectURL(href);
}

function runCode() {
  const label = byId("case").value;
  run(language, editor.bytes, label ? { case: label } : { input: byId("input").value });
}

const submitCode = () => submit(language, editor.bytes, onNews);

function setUpInput() {
  const [choice, own] = [byId("case"), byId("input")];
  const ownKey = `input ${page.hole}`;
  own.value = recall(ownKey) ?? "";
  own.addEventListener("input", () => keep(ownKey, own.value));
  remembered(choice, () => (own.hidden = Boolean(choice.value) || page.input === "none"), `case ${page.hole}`);
  // The first case shows the format, which is easier to edit than to recall.
  choice.addEventListener("change", async () => {
    if (choice.value || own.value || !page.cases.length) return;
    const first = await askJson(`${holeUrl}/case?${new URLSearchParams({ label: page.cases[0] })}`);
    own.value ||= first.input;
  });
}

function onKey(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.shiftKey) submitCode();
  else runCode();
}

async function start() {
  language = named(recall("language")) ?? named("python") ?? page.languages[0];
  editor = new Editor({ onEdit: edited, onSelect: showSizes, leave: () => byId("run").focus() });
  attempts = new Attempts((attempt) => openAttempt(attempt).catch(report));
  setUpInput();
  const on = (id, type, act) => byId(id).addEventListener(type, act);
  on("language", "change", (event) => openDraft(named(event.target.value)).catch(report));
  on("only-language", "change", refreshBoard);
  on("run", "click", runCode);
  on("submit", "click", submitCode);
  on("download", "click", download);
  on("upload", "click", () => byId("file").click());
  on("file", "change", ({ target }) => upload(target.files[0]).finally(() => (target.value = "")));
  document.addEventListener("keydown", onKey, { capture: true });
  // Someone else's entry may have changed the size to beat.
  new MutationObserver(() => refreshScores().catch(console.error)).observe(byId("live-board"), { childList: true });
  await openDraft(language);
  const newest = page.account && (await attempts.refresh());
  if (newest && newest.state !== "final") await showAttempt(newest.id, onNews);
}

if (page.languages.length) start().catch(report);
