// A websocket that comes back by itself after a sleep or a dropped network.

const RETRY_MS = 1500;
const PING_EVERY_MS = 4000;
const PONG_PATIENCE_MS = 3000;
const OPEN_PATIENCE_MS = 10000;
// The server's close codes after which coming back unasked would only go round in circles.
const FINAL = { 4000: "replaced", 4001: "ended" };

export class Connection {
  /** `page` gives the `address()`, and hears of `opened`, `output`, `place`, `down` and `refused`. */
  constructor(page) {
    this.page = page;
    this.socket = null;
    this.timer = null;
    this.waitsForTap = false;
    this.wasSeated = false;
    document.addEventListener("visibilitychange", () => this.wake());
    window.addEventListener("online", () => this.wake());
    window.addEventListener("pageshow", () => this.wake());
    window.addEventListener("pagehide", () => this.drop());
  }

  open() {
    this.drop();
    this.waitsForTap = false;
    const socket = (this.socket = new WebSocket(this.page.address()));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.page.opened();
      this.ping();
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = ({ code }) => this.lose(FINAL[code]);
    this.after(OPEN_PATIENCE_MS, () => this.lose());
  }

  /** Dropped, never queued, while the line is down: a tap is meant for the screen that it was made on. */
  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
  }

  receive(data) {
    this.after(PING_EVERY_MS, () => this.ping());
    if (typeof data !== "string") return this.page.output(new Uint8Array(data));
    const [kind, content] = JSON.parse(data);
    if (kind === "place") {
      this.wasSeated = true;
      this.page.place(content);
    }
  }

  /** A socket that died while the phone slept still looks open. */
  ping() {
    this.send(JSON.stringify(["ping", ""]));
    this.after(PONG_PATIENCE_MS, () => this.lose());
  }

  wake() {
    if (document.hidden || this.waitsForTap) return;
    if (!this.socket) this.open();
    else if (this.socket.readyState === WebSocket.OPEN) this.ping();
  }

  async lose(finalReason) {
    const { wasSeated } = this;
    this.drop();
    this.waitsForTap = Boolean(finalReason);
    if (finalReason || wasSeated) this.page.down(finalReason ?? "lost", this.waitsForTap);
    if (finalReason) return;
    this.after(wasSeated ? 0 : RETRY_MS, () => this.wake());
    if (wasSeated) return;
    const refusal = await this.refusal();
    if (this.socket) return;
    if (refusal) this.page.refused(refusal);
    else this.page.down("lost", false);
  }

  /** The browser hides why a websocket was refused, but not the answer to a plain request. */
  async refusal() {
    try {
      const response = await fetch(this.page.address().replace(/^ws/, "http"));
      return await response.text();
    } catch {
      return "";
    }
  }

  drop() {
    clearTimeout(this.timer);
    this.wasSeated = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  after(delay, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
