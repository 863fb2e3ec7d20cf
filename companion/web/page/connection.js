// A websocket that comes back by itself. It sends one message at a time, and sends it again if no answer came.

const RETRY_MS = 1000;
const PING_EVERY_MS = 4000;
const PATIENCE_MS = 5000;
const RECEIPT_MS = 400;
const REPLACED = 4000;

export class Connection {
  /** `page` gives the `address()` and the `next()` message, and hears of each `update` and of being `down`. */
  constructor(page) {
    this.page = page;
    this.socket = null;
    this.unanswered = null;
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("online", () => this.wake());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.wake());
    window.addEventListener("pagehide", () => this.drop());
  }

  open() {
    this.drop();
    this.replaced = false;
    this.sent = 0;
    this.socket = new WebSocket(this.page.address());
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    this.socket.onclose = ({ code }) => this.lose(code);
    this.after(2 * PATIENCE_MS, () => this.lose());
  }

  /** A socket that died while the phone slept still looks open, and a new one is quicker than finding out. */
  wake() {
    if (!document.hidden && !this.replaced) this.open();
  }

  receive(update) {
    const first = !this.up;
    const answered = !first && update.answered === this.sent ? this.unanswered : null;
    this.up = true;
    if (answered) this.unanswered = null;
    this.page.update(update, answered);
    if (first && this.unanswered) this.send(this.unanswered);
    else if (first || answered) this.flush();
    this.seen = update.seen;
    this.receipt ??= setTimeout(() => this.confirm(), RECEIPT_MS);
  }

  /** Lets the server forget the older views. */
  confirm() {
    this.receipt = null;
    if (this.up && !this.unanswered) this.write({ do: "saw", seen: this.seen });
  }

  flush() {
    if (!this.up || this.unanswered) return;
    const message = this.page.next();
    if (message) this.send(message);
    else this.after(PING_EVERY_MS, () => this.send({ do: "ping" }));
  }

  send(message) {
    this.unanswered = message;
    this.sent += 1;
    this.write(message);
    this.after(PATIENCE_MS, () => this.lose());
  }

  write(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  lose(code) {
    const wasUp = this.up;
    this.drop();
    this.replaced = code === REPLACED;
    if (this.replaced) return this.page.down("replaced");
    // The browser hides why a websocket was refused, but not the answer to a plain request.
    if (wasUp) this.page.down("lost");
    else this.explain();
    this.after(RETRY_MS, () => this.wake());
  }

  async explain() {
    const response = await fetch(this.page.address().replace(/^ws/, "http")).catch(() => null);
    const refusal = await response?.text();
    if (!this.up) this.page.down("lost", refusal);
  }

  drop() {
    clearTimeout(this.timer);
    this.up = false;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
