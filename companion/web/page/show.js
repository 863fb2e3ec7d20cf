// Puts an update on the screen, and looks after scrolling, focus and the keyboard.

import { patch } from "./patch.js";

const [table, sheet, spoken, decoy] = ["table", "sheet", "spoken", "decoy"].map((id) => document.getElementById(id));
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
/** How each sheet that another now covers was left, by its key. */
const covered = new Map();
let theme = "";
let said = [];
let opener = null;

function shade() {
  root.classList.toggle("dark", theme ? theme.endsWith("dark") : prefersDark.matches);
}

/** `own` if it is the reply to this page's tap. */
export function show(update, own) {
  const watched = own ? ".notice, .todo" : ".steps, .todo"; // others' moves scroll only to a new task
  const news = (now) => all(watched, now).map((each) => each.textContent).join();
  const newsBefore = new Map(all(".now").map((now) => [now, news(now)]));
  const sheetBefore = sheet.firstElementChild;
  if (root.lang !== update.lang) root.lang = update.lang;
  if (root.dataset.game !== update.kind) root.dataset.game = update.kind;
  theme = update.theme;
  shade();
  if (sheetBefore && "sheet" in update.parts) covered.set(sheetBefore.dataset.key, posture(sheetBefore));
  for (const [part, html] of Object.entries(update.parts)) patch(document.getElementById(part), html);
  if (sheet.firstElementChild !== sheetBefore) enter(sheet.firstElementChild);
  if ("sheet" in update.parts) filter();
  for (const now of all(".now")) if (news(now) !== newsBefore.get(now)) now.scrollIntoView();
  if (own) document.querySelector("#dock .asking")?.scrollIntoView({ block: "nearest" });
  if (own && document.activeElement === decoy && update.reply.dropped) decoy.blur();
  speak();
}

function posture(dialog) {
  return { open: all("details", dialog).map(({ open }) => open), top: dialog.lastElementChild.scrollTop };
}

function enter(dialog) {
  table.inert = Boolean(dialog);
  if (!dialog) {
    covered.clear();
    return opener?.focus({ preventScroll: true });
  }
  const left = covered.get(dialog.dataset.key);
  const field = left ? null : dialog.querySelector("[data-focus]");
  (field ?? dialog).focus({ preventScroll: true });
  if (left) {
    all("details", dialog).forEach((details, index) => (details.open = left.open[index]));
    dialog.lastElementChild.scrollTop = left.top;
  }
  if (field && decoy.value) {
    field.value = decoy.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  decoy.value = "";
}

/** Makes the fields show what the phone has taken in. Only for when nothing typed is still on its way. */
export function resetFields() {
  for (const field of all("form.page input")) {
    field.checked = field.defaultChecked;
    if (field !== document.activeElement && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

/** iOS raises its keyboard only during a tap, but keeps it up when the focus moves on to the real field. */
export function raiseKeyboard(button) {
  if (!sheet.contains(button)) opener = button;
  if (button.matches('[data-do="ask"], [data-do="line"]')) decoy.focus({ preventScroll: true });
}

/** Gives a screen reader what is new. */
function speak() {
  const texts = all("[data-spoken]").map((each) => each.textContent.trim());
  const news = [...new Set(texts)].filter((text) => text && !said.includes(text));
  said = texts;
  if (news.length) spoken.textContent = news.join(" ");
}

export function filter() {
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = fold(sheet.querySelector(".filter")?.value ?? "").split(/\s+/);
  for (const item of all(".list > button", sheet)) {
    const text = fold(`${item.textContent} ${item.dataset.words ?? ""}`);
    item.hidden = !words.every((word) => text.includes(word));
  }
}

// Android's keyboard makes the page shorter, which can leave the field behind it.
window.addEventListener("resize", () => {
  if (document.activeElement.matches("input:read-write")) document.activeElement.scrollIntoView({ block: "center" });
});
prefersDark.addEventListener("change", shade);
shade();
