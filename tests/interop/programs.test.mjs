// The real LibreOffice converts a contract for signature, and the real Tesseract reads a scan.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { run, serve } from "./areaway.mjs";
import { eventually } from "./eventually.mjs";
import { link, mailpit } from "./mailpit.mjs";

const PATIENCE = { timeout: 180_000 };
const TYPED = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url).pathname;
const SIGNER = { name: "Zoë Brandt", email: "zoe@example.org" };

/** A server with these `[reader]` settings, and a directory for the test's files. */
async function office(t, reader = () => "seconds = 100") {
  const files = await mkdtemp(join(tmpdir(), "areaway-"));
  t.after(() => rm(files, { recursive: true }));
  const post = await mailpit(t);
  const config = `${post.config}\n[limits]\ncall_seconds = 150\n[reader]\n${await reader(files)}\n`;
  await writeFile(join(files, "areaway.toml"), config);
  const server = await serve(t, "--self-service-areas", `--config=${files}/areaway.toml`);
  const token = await server.signUp("ada@example.com", "--unattended");
  const client = new Client({ name: "interop", version: "1.0.0" });
  const options = { requestInit: { headers: { Authorization: `Bearer ${token}` } } };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), options));
  t.after(() => client.close());
  let area = {};
  const attempt = (name, args) => client.callTool({ name, arguments: { ...area, ...args } });
  const call = async (name, args) => {
    const result = await attempt(name, args);
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
  area = { areaId: (await call("area_create", { name: "Acme" })).item.id };
  const file = async (fileName) => {
    const { uploadId, uploadUrl } = await call("upload_create", { fileName });
    await fetch(uploadUrl, { method: "PUT", body: await readFile(join(files, fileName)) });
    return (await call("document_create", { uploadId, title: "Supply" })).item.id;
  };
  const contactId = (await call("list_contact_create", { data: SIGNER })).item.id;
  /** The arguments with which to send a contract that `word.py` writes. */
  const sending = async (...words) => {
    await run(process.env.AREAWAY_PYTHON, ["word.py", join(files, "supply.docx"), ...words]);
    return { documentId: await file("supply.docx"), signers: [{ contactId }] };
  };
  return { attempt, call, file, files, post, sending };
}

test("a Word file is sent with its words, and fetches and reads nothing", PATIENCE, async (t) => {
  const { call, files, post, sending } = await office(t);
  const requests = [];
  const site = createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  await writeFile(join(files, "secret.txt"), "swordfish");
  await run("pdftoppm", ["-r", "20", "-png", "-singlefile", TYPED, join(files, "secret")]);

  const input = await sending(`http://127.0.0.1:${site.address().port}`, files);
  const envelope = (await call("signature_send", input)).item;

  const invitation = await post.mail(SIGNER.email, "Please sign: Supply");
  const pdf = await eventually(t, async () => {
    const response = await fetch(`${link(invitation)}/document`);
    return response.ok && Buffer.from(await response.arrayBuffer());
  });
  assert.equal(createHash("sha256").update(pdf).digest("hex"), envelope.pdfSha256);
  const sent = join(files, "sent.pdf");
  await writeFile(sent, pdf);
  const text = (await run("pdftotext", [sent, "-"])).stdout;
  assert.match(text, /Dated 3 May 2024/);
  assert.match(text, /Page 2 of/);
  assert.match(text, /☒\s*Renews\s*☐\s*Exclusive\s*☒\s*Insured/);
  assert.doesNotMatch(text, /swordfish/);
  assert.doesNotMatch((await run("pdfimages", ["-list", sent])).stdout, / image /);
  assert.deepEqual(requests, []);
});

test("a converter that hangs is ended with all that it started", PATIENCE, async (t) => {
  const { attempt, files, sending } = await office(t, async (files) => {
    const script = `#!/bin/sh\nsleep 600 &\necho $! >${files}/pid\nwait\n`;
    await writeFile(join(files, "soffice"), script, { mode: 0o755 });
    return `seconds = 5\nlibreoffice = "${files}/soffice"`;
  });

  const refusal = await attempt("signature_send", await sending());

  assert.match(refusal.content[0].text, /longer than the limit of 5s/);
  const pid = (await readFile(join(files, "pid"), "utf8")).trim();
  // The command line of a process that has ended is empty until it is reaped.
  await eventually(t, async () => !(await readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "")));
});

test("a scanned page among typed ones gets text that is marked", PATIENCE, async (t) => {
  const { call, file, files } = await office(t);
  const inFiles = { cwd: files };
  await run("pdftoppm", ["-r", "150", "-gray", "-png", "-singlefile", TYPED, "scan"], inFiles);
  // This makes a PDF of the picture and its text, and the next one of the picture alone.
  await run("tesseract", ["scan.png", "layered", "pdf"], inFiles);
  await run("pdftocairo", ["-pdf", "layered.pdf", "scan.pdf"], inFiles);
  await run("qpdf", ["--empty", "--pages", TYPED, "2", "scan.pdf", "--", "mixed.pdf"], inFiles);

  const documentId = await file("mixed.pdf");

  const hit = await eventually(t, async () => {
    return (await call("document_search", { text: "invoices" })).items[0];
  });
  assert.equal(hit.page, 2);
  const read = await call("document_read", { documentId });
  assert.match(read.pages[0].text, /Signed in São Paulo/);
  assert.match(read.pages[1].text, /Supply Agreement/);
  const marked = "The text on page 2 was recognised from a scan, and may have errors.";
  assert.deepEqual(read.warnings, [marked]);
});
