// Memory that the page shares with its worker, so that a tap gets through while Python is at slow work.

const [SIGNAL, SERIAL, LENGTH] = [0, 1, 2];
const SIGINT = 2;
const HEAD_BYTES = 12;
const SIGNAL_EVERY_MS = 8;

export class Mailbox {
  constructor(memory = new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(64 * 1024)) {
    this.memory = memory;
    this.head = new Int32Array(memory, 0, 3);
    this.body = new Uint8Array(memory, HEAD_BYTES);
  }

  /** The page's side. A letter is also posted in the usual way, which is how one that is too long arrives. */
  leave(letter) {
    const bytes = new TextEncoder().encode(JSON.stringify(letter));
    if (bytes.length > this.body.length) return;
    this.body.set(bytes);
    this.head[LENGTH] = bytes.length;
    Atomics.store(this.head, SERIAL, letter.serial);
    const signal = () => Atomics.store(this.head, SIGNAL, SIGINT);
    this.rest();
    this.timer = setInterval(signal, SIGNAL_EVERY_MS);
    signal();
  }

  rest() {
    clearInterval(this.timer);
  }

  /** The worker's side: the letter, if it has this number. None is left before the last has been answered. */
  collect(serial) {
    if (Atomics.load(this.head, SERIAL) !== serial) return null;
    return JSON.parse(new TextDecoder().decode(this.body.slice(0, this.head[LENGTH])));
  }
}
