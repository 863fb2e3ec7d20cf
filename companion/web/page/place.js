// What the page remembers: its seat, language and theme in its address, and which tab it is.

const CHOICES = ["seat", "lang", "theme"];

function tabId() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    return (sessionStorage.tab ??= fresh);
  } catch {
    return fresh; // storage is switched off
  }
}

const tab = tabId();

export function websocketAddress(base, { cols, rows }) {
  const address = new URL(base);
  const own = new URLSearchParams(location.search);
  const choices = CHOICES.map((name) => [name, own.get(name) ?? ""]);
  for (const [name, value] of [...choices, ["tab", tab], ["width", cols], ["height", rows]]) {
    address.searchParams.set(name, value);
  }
  return address.href;
}

/** A seat that was `picked` is a step in the history, so that Back leads to the choice again. */
export function remember(place, picked) {
  const address = new URL(location.href);
  for (const name of CHOICES) address.searchParams.set(name, place[name]);
  history[picked ? "pushState" : "replaceState"](null, "", address);
}
