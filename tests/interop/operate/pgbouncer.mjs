// Runs PgBouncer on loopback. `pgbouncer` must be on the path, or where Debian puts it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { delimiter, join } from "node:path";

import { run } from "../areaway.mjs";
import { eventually } from "../eventually.mjs";
import { freePort } from "../sign-in/loopback.mjs";

const env = { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) };

/** Whether the installed one can keep prepared statements in transaction mode. */
export async function keepsStatements() {
  const { stdout } = await run("pgbouncer", ["--version"], { env });
  const [major, minor] = stdout.match(/\d+/g).map(Number);
  return major > 1 || minor >= 21;
}

/** Starts it before `cluster` with these lines of settings, until the test ends. Gives its port. */
export async function pgbouncer(t, cluster, ...settings) {
  const port = await freePort();
  const lines = [
    "[databases]",
    `* = host=127.0.0.1 port=${cluster.port} user=areaway`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    ...settings,
  ];
  const file = join(cluster.folder, `pgbouncer-${port}.ini`);
  await writeFile(file, `${lines.join("\n")}\n`);
  const pooler = spawn("pgbouncer", [file], { env, stdio: "ignore", ...cluster.user });
  await once(pooler, "spawn");
  const exited = once(pooler, "close");
  t.after(() => pooler.kill("SIGKILL") && exited);
  await eventually(t, async () => {
    assert.equal(pooler.exitCode, null);
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(() => socket.destroy(), () => false);
  });
  return port;
}
