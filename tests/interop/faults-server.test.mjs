// The server is killed, stopped, overloaded and let down by its clients, while they write.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually } from "./eventually.mjs";
import { postgres } from "./operate/databases.mjs";
import { Load, TOLD, WRITERS, stored } from "./operate/load.mjs";
import { site } from "./operate/site.mjs";

const PATIENCE = { timeout: 180_000 };

let cluster;
before(async () => (cluster = await postgres()));
after(() => cluster?.remove());

/** Runs `story` on each database, with a server that has acknowledged some writes. */
function onBoth(name, settings, story) {
  for (const kind of ["SQLite", "PostgreSQL"]) {
    test(`${name}, on ${kind}`, PATIENCE, async (t) => {
      const it = await site(t, kind === "SQLite" ? undefined : await cluster.database(), settings);
      const server = await it.serve();
      const load = new Load(t, await it.admin()).start();
      await load.progress();
      await story(t, { ...it, server, load });
    });
  }
}

/** A request takes its slot before its token is looked at, so one without a token can ask. */
async function isFull(server) {
  return (await fetch(`http://${server.listen}/api/mcp`, { method: "POST" })).status === 503;
}

/** Sends the head of the load's next write. Gives the socket, and the body that it still owes. */
async function begin(server, load) {
  const body = load.client.message("list_contact_create", load.next());
  const [host, port] = server.listen.split(":");
  const socket = connect({ host, port, noDelay: true }).on("error", () => {});
  await once(socket, "connect");
  const head = ["POST /api/mcp HTTP/1.1", "Host: localhost", `Content-Length: ${body.length}`];
  socket.write([...head, `Authorization: Bearer ${load.client.token}`, "", ""].join("\r\n"));
  return { socket, body };
}

onBoth("kill -9 loses nothing", {}, async (t, { server, serve, load, database }) => {
  for (let round = 0; round < 3; round++) {
    await Promise.all([load.told(TOLD.nothing), server.stop("SIGKILL")]);
    server = await serve();
    await load.progress();
  }
  await load.verify(database, TOLD.nothing);
});

const FEW_SLOTS = { HTTP__CONCURRENT_REQUESTS: WRITERS };

onBoth("SIGTERM lets writes finish", FEW_SLOTS, async (t, { server, serve, load, database }) => {
  await load.stop();
  const [release, earlier] = [await database.hold(t), load.acknowledged.length];
  load.start();
  // A request that asks takes a slot as well, but only one asks at a time.
  await eventually(t, () => isFull(server));

  const exited = server.stop("SIGTERM");
  await eventually(t, () => server.probe("/readyz").then(() => false, () => true));
  await release();
  assert.deepEqual(await exited, [0, null]);
  await load.stop();
  assert.ok(load.acknowledged.length >= earlier + WRITERS, "a call in progress got no answer");
  assert.deepEqual(await stored(database), new Map(load.acknowledged));
  assert.ok(!server.logged("unanswered"));

  await serve();
  await load.verify(database, TOLD.nothing, TOLD.overloaded);
});

const HASTY = { ...FEW_SLOTS, HTTP__DRAIN_SECONDS: 1 };

onBoth("SIGTERM does not wait for ever", HASTY, async (t, { server, serve, load, database }) => {
  await load.stop();
  const release = await database.hold(t);
  load.start();
  await eventually(t, () => isFull(server));

  assert.deepEqual(await server.stop("SIGTERM"), [0, null]);
  assert.ok(server.logged("stopping with requests unanswered"));
  await release();
  await serve();
  await load.verify(database, TOLD.nothing, TOLD.overloaded);
});

onBoth("overload gets 503, not a queue", FEW_SLOTS, async (t, { server, load, database }) => {
  await load.stop();
  const release = await database.hold(t);
  load.start();
  await eventually(t, () => isFull(server));

  // No slot can come free yet, so a request that was queued would not be answered.
  const flood = Array.from({ length: 40 }, () => load.next());
  const answers = flood.map((write) => load.client.attempt("list_contact_create", write));
  for (const { failure } of await Promise.all(answers)) assert.match(failure, TOLD.overloaded);
  assert.equal(await server.probe("/healthz"), 200);

  await release();
  await load.progress();
  await load.verify(database, TOLD.overloaded);
});

// A slot or a connection that was not given back would soon stop the load.
const SCARCE = { HTTP__CONCURRENT_REQUESTS: 8, DATABASE_CONNECTIONS: 4, HTTP__BODY_SECONDS: 2 };

onBoth("clients hang up and trickle", SCARCE, async (t, { server, load, database }) => {
  const trickled = Promise.all([1, 2].map(async () => {
    for (let tries = 0; tries < 100; tries++) {
      const { socket, body } = await begin(server, load);
      let answer;
      socket.once("data", (bytes) => (answer = String(bytes)));
      for (const letter of body.slice(0, -1)) {
        if (answer) break;
        socket.write(letter);
        await sleep(100);
      }
      await eventually(t, () => answer);
      socket.destroy();
      if (!answer.startsWith("HTTP/1.1 503")) return answer;
    }
  }));

  // Before the body, within it, and at various points of the call that it starts.
  for (let round = 0; round < 30; round++) {
    const { socket, body } = await begin(server, load);
    socket.write(body.slice(0, round < 10 ? round * 10 : undefined));
    await sleep(round < 10 ? 10 : (round - 10) * 4);
    socket.resetAndDestroy();
  }
  for (const answer of await trickled) assert.match(answer, /^HTTP\/1.1 408/);

  await load.progress();
  await load.verify(database, TOLD.overloaded);
});
