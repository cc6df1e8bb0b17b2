// A contract goes out through a real mail server, two people sign it in a browser, and other
// people's PDF tools judge the result.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { run, serve } from "./areaway.mjs";
import { eventually } from "./eventually.mjs";
import { link, mailpit } from "./mailpit.mjs";
import { authority, company, edit, verdicts } from "./seal.mjs";
import { launch, newPage, press } from "./sign-in/person.mjs";

const PATIENCE = { timeout: 180_000 };
const CONTRACT = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url).pathname;
const TITLE = "Crème fraîche <b>& co";
const ZOE = { name: "Zoë Brandt", email: "zoe@example.org" };
const JUN = { name: "武田 潤", email: "jun@example.org" };

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

async function folder(t) {
  const path = await mkdtemp(join(tmpdir(), "areaway-"));
  t.after(() => rm(path, { recursive: true }));
  return path;
}

/** Sends the contract to Zoë and then Jun, as an assistant does. */
async function send(t, config = "") {
  const [post, files] = [await mailpit(t), await folder(t)];
  await writeFile(join(files, "areaway.toml"), `${post.config}\n${config}`);
  const server = await serve(t, "--self-service-areas", `--config=${files}/areaway.toml`);
  const token = await server.signUp("ada@example.com", "--unattended");
  const headers = { Authorization: `Bearer ${token}` };
  const client = new Client({ name: "interop", version: "1.0.0" });
  const options = { requestInit: { headers } };
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url), options));
  t.after(() => client.close());
  // From here on the client checks each result against the listed output schema.
  await client.listTools();
  let area = {};
  const call = async (name, args) => {
    const result = await client.callTool({ name, arguments: { ...area, ...args } });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
  area = { areaId: (await call("area_create", { name: "Acme" })).item.id };

  const base64 = await readFile(CONTRACT, "base64");
  const { uploadId } = await call("upload_inline", { fileName: "supply.pdf", base64 });
  const documentId = (await call("document_create", { uploadId, title: TITLE })).item.id;
  const signers = [];
  for (const data of [ZOE, JUN]) {
    signers.push({ contactId: (await call("list_contact_create", { data })).item.id });
  }
  await call("signature_send", { documentId, signers, message: "As agreed on Tuesday." });

  const open = async (page, person) => {
    const invitation = await post.mail(person.email, `Please sign: ${TITLE}`);
    assert.equal(invitation.To[0].Name, person.name);
    assert.equal(invitation.ReplyTo[0].Address, "ada@example.com");
    // A link works once its job has committed, a moment after the mail server took it.
    await eventually(t, async () => (await page.goto(link(invitation))).ok());
    assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), `Sign ${TITLE}`);
  };
  return { call, documentId, files, open, post, server };
}

test("two people sign in a browser, and the filed PDF holds up", PATIENCE, async (t) => {
  const { call, documentId, files, open, post, server } = await send(t);
  const [original, secrets] = [await readFile(CONTRACT), []];
  for (const [person, width] of [[ZOE, 1280], [JUN, 360]]) {
    const page = await newPage(t, browser);
    await page.setViewportSize({ width, height: 740 });
    await open(page, person);
    secrets.push(page.url().split("/").pop());
    const sheet = page.getByRole("figure").first();
    await sheet.scrollIntoViewIfNeeded();
    await sheet.getByRole("img").evaluate((image) => image.decode());
    await sheet.getByText("Read as text").click();
    assert.match(await sheet.innerText(), /Between Crèmerie Noël/);
    const overflow = await page.locator("html").evaluate((it) => it.scrollWidth - it.clientWidth);
    assert.equal(overflow, 0);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the PDF" }).click();
    assert.deepEqual(await readFile(await (await download).path()), original);

    await page.getByLabel("Your full name").fill(person.name);
    await press(page, "Show my signature");
    const signature = page.getByRole("img", { name: `Your signature: ${person.name}` });
    await signature.evaluate((image) => image.decode());
    await page.getByLabel("I have read the document").check();
    await press(page, "Sign");
    await page.getByRole("heading", { name: "You have signed" }).waitFor();
  }

  await post.mail("ada@example.com", `Signed: ${TITLE}`);
  const bytes = async (response) => Buffer.from(await response.arrayBuffer());
  const filed = await call("document_download", { documentId });
  const copy = await bytes(await fetch(filed.url));
  const last = await post.mail(ZOE.email, `Signed: ${TITLE}`);
  const attached = last.Attachments.map((it) => [it.FileName, it.Size]);
  assert.deepEqual(attached, [["supply (signed).pdf", copy.length]]);
  const receipt = link(last);
  const theirs = await eventually(t, () => fetch(receipt).then((it) => it.ok && bytes(it)));
  assert.deepEqual([filed.version, theirs], [2, copy]);
  assert.ok(!server.log.some((line) => secrets.some((secret) => line.includes(secret))));

  const signed = join(files, "signed.pdf");
  await writeFile(signed, copy);
  // It exits with an error on a mere warning, too.
  await run("qpdf", ["--check", signed]);
  const count = async (pdf) => Number((await run("qpdf", ["--show-npages", pdf])).stdout);
  const pages = await count(CONTRACT);
  assert.equal(await count(signed), pages + 2);
  const raw = { encoding: "buffer", maxBuffer: 1 << 26 };
  // All but the foot of each page, which has the envelope's id.
  const above = ["-gray", "-r", 72, "-H", 760, "-l", pages];
  const draw = async (pdf) => (await run("pdftoppm", [...above, pdf], raw)).stdout;
  const drawn = await draw(CONTRACT);
  assert.ok(drawn.length > 0 && drawn.equals(await draw(signed)), "the original pages differ");

  const certificate = (await run("pdftotext", ["-f", pages + 1, signed, "-"])).stdout;
  const hash = createHash("sha256").update(original).digest("hex");
  assert.equal((await call("list_documentVersion_query", {})).items[0].sha256, hash);
  for (const part of [hash, TITLE, ZOE.name, ZOE.email, JUN.name, JUN.email]) {
    assert.ok(certificate.includes(part), `${part} is not in:\n${certificate}`);
  }
});

