// Either database, as a test sees it from outside the server. Each has:
//   url            what the server connects to
//   rows(sql)      a query's rows, past row-level security
//   counts()       the number of rows in each table
//   hold()         keeps everyone from writing contacts, and gives the function that lets go
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { chown, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { run } from "../areaway.mjs";
import { freePort } from "../sign-in/loopback.mjs";

/** `shell` is a program and its words, which reads SQL and prints rows with `|` between cells. */
function inspect([program, ...words], { tables, lock }) {
  const rows = async (sql) => {
    const running = run(program, words, { maxBuffer: 1 << 26 });
    running.child.stdin.end(`${sql};\n`);
    return (await running).stdout.split("\n").filter(Boolean).map((row) => row.split("|"));
  };
  const counts = async () => {
    const each = (await rows(tables)).map(([name]) => `SELECT '${name}', count(*) FROM "${name}"`);
    return Object.fromEntries((await rows(each.join(";\n"))).map(([name, n]) => [name, Number(n)]));
  };
  const hold = async (test) => {
    const session = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
    const exited = once(session, "close");
    test.after(() => session.stdin.end());
    session.stdin.write(`${lock};\nSELECT 'held';\n`);
    assert.match(String(await Promise.race([once(session.stdout, "data"), exited])), /held/);
    return () => session.stdin.end() && exited;
  };
  return { rows, counts, hold };
}

/** The SQLite database of a data folder. */
export function sqlite(dataDir) {
  const shell = ["sqlite3", "-bail", "-cmd", ".timeout 60000", join(dataDir, "areaway.db")];
  // A virtual table keeps its rows in ordinary ones.
  const tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0";
  return inspect(shell, { tables, lock: "BEGIN IMMEDIATE" });
}

/** Debian keeps the server's programs off the path. */
function programs() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian) : [];
  const folders = versions.map((version) => join(debian, version, "bin"));
  const complete = (folder) => ["initdb", "psql"].every((it) => existsSync(join(folder, it)));
  const found = [...process.env.PATH.split(delimiter), ...folders].find(complete);
  return found ?? assert.fail("install PostgreSQL 15 or later");
}

/** PostgreSQL refuses to run as root. */
async function owner() {
  const id = async (flag) => Number((await run("id", [flag, "nobody"])).stdout);
  return process.getuid() === 0 ? { uid: await id("-u"), gid: await id("-g") } : {};
}

/** Starts a PostgreSQL with its default durability, until `remove()`. */
export async function postgres() {
  const bin = programs();
  const port = await freePort();
  const user = await owner();
  const cwd = await mkdtemp(join(tmpdir(), "postgres-"));
  if (user.uid) await chown(cwd, user.uid, user.gid);
  /** Runs a program as the cluster's owner, in its folder. */
  const asOwner = (program, ...words) => {
    return run(program, words, { cwd, env: { PATH: process.env.PATH, HOME: cwd }, ...user });
  };
  const own = (program, ...words) => asOwner(join(bin, program), ...words);
  const initdb = "-D data -U postgres --auth=trust --no-sync --encoding=UTF8 --locale=C";
  await own("initdb", ...initdb.split(" "));
  const usual = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=`;
  const start = (more = "") => {
    return own("pg_ctl", "start", "-D", "data", "-l", "log", "-o", `${usual} ${more}`);
  };
  const stop = (mode) => own("pg_ctl", "stop", "-D", "data", "-m", mode);
  await start();

  const superuser = (name) => {
    const url = `postgres://postgres@127.0.0.1:${port}/${name}`;
    return inspect([join(bin, "psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", url], {
      tables: "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
      lock: "BEGIN; LOCK TABLE contacts IN EXCLUSIVE MODE",
    });
  };
  await superuser("postgres").rows("CREATE ROLE areaway LOGIN");
  let made = 0;
  /** A new, empty database that an ordinary role owns. `at(port)` is its URL through a relay. */
  const database = async (options = "") => {
    const name = `areaway${++made}`;
    await superuser("postgres").rows(`CREATE DATABASE ${name} OWNER areaway ${options}`);
    const at = (port) => `postgres://areaway@127.0.0.1:${port}/${name}?sslmode=disable`;
    return { ...superuser(name), url: at(port), at };
  };
  const remove = async () => {
    // A test that failed may have left it stopped.
    await stop("immediate").catch(() => {});
    await rm(cwd, { recursive: true });
  };
  return { bin, port, folder: cwd, user, asOwner, own, database, start, stop, remove };
}
