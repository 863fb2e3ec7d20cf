// The page's address: what the link asks for, and a Back button that closes a sheet and never leaves the game.

const CHOICES = ["seat", "lang", "theme"];
const SPARE_STEPS = 8;
const FEWEST_STEPS = 2;
let depth = history.state ?? 0;

export function askedFor() {
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => CHOICES.includes(name)));
}

/** Left in the address, a seat would be taken again at each reload, whoever plays it by then. */
export function forgetAskedFor() {
  const address = new URL(location.href);
  for (const name of CHOICES) address.searchParams.delete(name);
  history.replaceState(depth, "", address);
  keepSpareSteps(FEWEST_STEPS);
}

/** Steps for Back to use up. Browsers skip those that were added without a tap, so call it at each one. */
export function keepSpareSteps(steps = SPARE_STEPS) {
  while (depth < steps) history.pushState((depth += 1), "");
}

export function onBack(back) {
  window.addEventListener("popstate", ({ state }) => {
    if ((state ?? 0) < depth) back();
    depth = state ?? 0;
    forgetAskedFor();
  });
}
