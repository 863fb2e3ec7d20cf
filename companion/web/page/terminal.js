// Keeps the terminal page's seat in its address, and brings the page back when its line has closed.

const RETRY_MS = 1500;
const APP_ENDED = 4001;
const notice = document.getElementById("notice");
const [message, comeBack] = notice.children;

function remember({ data }) {
  const [kind, place] = typeof data === "string" ? JSON.parse(data) : [];
  if (kind !== "place") return;
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(place)) address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}

/** The browser hides why a websocket was refused, but not the answer to a plain request. */
async function knock(address) {
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return location.reload();
  message.textContent = (await response?.text()) ?? notice.dataset.lost;
  setTimeout(knock, RETRY_MS, address);
}

function closed({ code, target }) {
  const ended = code === APP_ENDED; // coming back unasked could go round in circles
  message.textContent = notice.dataset[ended ? "ended" : "lost"];
  comeBack.hidden = !ended;
  if (!ended) setTimeout(knock, RETRY_MS, target.url.replace(/^ws/, "http"));
}

// textual-serve's script opens the socket when the page has loaded, and gives it to nobody.
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", remember);
    this.addEventListener("close", closed);
  }
};
comeBack.addEventListener("click", () => location.reload());
window.addEventListener("load", () => document.querySelector("textarea")?.focus());
