// A person uploads in Chromium, and files go to a folder and to a real S3 server.
import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { serve } from "./areaway.mjs";
import { bucket } from "./seaweed.mjs";
import { launch, newPage, press } from "./sign-in/person.mjs";

const MIB = 1024 * 1024;
const FIXTURES = new URL("../../crates/reader/tests/fixtures/", import.meta.url);
const DOCX = fileURLToPath(new URL("supply.docx", FIXTURES));

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

async function office(t, ...flags) {
  const server = await serve(t, "--self-service-areas", ...flags);
  const headers = { Authorization: `Bearer ${await server.signUp("ada@example.com")}` };
  const client = new Client({ name: "interop", version: "1.0.0" });
  const options = { requestInit: { headers } };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), options));
  t.after(() => client.close());
  await client.listTools();
  const send = async (name, args) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
  const areaId = (await send("area_create", { name: "Acme Legal" })).item.id;
  return { server, areaId, call: (name, args) => send(name, { areaId, ...args }) };
}

/** Uploads and files the bytes, and checks their download, and gives the document's id. */
async function roundTrip({ call }, fileName, body) {
  const { uploadId, uploadUrl } = await call("upload_create", { fileName });
  const arrival = await fetch(uploadUrl, { method: "PUT", body });
  assert.equal((await arrival.json()).sha256, sha256(body));
  const documentId = (await call("document_create", { uploadId, title: fileName })).item.id;
  const download = await fetch((await call("document_download", { documentId })).url);
  assert.equal(sha256(Buffer.from(await download.arrayBuffer())), sha256(body));
  return documentId;
}

/** The peak afterwards less the size before, which can only overstate what the file took. */
async function staysSmall(t, desk) {
  const memory = async (field) => {
    const status = await readFile(`/proc/${desk.server.pid}/status`, "utf8");
    return status.match(new RegExp(`${field}:\\s*(\\d+)`))[1] * 1024;
  };
  await roundTrip(desk, "warm.bin", randomBytes(100));
  const before = await memory("VmRSS");
  await roundTrip(desk, "large.bin", randomBytes(50 * MIB));
  const rise = ((await memory("VmHWM")) - before) / 1e6;
  t.diagnostic(`memory rose by ${rise.toFixed(1)} MB`);
  assert.ok(rise < 20, `memory rose by ${rise} MB`);
}

test("a person uploads on the page, after a file that is too large", async (t) => {
  const { call } = await office(t);
  const browser = await launch();
  const page = await newPage(t, browser);
  t.after(() => browser.close());
  const { uploadId, pageUrl } = await call("upload_create", { fileName: "contract.pdf" });

  await page.goto(pageUrl);
  assert.match(await page.locator("main").innerText(), /Acme Legal/);
  const folder = await mkdtemp(join(tmpdir(), "upload-"));
  t.after(() => rm(folder, { recursive: true }));
  const large = join(folder, "scan.pdf");
  await writeFile(large, Buffer.alloc(60 * MIB));
  await page.getByLabel("File").setInputFiles(large);
  await press(page, "Upload");
  assert.match(await page.getByRole("alert").innerText(), /larger than 50 MiB/);

  await page.getByLabel("File").setInputFiles(DOCX);
  await press(page, "Upload");
  assert.match(await page.locator("main").innerText(), /File received\s+supply\.docx/);
  await page.goto(pageUrl);
  assert.equal(await page.getByLabel("File").count(), 0);

  const documentId = (await call("document_create", { uploadId, title: "Supply" })).item.id;
  assert.match((await call("document_read", { documentId })).pages[0].text, /Crèmerie Noël/);
  const { url } = await call("document_download", { documentId });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    assert.rejects(page.goto(url), /Download is starting|ERR_ABORTED/),
  ]);
  assert.equal(download.suggestedFilename(), "supply.docx");
  assert.deepEqual(await readFile(await download.path()), await readFile(DOCX));
});

test("50 MiB go into a folder and back with little memory", async (t) => {
  await staysSmall(t, await office(t));
});

test("files are kept on S3", async (t) => {
  const s3 = await bucket(t);
  const config = ["--config", await s3.config()];
  const desk = await office(t, ...config);
  const stored = async () => (await s3.list(`live/${desk.areaId}`)).length;

  await t.test("a document is read from there", async () => {
    const documentId = await roundTrip(desk, "supply.docx", await readFile(DOCX));
    assert.match((await desk.call("document_read", { documentId })).pages[0].text, /Żółć Müller/);
    assert.equal(await stored(), 1);
  });

  await t.test("an interrupted upload and a race's loser leave nothing", async () => {
    const link = async (fileName) => (await desk.call("upload_create", { fileName })).uploadUrl;
    const cutUrl = await link("cut.bin");
    const cut = request(cutUrl, { method: "PUT", headers: { "content-length": 20 * MIB } });
    cut.write(randomBytes(12 * MIB), () => cut.destroy());
    await once(cut, "error");
    // A link of its own, since the server may still be reading what was cut off.
    const raceUrl = await link("race.bin");
    const put = (body) => fetch(raceUrl, { method: "PUT", body });
    const answers = await Promise.all([put("one"), put("two")]);
    assert.deepEqual(answers.map((answer) => answer.status).sort(), [200, 409]);
    assert.equal(await stored(), 2);
  });

  await t.test("50 MiB go there and back with little memory", (t) => staysSmall(t, desk));

  await t.test("doctor tries the bucket, and keeps a wrong secret to itself", async () => {
    const doctor = (...flags) => desk.server.command("doctor", ...flags).catch((it) => it.stdout);
    assert.match(await doctor(...config), /deleted a file in the bucket contracts/);
    const refused = await doctor("--config", await s3.config("wrong-secret"));
    assert.match(refused, /the bucket contracts: .*403/);
    assert.doesNotMatch(refused.replace("wrong-secret.toml", ""), /wrong-secret/);
  });
});