for (const [kind, isStamped] of [["rsa", true], ["ecdsa", false]]) {
  test(`pdfsig and pyHanko find an ${kind} seal intact until it is edited`, PATIENCE, async (t) => {
    const keys = await folder(t);
    let config = await company(keys, kind);
    if (isStamped) config += `timestamp_url = "${await authority(t, keys)}"\n`;
    const { call, documentId, files, post } = await send(t, config);
    for (const { name, email } of [ZOE, JUN]) {
      const page = link(await post.mail(email, `Please sign: ${TITLE}`));
      const body = new URLSearchParams({ answer: "sign", name, consent: "yes" });
      await eventually(t, async () => (await fetch(page, { method: "POST", body })).ok);
    }
    await post.mail("ada@example.com", `Signed: ${TITLE}`);
    const filed = await fetch((await call("document_download", { documentId })).url);
    const bytes = Buffer.from(await filed.arrayBuffer());
    const [sealed, changed, updated] = ["a.pdf", "b.pdf", "c.pdf"].map((it) => join(files, it));
    await writeFile(sealed, bytes);
    await run("qpdf", ["--check", sealed]);

    const intact = await verdicts(keys, sealed);
    assert.match(intact.pdfsig, /Total document signed[^]*Signature is Valid/);
    assert.match(intact.pyhanko, /INTACT:TRUSTED.*UNTOUCHED/);
    assert.equal(intact.pyhanko.includes("TIMESTAMP_TOKEN<INTACT:TRUSTED>"), isStamped);

    // The version in the first line, so that the file still opens.
    bytes[7] ^= 1;
    await writeFile(changed, bytes);
    const broken = await verdicts(keys, changed);
    assert.match(broken.pdfsig, /Digest Mismatch/);
    assert.match(broken.pyhanko, /INVALID/);

    await edit(sealed, updated);
    const added = await verdicts(keys, updated);
    assert.match(added.pdfsig, /Not total document signed/);
    assert.match(added.pyhanko, /ILLEGAL_MODIFICATIONS/);
  });
}

test("a signer declines in a browser, and the sender reads why", PATIENCE, async (t) => {
  const { call, open, post } = await send(t);
  const page = await newPage(t, browser);
  await open(page, ZOE);
  await page.getByText("I do not want to sign").click();
  await page.getByLabel("Your reason").fill("€1,200 is too much.\nCall me.");
  await press(page, "Decline");
  await page.getByRole("heading", { name: "You have declined" }).waitFor();

  assert.match((await post.mail("ada@example.com", `Declined: ${TITLE}`)).Text, /> €1,200 is/);
  const [signer] = (await call("list_signer_query", {})).items;
  assert.equal(signer.declineReason, "€1,200 is too much.\nCall me.");
});

test("STARTTLS needs a trusted certificate and the right password", PATIENCE, async (t) => {
  const cwd = await folder(t);
  const [key, certificate, users] = ["key", "certificate", "users"].map((it) => join(cwd, it));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=mailpit".split(" ");
  const uses = ["subjectAltName=IP:127.0.0.1", "basicConstraints=critical,CA:FALSE"];
  const extensions = uses.flatMap((it) => ["-addext", it]);
  await run("openssl", [...request, ...extensions, "-keyout", key, "-out", certificate]);
  await writeFile(users, "acme:right-horse\n");
  const tls = [`--smtp-tls-cert=${certificate}`, `--smtp-tls-key=${key}`];
  const post = await mailpit(t, ...tls, "--smtp-require-starttls", `--smtp-auth-file=${users}`);
  await writeFile(join(cwd, "areaway.toml"), `${post.config}tls = "starttls"\nusername = "acme"\n`);

  const doctor = async (password, trust) => {
    const env = { AREAWAY_MAIL__PASSWORD: password, AREAWAY_LISTEN: "127.0.0.1:0", ...trust };
    const ended = await run(process.env.AREAWAY_BIN, ["doctor"], { cwd, env }).catch((it) => it);
    const printed = ended.stdout + ended.stderr;
    assert.ok(!printed.includes(password));
    return printed;
  };
  const trust = { SSL_CERT_FILE: certificate };
  assert.match(await doctor("right-horse", trust), /mail.*sent through 127\.0\.0\.1/);
  assert.match(await doctor("wrong-horse", trust), /mail.*535/);
  assert.match(await doctor("right-horse", {}), /mail.*certificate/);
});
