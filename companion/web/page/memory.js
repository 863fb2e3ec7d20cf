// What the page keeps: who holds the phone, which tab this is, and the taps that are still waiting.

export const unique = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const kept = new Map();

/** Storage may be switched off or full. The page then remembers for as long as it is open. */
function read(key, ...stores) {
  try {
    return kept.get(key) ?? stores.map((store) => window[store].getItem(`companion-${key}`)).find(Boolean);
  } catch {
    return undefined;
  }
}

function write(key, value, ...stores) {
  if (kept.get(key) === value) return value;
  kept.set(key, value);
  try {
    for (const store of stores) window[store].setItem(`companion-${key}`, value);
  } catch {}
  return value;
}

export const renewTab = () => write("tab", unique(), "sessionStorage");
export const tab = () => read("tab", "sessionStorage") ?? renewTab();

/** A new tab is whoever held the phone last. One that is open already stays as it is. */
export const holder = () => read("holder", "sessionStorage", "localStorage") ?? "";
export const keepHolder = (text) => write("holder", text, "sessionStorage", "localStorage");

export const waitingTaps = () => JSON.parse(read("waiting", "sessionStorage") ?? "[]");
export const keepWaitingTaps = (taps) => write("waiting", JSON.stringify(taps), "sessionStorage");
