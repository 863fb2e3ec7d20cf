// How the page reaches its phone: posts out, server-sent events in. No other script knows of the network.
//
// `new Connection(page)` has `open()` and `send(message)`. It calls `page.hello()` for what to say on
// connecting, and `page.receive(update, first)` with each update. Where it can be cut off, it also calls
// `page.down(reason)`, with no reason if that is not worth telling; `page.ping()` when the line is idle; and
// `page.refused(message)`. What was sent and not replied to, the page sends again after the next first update.

import { renewTab, tab } from "./memory.js";

const RETRY_MS = 1000;
const PING_EVERY_MS = 4000;
const PATIENCE_MS = 5000;
const token = new URLSearchParams(location.search).get("token");
const address = (more) => `/phone?${new URLSearchParams({ token, tab: tab(), ...more })}`;

export class Connection {
  constructor(page) {
    this.page = page;
    document.addEventListener("visibilitychange", () => this.open());
    window.addEventListener("online", () => this.open());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.open());
    window.addEventListener("pagehide", () => this.close());
  }

  /** A stream that died while the phone slept still looks open, and a new one is quicker than finding out. */
  open() {
    this.close();
    // A browser allows six connections to a host, so hidden tabs must not keep theirs.
    if (document.hidden) return;
    let first = true;
    this.stream = new EventSource(address(this.page.hello()));
    this.stream.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      if (first || update.reply?.once === this.awaited) this.after(PING_EVERY_MS, () => this.page.ping());
      const wasFirst = first;
      first = false;
      this.page.receive(update, wasFirst);
    };
    this.stream.onerror = () => this.lose(first);
    this.stream.addEventListener("replaced", renewTab);
    this.awaited = null;
    this.after(2 * PATIENCE_MS, () => this.lose());
  }

  async send(message) {
    const { stream } = this;
    this.awaited = message.once;
    this.after(PATIENCE_MS, () => this.lose());
    const response = await post(message);
    if (response?.ok || stream !== this.stream) return;
    // To send it again would not help.
    if ([400, 413].includes(response?.status)) this.page.refused(message);
    else this.lose();
  }

  async lose(refused) {
    this.close();
    this.after(RETRY_MS, () => this.open());
    if (!refused) return this.page.down("");
    // The browser hides why a stream was refused, but not the answer to a post.
    const response = await post({ do: "ping" });
    const reason = await response?.text().catch(() => "");
    if (this.stream?.readyState !== EventSource.OPEN) this.page.down(reason ?? "");
  }

  close() {
    clearTimeout(this.timer);
    this.stream?.close();
    this.stream = null;
    this.page.down();
  }

  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}

/** Under the page's own policy, some browsers would name no origin, and be refused. */
function post(message) {
  const options = { method: "POST", body: JSON.stringify(message), referrerPolicy: "origin" };
  return fetch(address({ lang: document.documentElement.lang }), options).catch(() => null);
}
