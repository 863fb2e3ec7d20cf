// Sends what is tapped or typed, and says what has become of it. No rule of any game is known here.

import { askedFor, forgetAskedFor, keepSpareSteps, onBack } from "./address.js";
import { Connection } from "./connection.js";
import { holder, keepHolder } from "./memory.js";
import { Outbox } from "./outbox.js";
import { filter, raiseKeyboard, resetFields, show } from "./show.js";
import { Taps } from "./taps.js";

const REMARK_MS = 3000;
const NOTICEABLE_MS = 700;
const NARROWEST_BOARD_PIXELS = 240;
const SMALLEST_TABLET_PIXELS = 600;
const [line, remark] = ["line", "remark"].map((id) => document.getElementById(id));
const [lineText, giveUp] = line.children;
const texts = JSON.parse(document.body.dataset.texts);
const say = (key) => texts[key][document.documentElement.lang];
const naming = (key, entries) => say(key).replace("…", () => `${entries.map(({ label }) => label).join(", ")}.`);
const taps = new Taps();
const outbox = new Outbox((message) => connection.send(message), bringUpToDate);
const connection = new Connection({ hello, receive, down, ping, refused });
let shown = { game: "", seat: "", seen: {}, entries: 0 };
let trouble = say("connecting");
let dropped = [];
let slow = false;
let columnsTold = 0;

// What has become of a tap

function tell(text) {
  remark.textContent = text;
  clearTimeout(remark.timer);
  remark.timer = setTimeout(() => (remark.textContent = ""), REMARK_MS);
}

function showLine() {
  const tapped = outbox.entries.filter(({ label }) => label);
  slow &&= tapped.length > 0;
  const waiting = (slow || trouble) && tapped.length ? naming("waiting", tapped) : "";
  const text = [trouble, waiting, ...dropped].filter(Boolean).join("\n");
  if (lineText.textContent !== text) lineText.textContent = text;
  line.hidden = !text;
  giveUp.textContent = say("give_up");
  giveUp.hidden = !trouble || tapped.every(({ sent }) => sent);
  // A screen reader keeps quiet about a busy page, and must tell of a lost connection.
  document.body.ariaBusy = !trouble && outbox.entries.some(({ message }) => message.do !== "ping");
  document.body.dataset.connected = outbox.up;
}

function drop(entries, why = "") {
  for (const { button } of entries) button?.classList.remove("sending");
  const tapped = entries.filter(({ label }) => label);
  if (tapped.length) dropped.push(`${naming("dropped", tapped)} ${why}`);
}

giveUp.addEventListener("click", () => {
  drop(outbox.withdraw());
  showLine();
});

// The connection's side

function columns() {
  const tablet = Math.min(screen.width, screen.height) >= SMALLEST_TABLET_PIXELS;
  return tablet ? Math.max(1, Math.floor(innerWidth / NARROWEST_BOARD_PIXELS)) : 1;
}

function hello() {
  return { ...askedFor(), holder: holder(), columns: (columnsTold = columns()) };
}

function receive(update, first) {
  const { reply } = update;
  const entry = outbox.settle(reply ?? {});
  const own = Boolean(entry) && entry.message.do !== "ping";
  if (first) forgetAskedFor();
  if (Object.keys(update.parts).length) taps.changing(own);
  keepHolder(update.holder);
  shown = update;
  trouble = "";
  outbox.up = true;
  entry?.button?.classList.remove("sending");
  show(update, own);
  if (own && reply.dropped) drop([entry], reply.remark);
  else if (own && reply.remark) tell(reply.remark);
  if (!outbox.entries.length) resetFields();
  outbox.flush(first);
  showLine();
}

function down(reason) {
  outbox.up = false;
  if (reason !== undefined) trouble = reason || say("lost");
  showLine();
}

/** It also lets the phone forget the views before those that are shown. */
function ping() {
  if (!outbox.entries.length) send({ do: "ping", seen: Math.min(...Object.values(shown.seen), 2 ** 52) });
}

function refused(message) {
  drop([outbox.settle(message)].filter(Boolean));
  connection.open();
}

// The player's side

/** What the player is looking at. On a tablet, each board is a seat of its own. */
function sight(element) {
  const seat = element?.closest("[data-seat]")?.dataset.seat ?? shown.seat;
  const seen = Number(element?.dataset.seen ?? shown.seen[seat] ?? 0);
  return { game: shown.game, seat, seen, entries: shown.entries };
}

function send(message, source = {}) {
  outbox.add({ ...sight(source.button), ...message }, source);
  showLine();
}

/** A tap that had to wait goes with the newest view, if its button still stands and nobody else has moved. */
function bringUpToDate({ message, button }) {
  if (message.game !== shown.game || message.entries !== shown.entries) return;
  if (button?.isConnected) Object.assign(message, sight(button));
  // A reload leaves no button to go by, and an answer may by now be to another question.
  else if (!button && message.do === "act" && !message.id.includes(":")) message.seen = shown.seen[message.seat];
}

const clean = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

document.addEventListener("click", (event) => {
  keepSpareSteps();
  stayAwake();
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  event.preventDefault();
  const objection = taps.objection(event, button, shown.entries);
  if (objection) return tell(say(objection));
  const text = clean(button.form?.elements.text?.value ?? "");
  const message = { ...sight(button), do: button.dataset.do, id: button.dataset.id ?? "", text };
  const same = (entry) => ["game", "seat", "do", "id", "text"].every((key) => entry.message[key] === message[key]);
  if (outbox.entries.some(same) && !button.closest("[data-keypad]")) return tell(say("once"));
  const name = button.getAttribute("aria-label") ?? (button.querySelector(".label") ?? button).textContent;
  remark.textContent = "";
  dropped = [];
  button.classList.add("sending");
  raiseKeyboard(button);
  send(message, { button, label: message.text.trim() || name.trim().replace(/\s+/g, " ") || "?" });
  setTimeout(() => {
    slow ||= outbox.entries.some(same);
    showLine();
  }, NOTICEABLE_MS);
});

document.addEventListener("input", ({ target }) => {
  const what = target.form?.dataset.sends;
  if (!what) return filter();
  const value = target.type === "checkbox" ? (target.checked ? "yes" : "") : clean(target.value);
  outbox.withdraw(({ message, label }) => !label && message.do === what && message.id === target.name);
  send({ do: what, id: target.name, text: value });
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur(); // which puts the keyboard away
});

const back = () => outbox.up && send({ do: "back" });
document.addEventListener("keydown", ({ key }) => key === "Escape" && back());
onBack(back);

window.addEventListener("resize", () => {
  if (columns() !== columnsTold) send({ do: "columns", id: String((columnsTold = columns())) });
});

/** Only a secure page has the Wake Lock API, and the lock ends whenever the page is hidden. */
let wakeLock = null;
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
connection.open();
