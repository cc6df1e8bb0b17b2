// PostgreSQL restarts, runs out of connections and falls silent, while clients write.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { eventually } from "./eventually.mjs";
import { postgres } from "./operate/databases.mjs";
import { Load, TOLD, stored } from "./operate/load.mjs";
import { relay } from "./operate/relay.mjs";
import { site } from "./operate/site.mjs";

const PATIENCE = { timeout: 180_000 };
const DOWN = [TOLD.notAdmitted, TOLD.unavailable];
/** The server gives up on a silent database five seconds after a call's limit. */
const SHORT_CALLS = { LIMITS__CALL_SECONDS: 3 };

let cluster;
before(async () => (cluster = await postgres()));
after(() => cluster?.remove());

/** One server, never restarted, that has acknowledged some writes. */
async function busy(t, settings, port = cluster.port) {
  const database = await cluster.database();
  const it = await site(t, { url: database.at(port) }, settings);
  const server = await it.serve();
  const load = new Load(t, await it.admin()).start();
  await load.progress();
  const ready = (status) => eventually(t, async () => (await server.probe("/readyz")) === status);
  return { database, server, load, ready };
}

test("PostgreSQL is restarted, and then crashes", PATIENCE, async (t) => {
  const { database, server, load, ready } = await busy(t);
  for (const mode of ["fast", "immediate"]) {
    await ready(200);
    await Promise.all([load.told(...DOWN), cluster.stop(mode)]);
    assert.deepEqual([await server.probe("/readyz"), await server.probe("/healthz")], [503, 200]);
    await cluster.start();
    await load.progress();
  }
  await ready(200);
  await load.verify(database, ...DOWN);
});

test("every connection of the pool is taken", PATIENCE, async (t) => {
  const { database, server, load, ready } = await busy(t, { DATABASE_CONNECTIONS: 1 });
  const release = await database.hold(t);
  await load.told(TOLD.share);
  assert.equal(await server.probe("/readyz"), 200);
  await release();
  await Promise.all([load.progress(), ready(200)]);
  await load.verify(database, ...DOWN, TOLD.timeLimit);
});

test("PostgreSQL falls silent, and its old connections never answer", PATIENCE, async (t) => {
  const wire = await relay(t, cluster.port);
  const { database, server, load, ready } = await busy(t, SHORT_CALLS, wire.port);
  wire.silence();
  const late = load.client.attempt("list_contact_create", load.next());
  assert.deepEqual([await server.probe("/readyz"), await server.probe("/healthz")], [503, 200]);
  wire.mend();
  assert.match((await late).failure, TOLD.notAdmitted);
  await Promise.all([load.progress(), ready(200)]);
  await load.verify(database, ...DOWN, TOLD.timeLimit);

  // The workers were waiting on those connections too. None has a job of this name.
  await database.rows(`INSERT INTO jobs (id, user_id, name, payload, open_world, run_at, attempts)
    SELECT gen_random_uuid(), id, 'probe', '{}', false, now(), 0 FROM users`);
  await eventually(t, () => server.logged("this server has no such job"));
});

test("the outcome of a commit is unknown", PATIENCE, async (t) => {
  const wire = await relay(t, cluster.port);
  const { database, load } = await busy(t, SHORT_CALLS, wire.port);
  // Beside other writers the commit could conflict, and its true outcome would not be known here.
  await load.stop();
  // After `silence`, PostgreSQL holds the key's lock for a transaction that nobody will end.
  for (const [fault, happened] of [["loseAnswer", true], ["cut", false], ["silence", false]]) {
    const write = load.next();
    let [writer, struck] = [];
    wire.watch((bytes, link) => {
      if (bytes.includes(`"${write.data.name}"`)) writer = link;
      if (struck || link !== writer) return;
      struck = bytes.includes("COMMIT\0");
      if (struck) link[fault]();
    });
    const { failure } = await load.client.attempt("list_contact_create", write);
    assert.match(failure, TOLD.unavailable, fault);
    assert.equal((await stored(database)).has(write.data.name), happened, fault);
  }
  await load.start().progress();
  await load.verify(database, ...DOWN, TOLD.timeLimit);
});
