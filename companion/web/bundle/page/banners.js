// What the phone has to say about itself, above the game.

export const bundle = JSON.parse(document.getElementById("bundle").textContent);
export const say = (key) => bundle.texts[key][document.documentElement.lang];

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const place = make("aside", { id: "banners" });
const shown = new Map();
document.body.prepend(place);

/** `buttons` are actions by their text's key. The `kind` is "alarm", or "alone" for one that hides the game. */
export function raise(key, { kind = "", detail = "", buttons = {} } = {}) {
  const text = `${say(key)} ${detail}`.trim();
  if (shown.get(key)?.firstChild.textContent === text) return shown.get(key);
  lower(key);
  const banner = make("div", { className: kind, role: kind ? "alert" : "status" });
  const labelled = ([label, onclick]) => make("button", { className: "small", textContent: say(label), onclick });
  banner.append(make("p", { textContent: text }), ...Object.entries(buttons).map(labelled));
  shown.set(key, place.appendChild(banner));
  return banner;
}

export function lower(key) {
  shown.get(key)?.remove();
  shown.delete(key);
}

export function stop(key, detail = "", buttons = { again: () => location.reload() }) {
  [...shown.keys()].forEach(lower);
  raise(key, { kind: "alone", detail, buttons });
}
