// What the page remembers: its seat, language and theme in its address, and which tab it is.

const CHOICES = ["seat", "lang", "theme"];
const SPARE_STEPS = 8;
const FEWEST_STEPS = 2;
const root = document.documentElement;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const asked = new URLSearchParams(location.search);
let place = Object.fromEntries(CHOICES.map((name) => [name, asked.get(name) ?? ""]));
let depth = history.state ?? 0;

export const unique = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function tabId() {
  try {
    return (sessionStorage.tab ??= unique());
  } catch {
    return unique(); // storage is switched off
  }
}

const tab = tabId();

function withPlace(base) {
  const address = new URL(base);
  for (const name of CHOICES) address.searchParams.set(name, place[name]);
  return address.href;
}

export const websocketAddress = () => `${withPlace(document.body.dataset.phoneUrl)}&tab=${tab}`;

function shade() {
  root.classList.toggle("dark", place.theme ? place.theme.endsWith("dark") : prefersDark.matches);
}

export function remember(now) {
  if (CHOICES.every((name) => now[name] === place[name])) return;
  place = now;
  root.lang = place.lang;
  shade();
  history.replaceState(depth, "", withPlace(location.href));
}

/** Steps for Back to use up. Browsers skip those that were added without a tap, so call it at each one. */
export function keepSpareSteps(steps = SPARE_STEPS) {
  while (depth < steps) history.pushState((depth += 1), "", withPlace(location.href));
}

export function onBack(back) {
  keepSpareSteps(FEWEST_STEPS);
  window.addEventListener("popstate", ({ state }) => {
    if ((state ?? 0) < depth) back();
    depth = state ?? 0;
    history.replaceState(depth, "", withPlace(location.href));
    keepSpareSteps(FEWEST_STEPS);
  });
}

prefersDark.addEventListener("change", shade);
shade();
