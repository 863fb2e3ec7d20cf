// Shows what the server sends, and sends back what is tapped or typed. No rule of any game is known here.

import { Connection } from "./connection.js";
import { patch } from "./patch.js";
import { keepSpareSteps, onBack, remember, unique, websocketAddress } from "./place.js";
import { Taps } from "./taps.js";

const REMARK_MS = 3000;
const NOTICEABLE_MS = 150;
const LONGEST_WAIT_MS = 4000;
const [table, now, sheet, line, remark, spoken] = ["table", "now", "sheet", "line", "remark", "spoken"].map(
  (id) => document.getElementById(id),
);
const [lineText, comeBack] = line.children;
const root = document.documentElement;
const texts = JSON.parse(document.body.dataset.texts);
const say = (key) => texts[key][root.lang];
const taps = new Taps();
let shown = { seen: 0, entries: 0 };
let waiting = [];
let said = [];
let opener = null;

const connection = new Connection({ address: websocketAddress, next, update, down });

function tell(text) {
  remark.textContent = text;
  clearTimeout(remark.timer);
  remark.timer = setTimeout(() => (remark.textContent = ""), REMARK_MS);
}

function down(reason, refusal) {
  lineText.textContent = refusal || say(reason);
  comeBack.textContent = say("come_back");
  comeBack.hidden = reason !== "replaced";
  line.hidden = false;
}

// Sending

function send(message, button) {
  const entry = { message: { seen: shown.seen, once: unique(), ...message }, button, entries: shown.entries };
  waiting.push(entry);
  document.body.ariaBusy = true;
  connection.flush();
  setTimeout(() => document.body.ariaBusy === "true" && button?.classList.add("sending"), NOTICEABLE_MS);
  setTimeout(() => {
    if (!waiting.includes(entry)) return;
    waiting = waiting.filter((each) => each !== entry);
    button?.classList.remove("sending");
    tell(say("not_sent"));
  }, LONGEST_WAIT_MS);
}

/** A tap that had to wait goes with the newest view, if its button still stands and no move was made since. */
function next() {
  const { message, button, entries } = waiting.shift() ?? {};
  if (button?.isConnected && !button.dataset.seen && entries === shown.entries) message.seen = shown.seen;
  return message;
}

function contents(form) {
  const data = new FormData(form ?? undefined);
  const clean = (text) => text.toWellFormed?.() ?? text;
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).map(clean)]));
  return { fields, text: fields.text?.[0] ?? "" };
}

document.addEventListener("click", (event) => {
  keepSpareSteps();
  stayAwake();
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  event.preventDefault();
  const objection = taps.objection(event, button, shown.entries);
  if (objection) return tell(say(objection));
  if (!sheet.contains(button)) opener = button;
  const { seen = shown.seen, id = "" } = button.dataset;
  remark.textContent = "";
  send({ do: button.dataset.do, id, seen: Number(seen), ...contents(button.form) }, button);
});

document.addEventListener("input", ({ target }) => {
  const what = target.form?.dataset.sends;
  if (!what) return filter();
  waiting = waiting.filter(({ message, button }) => button || message.do !== what);
  send({ do: what, ...contents(target.form) });
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur(); // which puts the keyboard away
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && send({ do: "back" }));
comeBack.addEventListener("click", () => connection.open());
onBack(() => send({ do: "back" }));

// Showing

function update(screen, answered) {
  const own = Boolean(answered) && answered.do !== "ping";
  const watched = own ? ".notice, .todo" : ".steps, .todo"; // others' moves scroll only to a new task
  const news = () => [...now.querySelectorAll(watched)].map((each) => each.textContent).join();
  const [sheetBefore, newsBefore] = [sheet.firstElementChild, news()];
  if (Object.keys(screen.parts).length) taps.changing(own);
  shown = screen;
  line.hidden = true;
  remember(screen.place);
  if (root.dataset.game !== screen.game) root.dataset.game = screen.game;
  for (const [part, html] of Object.entries(screen.parts)) patch(document.getElementById(part), html);
  if (sheet.firstElementChild !== sheetBefore) moveFocus(sheet.firstElementChild);
  if ("sheet" in screen.parts) filter();
  if (news() !== newsBefore) now.scrollIntoView();
  else if (own) document.querySelector(".asking")?.scrollIntoView({ block: "nearest" });
  if (own && screen.remark) tell(screen.remark);
  if (!waiting.length && !connection.unanswered) {
    document.body.ariaBusy = false;
    for (const button of document.querySelectorAll(".sending")) button.classList.remove("sending");
  }
  speak();
}

function moveFocus(dialog) {
  table.inert = Boolean(dialog);
  (dialog ? (dialog.querySelector("[data-focus]") ?? dialog) : opener)?.focus({ preventScroll: true });
}

/** Gives a screen reader what is new. */
function speak() {
  const texts = [...document.querySelectorAll("[data-spoken]")].map((each) => each.textContent.trim());
  const news = [...new Set(texts)].filter((text) => text && !said.includes(text));
  said = texts;
  if (news.length) spoken.textContent = news.join(" ");
}

function filter() {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = fold(sheet.querySelector(".filter")?.value ?? "").split(/\s+/);
  for (const item of sheet.querySelectorAll(".list > button")) {
    const text = fold(`${item.textContent} ${item.dataset.words ?? ""}`);
    item.hidden = !words.every((word) => text.includes(word));
  }
}

/** Only a secure page has the Wake Lock API, and the lock ends whenever the page is hidden. */
let wakeLock = null;
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
connection.open();
