// Puts the page's time and its network in the test's hands, so that no test depends on the machine's speed.

// The page tells a double tap from a repeat by the time between them.
window.clock = 0;
performance.now = () => clock;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => clock - 60_000 }); // as after a sleep

// Whatever the page would give up waiting for, it waits for until `waitOut`.
const LONG_MS = 2000;
const parked = new Map();
const { setTimeout: start, clearTimeout: stop } = window;
window.setTimeout = (action, delay, ...values) => {
  if (!(delay >= LONG_MS)) return start(action, delay, ...values);
  const id = start(() => {});
  parked.set(id, action);
  return id;
};
window.clearTimeout = (id) => parked.delete(id) || stop(id);
window.waitOut = () => [...parked].forEach(([id, action]) => parked.delete(id) && action());

// Between `hold` and `release` the server's messages wait, as on a slow network.
const held = [];
let holds = 0;
window.hold = () => (holds += 1);
window.release = () => (holds -= 1) || held.splice(0).forEach((deliver) => deliver());
EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    window.stream = this;
    this.addEventListener("message", (event) => {
      if (!holds) return;
      event.stopImmediatePropagation();
      held.push(() => this.readyState === this.OPEN && this.onmessage?.(event));
    });
  }
};

// As on an iPhone, which may not open one to an address on the local network.
delete window.WebSocket;

// The browser makes these some time after the touch or the key that causes them.
window.heard = 0;
for (const kind of ["click", "popstate"]) addEventListener(kind, () => (heard += 1), true);
