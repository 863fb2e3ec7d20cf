// The taps that have had no reply yet. They go one at a time and in order, and outlast a reload.

import { keepWaitingTaps, unique, waitingTaps } from "./memory.js";

export class Outbox {
  /** Each has its `message`, the `label` of its button if it had one, and whether it may have been `sent`. */
  entries = waitingTaps();
  up = false;

  /** `ready(entry)` may bring a message up to date just before it is first sent. */
  constructor(send, ready) {
    this.send = send;
    this.ready = ready;
  }

  add(message, { label, button } = {}) {
    this.entries.push({ message: { ...message, once: unique() }, label, button });
    this.flush();
  }

  /** Takes out those that `which` picks, unless they may have arrived already, and gives them. */
  withdraw(which = () => true) {
    const withdrawn = this.entries.filter((entry) => !entry.sent && which(entry));
    this.entries = this.entries.filter((entry) => !withdrawn.includes(entry));
    this.keep();
    return withdrawn;
  }

  /** Gives the entry that a reply is to. Those behind it were tapped expecting its moves. */
  settle({ once, made = 0 }) {
    if (!once || this.entries[0]?.message.once !== once) return null;
    const settled = this.entries.shift();
    for (const { message } of this.entries) if (message.entries === settled.message.entries) message.entries += made;
    return settled;
  }

  /** With `again`, the connection is new, and what went out on the last one may never have arrived. */
  flush(again = false) {
    const [next] = this.entries;
    const goes = this.up && next && (again || !next.sent);
    if (goes && !next.sent && !again) this.ready(next);
    if (goes) next.sent = true;
    this.keep();
    if (goes) this.send(next.message);
  }

  keep() {
    keepWaitingTaps(this.entries.filter(({ label }) => label).map(({ button, ...entry }) => entry));
  }
}
