// The static site's studies, in IndexedDB. A file is kept in parts, each under its id and offset.

import { joined } from "../study/file.js";

/** @import { Store, Summary } from "./store.js" */
/** @import { Bytes } from "../study/file.js" */

const [DATABASE, VERSION] = ["wuzi-studies", 1];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(id: string, offset?: number) => IDBKeyRange} */
const partsFrom = (id, offset = 0) => IDBKeyRange.bound([id, offset], [id, Infinity]);

/** @implements {Store} */
export class BrowserStore {
  /** @type {IDBDatabase | undefined} */
  #database;

  async #open() {
    const request = indexedDB.open(DATABASE, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("parts");
      request.result.createObjectStore("summaries", { keyPath: "id" });
    };
    const database = await result(request);
    database.onclose = () => {
      this.#database = undefined;
    };
    return database;
  }

  /**
   * Gives the result once the transaction is committed. Tabs take turns at these.
   * @template T
   * @param {(parts: IDBObjectStore, summaries: IDBObjectStore) => Promise<T>} work
   */
  async #transact(work) {
    this.#database ??= await this.#open();
    const transaction = this.#database.transaction(["parts", "summaries"], "readwrite");
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const done = work(transaction.objectStore("parts"), transaction.objectStore("summaries"));
    return (await Promise.all([done, committed]))[0];
  }

  list() {
    return this.#transact(async (_, summaries) => {
      const all = await result(summaries.getAll());
      return Object.fromEntries(all.map((summary) => [summary.id, summary]));
    });
  }

  /** @param {string} id */
  read(id) {
    return this.#transact(async (parts) => {
      const found = await result(parts.getAll(partsFrom(id)));
      return found.length ? joined(found) : undefined;
    });
  }

  /** @type {(id: string, file: Bytes) => Promise<void>} */
  create(id, file) {
    return this.#transact(async (parts, summaries) => {
      parts.add(file, [id, 0]);
      summaries.add({ id });
    });
  }

  /** @type {Store["append"]} */
  append(id, known, lines) {
    return this.#transact(async (parts, summaries) => {
      if (!(await result(summaries.count(id)))) return undefined;
      const news = joined(await result(parts.getAll(partsFrom(id, known))));
      if (!news.length && lines.length) parts.add(lines, [id, known]);
      return news;
    });
  }

  /** @type {(id: string, fields: Summary) => Promise<void>} */
  describe(id, fields) {
    return this.#transact(async (_, summaries) => {
      const summary = await result(summaries.get(id));
      if (summary) summaries.put({ ...summary, ...fields, id });
    });
  }

  /** @param {string} id */
  remove(id) {
    return this.#transact(async (parts, summaries) => {
      parts.delete(partsFrom(id));
      summaries.delete(id);
    });
  }
}
