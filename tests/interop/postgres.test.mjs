// PostgreSQL as people run it: with a standby, a pooler, their own certificates and mistakes.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { postgres } from "./operate/databases.mjs";
import { Load, TOLD } from "./operate/load.mjs";
import { keepsStatements, pgbouncer } from "./operate/pgbouncer.mjs";
import { relay } from "./operate/relay.mjs";
import { site } from "./operate/site.mjs";
import { freePort } from "./sign-in/loopback.mjs";

const PATIENCE = { timeout: 180_000 };
const DOWN = [TOLD.notAdmitted, TOLD.unavailable];

let cluster;
before(async () => (cluster = await postgres()));
after(() => cluster?.remove());

/** What `doctor` prints, whether or not it passes. */
const doctor = (it, own) => it.command(["doctor"], own).catch((failure) => failure.stdout);

test("writes recover after the address has led to a standby", PATIENCE, async (t) => {
  const database = await cluster.database();
  const wire = await relay(t, cluster.port);
  const it = await site(t, { url: database.at(wire.port) });
  await it.serve();
  const load = new Load(t, await it.admin());
  const port = await freePort();
  const source = ["-h", "127.0.0.1", "-p", cluster.port, "-U", "postgres"];
  await cluster.own("pg_basebackup", ...source, "-D", "standby", "-R", "-c", "fast", "--no-sync");
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  await cluster.own("pg_ctl", "start", "-D", "standby", "-l", "standby.log", "-o", settings);
  t.after(() => cluster.own("pg_ctl", "stop", "-D", "standby", "-m", "immediate"));
  await load.start().progress();

  wire.cut();
  wire.leadTo(port);
  wire.mend();
  await load.told(...DOWN);
  await load.told(...DOWN);
  // Connections to the standby stay open, as when a DNS name changes.
  wire.leadTo(cluster.port);

  await load.progress();
  await load.verify(database, ...DOWN);
});

test("open connections that stop taking writes are replaced", PATIENCE, async (t) => {
  const database = await cluster.database();
  const it = await site(t, database);
  await it.serve();
  const load = new Load(t, await it.admin()).start();
  await load.progress();
  const setting = (change) => database.rows(`ALTER SYSTEM ${change}; SELECT pg_reload_conf()`);

  await setting("SET default_transaction_read_only = on");
  await load.told(...DOWN).finally(() => setting("RESET default_transaction_read_only"));

  await load.progress();
  await load.verify(database, ...DOWN);
});

test("a pooler works, or else the server does not start", PATIENCE, async (t) => {
  const behind = async (...settings) => {
    const database = await cluster.database();
    const port = await pgbouncer(t, cluster, ...settings);
    return { database, it: await site(t, { url: database.at(port) }) };
  };
  const isRecent = await keepsStatements();
  const working = [["pool_mode = session"]];
  if (isRecent) working.push(["pool_mode = transaction", "max_prepared_statements = 200"]);
  for (const settings of working) {
    t.diagnostic(`works with ${settings.join(", ")}`);
    const { database, it } = await behind(...settings);
    await it.serve();
    const load = new Load(t, await it.admin()).start();
    await load.progress(30);
    await load.verify(database);
  }

  const forgetful = isRecent ? ["max_prepared_statements = 0"] : [];
  for (const order of ["server_round_robin = 0", "server_round_robin = 1"]) {
    const { database, it } = await behind("pool_mode = transaction", order, ...forgetful);
    // Each run leaves statements on the server, under the names that the next one uses.
    for (let run = 0; run < 3; run++) {
      await assert.rejects(it.serve(), /pooler loses prepared statements.*session mode/);
      assert.match(await doctor(it), /FAIL {2}database.*pooler/);
    }
    assert.deepEqual(await database.counts(), {});
  }
});

test("a database that is not UTF-8 is refused", PATIENCE, async (t) => {
  const it = await site(t, await cluster.database("ENCODING 'LATIN1' TEMPLATE template0"));
  await assert.rejects(it.serve(), /encoding is LATIN1/);
  assert.match(await doctor(it), /FAIL {2}database.*LATIN1/);
});

test("doctor says how to free another program's table", PATIENCE, async (t) => {
  const database = await cluster.database();
  const it = await site(t, database);
  await it.command(["migrate"]);
  // As release 0.1.0 left such a table.
  await database.rows(`CREATE TABLE plots (area_id uuid);
    ALTER TABLE plots ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
    CREATE POLICY area_wall ON plots USING (false)`);

  const [, remedy] = (await doctor(it)).match(/warn {2}database {2}`plots`.*To free it: (.*)/);
  await database.rows(remedy);

  assert.doesNotMatch(await doctor(it), /plots/);
  assert.match(await it.command(["backup", "copy"]), /were left out: plots/);
});

