// Brings the terminal page back when its line has closed. textual-serve's script marks that on the body.

const RETRY_MS = 1500;
const notice = document.getElementById("notice");
const [message, comeBack] = notice.children;
const address = document.getElementById("terminal").dataset.sessionWebsocketUrl.replace(/^ws/, "http");

/** The browser hides why a websocket was refused, but not the answer to a plain request. */
async function knock(wasAway) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) {
    message.textContent = (await response?.text()) ?? notice.dataset.lost;
    setTimeout(knock, RETRY_MS, true);
  } else if (wasAway || document.body.classList.contains("-first-byte")) {
    location.reload();
  } else {
    message.textContent = notice.dataset.ended; // it never started, so reloading would go round in circles
    comeBack.hidden = false;
  }
}

const watcher = new MutationObserver(() => {
  if (!document.body.classList.contains("-closed")) return;
  watcher.disconnect();
  knock(false);
});
watcher.observe(document.body, { attributeFilter: ["class"] });
comeBack.addEventListener("click", () => location.reload());
window.addEventListener("load", () => document.querySelector("textarea")?.focus());
