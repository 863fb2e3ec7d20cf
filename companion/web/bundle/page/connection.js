// How the page reaches its phone when there is no server: in a worker. It takes the place of the served one.

import { askedFor } from "./address.js";
import { bundle, lower, raise, say, stop } from "./banners.js";
import { handOver } from "./handing-over.js";
import { Mailbox } from "./mailbox.js";
import { Storage } from "./storage.js";
import { hasNewer, install, scope, takeNewer, watchForNewer } from "./versions.js";

const RELOAD_PATIENCE_MS = 1500;
const IDLE_MS = 4000;
const TAKE_OVER = "#here";
const root = document.documentElement;

export class Connection {
  storage = new Storage(() => this.worker.postMessage({ resend: true }));
  mailbox = new Mailbox();
  serial = 0;
  /** The screen as the last update left it, with no sheet over it. */
  board = { version: bundle.version, parts: {} };
  arrivals = Promise.resolve();

  constructor(page) {
    this.page = page;
    const keepPicked = ({ target }) => target.files?.[0] && (this.picked = { id: target.name, file: target.files[0] });
    document.addEventListener("input", keepPicked, true);
  }

  open() {
    if (this.worker) return this.post({ hello: this.hello() });
    const tags = [askedFor().lang ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
    root.lang = tags.find((tag) => Object.hasOwn(bundle.texts.ok, tag)) ?? root.lang;
    if (!bundle.installed) return install();
    this.page.down(say("starting"));
    this.playAlone();
  }

  /** Before Python is up nothing is sent: the page sends it again after the first update. */
  send(message) {
    if (!this.up) return;
    const picked = message.id === this.picked?.id ? this.picked.file : undefined;
    this.post({ tap: picked ? { ...message, text: picked.name } : message, picked });
  }

  post(letter) {
    letter.serial = this.serial += 1;
    if (letter.tap && !letter.picked) this.mailbox.leave(letter);
    this.worker.postMessage(letter);
  }

  hello() {
    return { ...this.page.hello(), languages: navigator.languages };
  }

  /** One tab plays at a time. Another can take over from it, since a phone hides its tabs well. */
  async playAlone() {
    const steal = location.hash === TAKE_OVER;
    history.replaceState(history.state, "", location.pathname + location.search);
    try {
      await navigator.locks.request(scope, steal ? { steal } : { signal: AbortSignal.timeout(RELOAD_PATIENCE_MS) }, () => {
        this.start().catch((error) => stop("broken", error.message));
        return new Promise(() => {});
      });
    } catch {
      this.worker?.terminate();
      this.mailbox.rest();
      this.ousted = true;
      const playHere = () => {
        history.replaceState(history.state, "", TAKE_OVER);
        location.reload();
      };
      stop("other_tab", "", { play_here: playHere });
    }
  }

  async start() {
    const { files, board } = await this.storage.read().catch(() => ({ files: [] }));
    this.board.warned = board?.warned;
    if (board?.version === bundle.version && board.game) {
      this.page.receive({ ...board, reply: null }, false);
      this.page.down(say("starting"));
    }
    if (this.storage.whole && !board?.underWay && (await hasNewer())) return takeNewer();
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = ({ message }) => stop("unable", message);
    this.worker.onmessage = ({ data }) => {
      if (data.serial === this.serial) this.mailbox.rest();
      this.queue(data);
    };
    const letter = { serial: (this.serial += 1), hello: this.hello() };
    this.worker.postMessage({ files, memory: this.mailbox.memory, letter }, files.map(({ bytes }) => bytes.buffer));
  }

  queue(message) {
    this.arrivals = this.arrivals.then(() => this.arrive(message)).catch(reportError);
  }

  /** Nothing is shown before its files are stored, or known not to be. */
  async arrive({ update: text, files = [], handedOver = [], first, tap, error }) {
    if (error) {
      console.error(error);
      if (first) return stop("broken", error.trim().split("\n").pop());
      return this.open(); // the page then sends its tap again, and is told that it failed
    }
    const [update, before] = [text && JSON.parse(text), this.board];
    this.board = { ...before, ...update, parts: { ...before.parts, ...update?.parts, sheet: "" } };
    const redrawn = Object.entries(this.board.parts).some(([name, html]) => html !== before.parts[name]);
    if (files.length || redrawn || !this.storage.whole) await this.store(files);
    if (this.ousted) return;
    if (first && !this.up) this.settleIn();
    if (update) this.page.receive(update, first);
    this.showBanners();
    handedOver.forEach(handOver);
    if (tap && tap.do !== "ping") {
      clearTimeout(this.idle);
      this.idle = setTimeout(() => this.page.ping(), IDLE_MS);
    }
  }

  /** A lost connection to the storage is mended by the second try. */
  async store(files) {
    await this.storage.write(files, this.board).catch(() => this.storage.write([], this.board)).catch(() => {});
  }

  async settleIn() {
    this.up = true;
    watchForNewer(() => {
      this.outdated = true;
      this.showBanners();
    });
    this.persisted = Boolean(await navigator.storage.persist?.().catch(() => false));
    root.classList.toggle("persisted", this.persisted);
    this.showBanners();
  }

  /** Only the alarm may take room while a game is under way. */
  showBanners() {
    const { storage, board } = this;
    const between = !board.underWay && storage.whole;
    const showIf = (wanted, key, options) => (wanted ? raise(key, options) : lower(key));
    const again = () => this.queue({});
    showIf(!storage.whole, "not_saved", { kind: "alarm", buttons: storage.wasRead ? { again } : {} });
    showIf(between && this.outdated, "newer", { buttons: { take: takeNewer } });
    const ok = () => {
      this.board.warned = true;
      lower("may_be_cleared");
    };
    const aboutToStart = board.game && !board.entries;
    showIf(between && !aboutToStart && this.persisted === false && !board.warned, "may_be_cleared", { buttons: { ok } });
  }
}