test("a superuser serves only on loopback, or when the operator says so", PATIENCE, async (t) => {
  const database = await cluster.database();
  const it = await site(t, { url: database.url.replace("//areaway@", "//postgres@") });
  const inPublic = { PUBLIC_URL: "https://mcp.example.com", MASTER_KEY: "a throwaway master key, only for tests" };

  await assert.rejects(it.serve(inPublic), /superuser.*allow_database_superuser/);
  assert.match(await doctor(it, inPublic), /FAIL {2}database.*superuser/);
  assert.deepEqual(await database.counts(), {});

  await it.serve();
  await it.serve({ ...inPublic, ALLOW_DATABASE_SUPERUSER: true });
});

test("a replica that does not share the files is refused", PATIENCE, async (t) => {
  const it = await site(t, await cluster.database());
  await it.serve({ DATA_DIR: "one" });
  await assert.rejects(it.serve({ DATA_DIR: "two" }), /not where this database's files are kept/);
  assert.match(await doctor(it, { DATA_DIR: "two" }), /FAIL {2}files.*Replicas must share/);
  await it.serve({ DATA_DIR: "two", FILES__DIR: "one/files" });

  const { call } = await it.admin();
  await call("upload_inline", { fileName: "note.txt", text: "kept" });
  const adopt = (...flags) => it.command(["files", "adopt", ...flags], { DATA_DIR: "two" });
  await assert.rejects(adopt(), /1 file that a record names is missing/);
  await adopt("--allow-missing");
  await it.serve({ DATA_DIR: "two" });
  await assert.rejects(it.serve({ DATA_DIR: "one" }), /not where this database's files are kept/);
});

test("TLS takes what libpq takes, and refuses what it refuses", PATIENCE, async (t) => {
  const own = await postgres();
  t.after(own.remove);
  const { url } = await own.database();
  const it = await site(t);
  const path = (name) => join(own.folder, name);
  const openssl = (words) => own.asOwner("openssl", ...words.split(" "));
  const request = (name, subject) => {
    return `req -new -newkey rsa:2048 -nodes -keyout ${name}.key -subj /CN=${subject}`;
  };
  const selfSigned = (name, subject) => openssl(`${request(name, subject)} -x509 -out ${name}.crt`);
  const signed = async (name, subject, more = "-days 1") => {
    await openssl(`${request(name, subject)} -out ${name}.csr`);
    await openssl(`x509 -req -in ${name}.csr -CA root.crt -CAkey root.key -out ${name}.crt ${more}`);
  };
  await writeFile(path("v3.cnf"), "basicConstraints = CA:FALSE\n");
  await selfSigned("root", "root");
  await selfSigned("stranger", "root");
  await selfSigned("self", "localhost");
  // With no extensions, OpenSSL 3.0 writes version 1.
  await signed("v1", "localhost");
  await signed("expired", "localhost", "-days 0");
  await signed("nameless", "project:instance", "-days 1 -extfile v3.cnf");
  await signed("client", "areaway");

  const serveWith = async (certificate, rule = "hostssl all all all trust", more = "") => {
    await own.stop("fast");
    await writeFile(path("data/pg_hba.conf"), `${rule}\n`);
    const files = `-c ssl_cert_file=../${certificate}.crt -c ssl_key_file=../${certificate}.key`;
    await own.start(`-c ssl=on ${files} -c ssl_ca_file=../root.crt ${more}`);
  };
  /** Holds both `psql` and the server to the expected outcome. */
  const check = async (expected, query, host = "localhost") => {
    const absolute = query.replaceAll(/\w+\.(crt|key)/g, path);
    const DATABASE_URL = url.replace("127.0.0.1", host).replace("sslmode=disable", absolute);
    const libpq = await own.own("psql", "-Xc", "", DATABASE_URL).then(() => true, () => false);
    const report = await doctor(it, { DATABASE_URL });
    assert.equal(libpq, expected, `psql with ${query}`);
    assert.equal(report.includes("PostgreSQL answers"), expected, `${query}\n${report}`);
  };

  await serveWith("v1");
  await check(true, "sslmode=prefer");
  await check(true, "sslmode=verify-full&sslrootcert=root.crt");
  await check(false, "sslmode=verify-full&sslrootcert=root.crt", "127.0.0.1");
  await check(false, "sslmode=verify-ca&sslrootcert=stranger.crt");
  await serveWith("v1", undefined, "-c ssl_max_protocol_version=TLSv1.2");
  await check(true, "sslmode=verify-full&sslrootcert=root.crt");

  await serveWith("expired");
  await check(false, "sslmode=verify-ca&sslrootcert=root.crt");

  await serveWith("nameless");
  await check(true, "sslmode=verify-ca&sslrootcert=root.crt");
  await check(true, "sslmode=require&sslrootcert=root.crt");
  await check(false, "sslmode=verify-full&sslrootcert=root.crt");
  await check(false, "sslmode=require&sslrootcert=stranger.crt");

  await serveWith("self");
  await check(true, "sslmode=verify-full&sslrootcert=self.crt");
  await check(false, "sslmode=verify-ca&sslrootcert=root.crt");

  await serveWith("self", "hostnossl all all all trust");
  await check(true, "sslmode=prefer");
  await check(false, "sslmode=require");

  await serveWith("self", "hostssl all all all cert");
  await check(true, "sslmode=require&sslcert=client.crt&sslkey=client.key");
  await check(false, "sslmode=require");
});
