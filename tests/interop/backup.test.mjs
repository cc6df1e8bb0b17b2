// Runs the backup and restore commands of docs/operations.md, as they stand there, on the demo.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { after, before, test } from "node:test";

import { run } from "./areaway.mjs";
import { postgres, sqlite } from "./operate/databases.mjs";
import { Load, stored } from "./operate/load.mjs";
import { client, onS3, site } from "./operate/site.mjs";
import { KEYS, bucket } from "./seaweed.mjs";

const PATIENCE = { timeout: 300_000 };
const MANUAL = await readFile(new URL("../../docs/operations.md", import.meta.url), "utf8");

let cluster;
before(async () => (cluster = await postgres()));
after(() => cluster?.remove());

/** The first two blocks of commands under a heading. */
function commands(heading) {
  const [backUp, restore] = MANUAL.split(`# ${heading}\n`)[1].matchAll(/```sh\n(.*?)```/gs);
  return { backUp: backUp[1], restore: restore[1] };
}

function shell(script, cwd, variables) {
  const PATH = [dirname(process.env.AREAWAY_BIN), cluster.bin, process.env.PATH].join(delimiter);
  const env = { PATH, HOME: cwd, ...variables };
  return run("sh", ["-euc", script], { cwd, env });
}

/** The tables in which a restore ends access, or records that it has. */
const ENDED = /^(oauth_(grants|spent_tokens|keys|tokens|sessions|page_sessions)|(scim|service)_tokens|server_(accounts|sign_ins)|links|confirmations|access_stamps|audit_(events|pending))$/;
const lasting = (counts) => Object.entries(counts).filter(([table]) => !ENDED.test(table)).sort();

/** What the tools say of the area, with the hash of each document as it is downloaded. */
async function readBack({ call }) {
  const seen = { found: await call("document_search", { text: "agreement" }), files: [] };
  for (const list of ["contact", "card", "document", "envelope", "member"]) {
    seen[list] = (await call(`list_${list}_query`)).items;
    assert.ok(seen[list].length > 0, list);
  }
  assert.ok(seen.found.items.length > 0);
  for (const { id: documentId } of seen.document) {
    const { url, sha256 } = await call("document_download", { documentId });
    const file = Buffer.from(await (await fetch(url)).arrayBuffer());
    assert.equal(createHash("sha256").update(file).digest("hex"), sha256);
    seen.files.push(sha256);
  }
  return seen;
}

/**
 * `place(name)` gives an empty place for data: its `database`, the server's `settings` for it, and
 * the `variables` of the commands under the heading `otherWay`.
 */
