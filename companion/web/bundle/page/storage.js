// The data folder and the last board, in IndexedDB. Each write is one transaction: whole, or not at all.

import { unique } from "./memory.js";
import { scope } from "./versions.js";

const FORMAT = 1;
const NAME = `companion ${new URL(scope).pathname}`;
const STORES = ["files", "page"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** Stored by the tab that read last. No other can write, even one that has not yet heard of it. */
  #writer = unique();
  #unsaved = new Map();
  #database = null;
  wasRead = false;

  /** `emptied` is called if the browser has cleared it all, so that every file must be given again. */
  constructor(emptied) {
    this.emptied = emptied;
  }

  get whole() {
    return this.wasRead && !this.#unsaved.size;
  }

  /** Gives `files` and `board`. After a failure nothing is ever written, as it could land on what was not read. */
  async read() {
    const [files, board] = await this.#transact("relaxed", (files, page) => {
      page.put(this.#writer, "writer");
      return [files.getAll(), page.get("board")];
    });
    this.wasRead = true;
    return { files: files.result, board: board.result };
  }

  /** A file with no `bytes` is deleted. What cannot be written goes with the next call. One call at a time. */
  async write(changed, board) {
    for (const file of changed) this.#unsaved.set(file.path, file);
    if (!this.wasRead) return;
    await this.#transact(this.#unsaved.size ? "strict" : "relaxed", (files, page) => {
      page.get("writer").onsuccess = ({ target }) => {
        if (target.result === undefined) {
          page.put(this.#writer, "writer");
          this.emptied();
        } else if (target.result !== this.#writer) return target.transaction.abort();
        for (const file of this.#unsaved.values()) file.bytes ? files.put(file) : files.delete(file.path);
        page.put(board, "board");
      };
    });
    this.#unsaved.clear();
  }

  async #transact(durability, use) {
    try {
      this.#database ??= await this.#open();
      const transaction = this.#database.transaction(STORES, "readwrite", { durability });
      const requests = use(...STORES.map((name) => transaction.objectStore(name)));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return requests;
    } catch (error) {
      this.#close(); // Safari loses the connections of a page that sleeps
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(NAME, FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: "path" });
      request.result.createObjectStore("page");
    };
    const database = await result(request);
    database.onclose = database.onversionchange = () => this.#close();
    return database;
  }

  #close() {
    this.#database?.close();
    this.#database = null;
  }
}
