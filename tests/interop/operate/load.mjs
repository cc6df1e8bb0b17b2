// Clients that keep creating contacts, and repeat a call with its key until it is acknowledged.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "../eventually.mjs";

export const WRITERS = 4;
const MOST_ATTEMPTS = 20_000;
/** Keeps the number of writes small enough to repeat them all. */
const PAUSE = 10;
const TOOL = "list_contact_create";

/** What a caller may read. */
export const TOLD = {
  nothing: /^no answer$/,
  notAdmitted: /^503 with Retry-After: The sign-in provider or the database is unavailable/,
  unavailable: /^The database is unavailable \(request .*use the same idempotencyKey/,
  timeLimit: /^The call was stopped at the time limit .* try again later/,
  overloaded: /^503 with Retry-After: The server is at `http.concurrent_requests`/,
  share: /^Other calls of yours, or of this area, are using their whole share/,
  conflict: /^Others kept changing the same records, so nothing was done/,
};

export class Load {
  /** Each write's name, with its contact's id once it has been acknowledged. */
  writes = new Map();
  failures = [];
  #stopped = false;
  #writers = [];

  constructor(test, client) {
    Object.assign(this, { test, client });
    test.after(() => void (this.#stopped = true));
  }

  get acknowledged() {
    return [...this.writes].filter(([, id]) => id);
  }

  /** The arguments of one more write, for a test that sends it in its own way. */
  next() {
    const name = `Load ${this.writes.size}`;
    this.writes.set(name, undefined);
    return argumentsOf(name);
  }

  start(writers = WRITERS) {
    this.#stopped = false;
    this.#writers.push(...Array.from({ length: writers }, () => this.#write()));
    return this;
  }

  async #write() {
    let write;
    for (let attempts = 0; attempts < MOST_ATTEMPTS && !this.#stopped; attempts++) {
      write ??= this.next();
      const { value, failure } = await this.client.attempt(TOOL, write);
      if (failure) {
        this.failures.push(failure);
        await sleep(100);
      } else {
        this.writes.set(write.data.name, value.item.id);
        write = undefined;
        await sleep(PAUSE);
      }
    }
  }

  /** Waits for the calls in progress. */
  async stop() {
    this.#stopped = true;
    await Promise.all(this.#writers.splice(0));
  }

  /** Waits until some more writes have been acknowledged. */
  progress(count = 20) {
    const wanted = this.acknowledged.length + count;
    return eventually(this.test, () => this.acknowledged.length >= wanted);
  }

  /** Waits until a caller has been told one of these. */
  told(...patterns) {
    const from = this.failures.length;
    const fits = (failure) => patterns.some((pattern) => pattern.test(failure));
    return eventually(this.test, () => this.failures.slice(from).some(fits));
  }

  /**
   * Stops, and holds the server to its promises: every acknowledged write is there, every write
   * acts once however often it is sent, each has one audit event, and failures were `expected`.
   */
  async verify(database, ...expected) {
    await this.stop();
    const known = (failure) => [TOLD.conflict, TOLD.share, ...expected].some((it) => it.test(failure));
    assert.deepEqual([...new Set(this.failures.filter((it) => !known(it)))], []);
    const before = await stored(database);
    assert.deepEqual(this.acknowledged.filter(([name, id]) => before.get(name) !== id), []);

    for (const [name, first] of this.writes) {
      const repeated = await eventually(this.test, async () => {
        const { value, failure } = await this.client.attempt(TOOL, argumentsOf(name));
        assert.ok(value || known(failure), failure);
        return value;
      });
      assert.equal(repeated.item.id, first ?? before.get(name) ?? repeated.item.id);
      this.writes.set(name, repeated.item.id);
    }
    assert.deepEqual(await stored(database), this.writes);
    this.test.diagnostic(`${this.writes.size} writes, ${this.failures.length} failed attempts`);
  }
}

const argumentsOf = (name) => ({ data: { name }, idempotencyKey: `key of ${name}` });

/** The ids of the load's contacts by name. Each must be there once, with one audit event. */
export async function stored(database) {
  const rows = await database.rows(`
    SELECT name, id, (SELECT count(*) FROM audit_records r
        JOIN audit_events e ON e.area_id = r.area_id AND e.id = r.event_id
        WHERE r.area_id = c.area_id AND r.record_id = c.id
          AND e.tool = '${TOOL}' AND e.outcome = 'done')
    FROM contacts c WHERE name LIKE 'Load %'`);
  assert.deepEqual(rows.filter(([, , events]) => events !== "1"), []);
  const ids = new Map(rows.map(([name, id]) => [name, id]));
  assert.equal(ids.size, rows.length, "a write acted twice");
  return ids;
}