async function backUpAndRestore(t, it, otherWay, place) {
  const live = await place("live");
  const variables = ({ settings, variables }) => {
    const own = Object.entries(settings).map(([key, value]) => [`AREAWAY_${key}`, value]);
    return { ...Object.fromEntries(own), ...variables };
  };
  const copy = async (name, heading = "Backup and restore") => {
    const { backUp, restore } = commands(heading);
    const [cwd, to] = [join(it.folder, `backup-${name}`), await place(name)];
    await mkdir(cwd);
    await shell(backUp, cwd, variables(live));
    await shell(restore, cwd, variables(to));
    return to;
  };
  // The demo fills most tables, and `serve` refuses its database.
  const original = await it.serve(live.settings, "demo");
  const token = await it.command(["token", "--user", "ada@acme.example"], live.settings);
  const ada = await client(it.url, token);

  const load = new Load(t, ada).start(2);
  await load.progress();
  const earlier = load.acknowledged;
  const kept = await stored((await copy("busy")).database);
  assert.deepEqual(earlier.filter(([name, id]) => kept.get(name) !== id), []);
  await load.stop();

  const seen = await readBack(ada);
  await original.stop("SIGTERM");
  const restored = await copy("restored");
  const counts = await live.database.counts();
  assert.deepEqual(lasting(await restored.database.counts()), lasting(counts));
  const byOtherTools = await copy("other", otherWay);
  assert.deepEqual(lasting(await byOtherTools.database.counts()), lasting(counts));
  assert.deepEqual(await byOtherTools.database.rows("SELECT id FROM oauth_tokens"), []);
  assert.match(await it.command(["doctor"], byOtherTools.settings), /every file .* is there/);
  const filled = Object.values(counts).filter(Boolean);
  const rows = filled.reduce((sum, count) => sum + count);
  t.diagnostic(`${rows} rows in ${filled.length} of ${Object.keys(counts).length} tables`);
  assert.ok(filled.length > 25 && counts.audit_events > 100, JSON.stringify(counts));

  await it.command(["doctor"], restored.settings);
  // The token has ended, and the keys of earlier writes still hold.
  const server = await it.serve(restored.settings, "demo");
  assert.match((await ada.attempt("auth_whoami")).failure, /^401/);
  load.client = await client(it.url, await it.command(["token", "--user", "ada@acme.example"], restored.settings));
  assert.deepEqual(await readBack(load.client), seen);
  await load.start().progress();
  await load.verify(restored.database);
  await server.stop("SIGTERM");

  for (const owner of ["core", "invented_later"]) {
    await restored.database.rows(`INSERT INTO schema_migrations VALUES ('${owner}', '9999_x', '')`);
    const before = await restored.database.counts();
    await assert.rejects(it.serve(restored.settings), /newer release.*run that release/);
    assert.deepEqual(await restored.database.counts(), before);
    await restored.database.rows("DELETE FROM schema_migrations WHERE name = '9999_x'");
  }
  return { live, restored };
}

test("SQLite with files in a folder", PATIENCE, async (t) => {
  const it = await site(t);
  await backUpAndRestore(t, it, "SQLite and a directory", async (name) => {
    const DATA = join(it.folder, name);
    return { database: sqlite(DATA), settings: { DATA_DIR: DATA }, variables: { DATA } };
  });
});

test("PostgreSQL with files in a bucket", PATIENCE, async (t) => {
  const [it, s3] = [await site(t), await bucket(t)];
  const remote = {
    RCLONE_CONFIG_STORE_TYPE: "s3",
    RCLONE_CONFIG_STORE_PROVIDER: "SeaweedFS",
    RCLONE_CONFIG_STORE_ENDPOINT: `http://127.0.0.1:${s3.port}`,
    RCLONE_CONFIG_STORE_ACCESS_KEY_ID: KEYS.accessKey,
    RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: KEYS.secretKey,
  };
  const place = async (name) => {
    const [database] = await Promise.all([cluster.database(), s3.create(name)]);
    const DATA_DIR = join(it.folder, name);
    const settings = { DATABASE_URL: database.url, DATA_DIR, ...onS3(s3.port, name) };
    const variables = { ...remote, DATABASE_URL: database.url, BUCKET: `store:${name}` };
    return { database, settings, variables };
  };
  const { live, restored } = await backUpAndRestore(t, it, "PostgreSQL and a bucket", place);

  const asServer = (script, { variables }) => shell(script, it.folder, variables);
  const count = `psql -XAtc 'SELECT count(*) FROM contacts' "$DATABASE_URL"`;
  await assert.rejects(asServer(count, restored), /row-level security hides the rows of contacts/);

  // Neither mistake may end in a dump that lacks the areas' rows.
  const dump = (flag) => asServer(`pg_dump ${flag} --data-only -t contacts "$DATABASE_URL"`, live);
  await assert.rejects(dump(""), /row-level security/);
  await assert.rejects(dump("--enable-row-security"), /use `areaway backup`/);

  // What such a dump of an earlier release restores to.
  const walled = await restored.database.rows("SELECT tablename FROM pg_policies");
  await restored.database.rows(`TRUNCATE ${walled.join(", ")}`);
  assert.match(await it.command(["doctor"], restored.settings), /left out the areas' rows/);
});
