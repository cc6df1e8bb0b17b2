// Runs SeaweedFS on loopback as an S3 server. `weed` must be on the path.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PARTS = ["master", "volume", "filer", "s3"];
export const KEYS = { accessKey: "areaway", secretKey: "not-a-real-secret" };
const ACTIONS = ["Read", "Write", "List"];

async function freePorts(names) {
  const servers = names.map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server, at) => [names[at], server.address().port]);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return Object.fromEntries(ports);
}

/**
 * Starts it with one empty bucket, until the test ends. Gives `config(secret)`, the path of an
 * areaway.toml for that bucket, and `list(folder)`, the names in a folder of the bucket. Also gives
 * the S3 `port`, and `create(name)` for another bucket.
 */
export async function bucket(test) {
  const dir = await mkdtemp(join(tmpdir(), "seaweed-"));
  const identities = [{ name: "areaway", credentials: [KEYS], actions: ACTIONS }];
  await writeFile(join(dir, "s3.json"), JSON.stringify({ identities }));
  const ports = await freePorts(PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`]));
  const flags = {
    ...ports,
    dir,
    ip: "127.0.0.1",
    "master.telemetry": false,
    "master.volumeSizeLimitMB": 256,
    "volume.max": 32,
    "volume.minFreeSpace": 0,
    "filer.localSocket": join(dir, "filer.sock"),
    "s3.localSocket": join(dir, "s3.sock"),
    "s3.port.iceberg": 0,
    "s3.config": join(dir, "s3.json"),
  };
  const words = Object.entries(flags).map(([name, value]) => `-${name}=${value}`);
  const options = { cwd: dir, env: { PATH: process.env.PATH, TMPDIR: dir }, stdio: "ignore" };
  const weed = spawn("weed", ["server", "-s3", ...words], options);
  await once(weed, "spawn");
  const exited = once(weed, "close");
  test.after(async () => {
    weed.kill("SIGKILL");
    await exited;
    await rm(dir, { recursive: true });
  });

  const endpoint = `http://127.0.0.1:${ports["s3.port"]}`;
  for (let tries = 0; !(await fetch(endpoint).catch(() => false)); tries++) {
    if (weed.exitCode !== null || tries > 600) throw new Error("SeaweedFS did not start");
    await sleep(200);
  }
  const buckets = `http://127.0.0.1:${ports["filer.port"]}/buckets`;
  const create = (name) => fetch(`${buckets}/${name}/`, { method: "POST" });
  const root = `${buckets}/contracts/`;
  await create("contracts");

  const config = async (secret = KEYS.secretKey) => {
    const s3 = { bucket: "contracts", endpoint, prefix: "live" };
    const keys = { ...s3, access_key_id: KEYS.accessKey, secret_access_key: secret };
    const lines = Object.entries(keys).map(([key, value]) => `${key} = "${value}"`);
    const path = join(dir, `${secret}.toml`);
    await writeFile(path, ["[files.s3]", ...lines].join("\n"));
    return path;
  };
  const list = async (folder) => {
    const found = await fetch(`${root}${folder}/`, { headers: { accept: "application/json" } });
    return ((await found.json()).Entries ?? []).map((entry) => entry.FullPath);
  };
  return { config, list, create, port: ports["s3.port"] };
}
