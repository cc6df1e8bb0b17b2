// For `cargo xtask freeze`: sets up an installation as people use one, and stops it in mid-work.
// It leaves the data in FOLDER/data, and prints the secrets that its people hold, as JSON.
//
//     node record-live.mjs PROGRAM FOLDER [DATABASE_URL]

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { eventually } from "./eventually.mjs";

const PUBLIC_URL = "https://throwaway.example";
const MASTER_KEY = "a throwaway master key, only for tests";
const EMAIL = "ada@throwaway.example";
const PASSWORD = "a throwaway password";
const REDIRECT = "http://127.0.0.1:7/callback";
const VERIFIER = "a-throwaway-verifier-that-is-long-enough-for-pkce";

const [program, folder, databaseUrl] = process.argv.slice(2);
const outbox = join(folder, "data/outbox");
const options = {
  argv0: "areaway",
  cwd: folder,
  env: {
    AREAWAY_DATA_DIR: "data",
    AREAWAY_DATABASE_URL: databaseUrl,
    AREAWAY_LISTEN: "127.0.0.1:0",
    AREAWAY_LOG_FORMAT: "json",
    AREAWAY_MAIL__OUTBOX: "true",
    AREAWAY_MASTER_KEY: MASTER_KEY,
    AREAWAY_PUBLIC_URL: PUBLIC_URL,
  },
};

function command(words, input = "") {
  return execFileSync(program, words, { ...options, input, encoding: "utf8" }).trim();
}

async function addressOf(server) {
  let log = "";
  for await (const line of createInterface(server.stderr)) {
    if (line.includes('"message":"serving"')) return `http://${JSON.parse(line).listen}`;
    log += `${line}\n`;
  }
  throw new Error(`the server did not start:\n${log}`);
}

/** A browser, and a client with the operator's token. */
class Visitor {
  cookies = new Map();

  constructor(address, token) {
    this.address = address;
    this.token = token;
  }

  async send(path, request = {}) {
    const headers = { cookie: this.cookie(), ...request.headers };
    const response = await fetch(this.address + path, { ...request, headers, redirect: "manual" });
    for (const line of response.headers.getSetCookie()) {
      const pair = line.split(";")[0];
      this.cookies.set(pair.split("=")[0], pair);
    }
    if (response.status >= 400) throw new Error(`${path}: ${await response.text()}`);
    const next = response.headers.get("location");
    return next?.startsWith("/") ? this.send(next) : response;
  }

  cookie() {
    return [...this.cookies.values()].join("; ");
  }

  post(path, fields) {
    return this.send(path, { method: "POST", body: new URLSearchParams(fields) });
  }

  async postJson(path, body, headers = {}) {
    const request = { method: "POST", body: JSON.stringify(body) };
    request.headers = { "content-type": "application/json", ...headers };
    return (await this.send(path, request)).json();
  }

  /** Posts the form of a page, with its hidden fields. */
  async submit(page, action, fields) {
    const html = await page.text();
    const hidden = (name) =>
      html.match(new RegExp(`name="${name}" value="([^"]*)"`))[1].replaceAll("&#38;", "&");
    return this.post(action, { next: hidden("next"), csrf: hidden("csrf"), ...fields });
  }

  async call(name, args) {
    const message = { method: "tools/call", params: { name, arguments: args } };
    const answer = await this.postJson("/api/mcp", message, { authorization: `Bearer ${this.token}` });
    assert(answer.result && !answer.result.isError, `${name}: ${JSON.stringify(answer)}`);
    return answer.result.structuredContent;
  }
}

/** Registers a client with a secret, signs in, and connects it. */
async function connect(ada) {
  const client = await ada.postJson("/oauth/register", {
    client_name: "Throwaway assistant",
    redirect_uris: [REDIRECT],
    token_endpoint_auth_method: "client_secret_post",
  });
  const request = new URLSearchParams({
    response_type: "code",
    client_id: client.client_id,
    redirect_uri: REDIRECT,
    code_challenge: createHash("sha256").update(VERIFIER).digest("base64url"),
    code_challenge_method: "S256",
  });
  const signIn = await ada.send(`/oauth/authorize?${request}`);
  const consent = await ada.submit(signIn, "/oauth/sign-in", { email: EMAIL, password: PASSWORD });
  const allowed = await ada.submit(consent, "/oauth/consent", { decision: "allow" });
  const exchanged = await ada.post("/oauth/token", {
    grant_type: "authorization_code",
    code: new URL(allowed.headers.get("location")).searchParams.get("code"),
    code_verifier: VERIFIER,
    redirect_uri: REDIRECT,
    client_id: client.client_id,
    client_secret: client.client_secret,
  });
  const tokens = await exchanged.json();
  return {
    clientId: client.client_id,
    clientSecret: client.client_secret,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    cookie: ada.cookie(),
    publicKeys: await (await ada.send("/oauth/jwks")).json(),
  };
}

function pdf(sentence) {
  const content = `BT /F1 12 Tf 72 720 Td (${sentence}) Tj ET`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  let file = "%PDF-1.4\n";
  let index = "xref\n0 6\n0000000000 65535 f \n";
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${index}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}

/** Waits for the mail to this address, and gives the path of its signing link. */
function mailedLink(address) {
  return eventually({ signal: AbortSignal.timeout(60_000) }, () => {
    const names = existsSync(outbox) ? readdirSync(outbox) : [];
    const mails = names.filter((name) => name.endsWith(".eml"));
    const texts = mails.map((name) => readFileSync(join(outbox, name), "utf8"));
    return texts.find((text) => text.includes(address))?.match(/\/sign\/[\w-]+/)?.[0];
  });
}

/** Leaves links open, two envelopes pending, and mails in the queue. */
async function work(ada) {
  const areaId = (await ada.call("area_list", {})).items[0].id;
  const call = (name, args) => ada.call(name, { areaId, ...args });
  const path = (url) => new URL(url).pathname;
  const send = async (title, name, email) => {
    const file = { fileName: "contract.pdf", base64: btoa(pdf(`${title} lasts for a year.`)) };
    const { uploadId } = await call("upload_inline", file);
    const documentId = (await call("document_create", { uploadId, title })).item.id;
    const contact = await call("list_contact_create", { data: { name, email } });
    await call("signature_send", { documentId, signers: [{ contactId: contact.item.id }] });
    return documentId;
  };

  const documentId = await send("Mailed lease", "Dana Reyes", "dana@throwaway.example");
  const signingLink = await mailedLink("dana@throwaway.example");
  const voided = await send("Voided lease", "Farah Aziz", "farah@throwaway.example");
  await mailedLink("farah@throwaway.example");

  // With a file in the outbox's place, every later mail stays in the queue.
  rmSync(outbox, { recursive: true });
  writeFileSync(outbox, "");
  await send("Queued lease", "Emil Novak", "emil@throwaway.example");
  const [envelope] = (await call("list_envelope_query", { where: { documentId: voided } })).items;
  await call("signature_void", { envelopeId: envelope.id, reason: "Sent by mistake." });

  const upload = await call("upload_create", { fileName: "late.txt" });
  const unfiled = await call("upload_inline", { fileName: "early.txt", text: "It came early." });
  const download = await call("document_download", { documentId });
  const write = { data: { name: "Written once" }, idempotencyKey: "a throwaway key" };
  await call("list_contact_create", write);
  return {
    signingLink,
    uploadLink: path(upload.uploadUrl),
    uploadId: upload.uploadId,
    unfiledUploadId: unfiled.uploadId,
    downloadLink: path(download.url),
    idempotentWrite: write,
  };
}

const recordedAt = new Date().toISOString();
command(["migrate"]);
command(["user", "add", EMAIL, "--name", "Ada Okafor", "--password-stdin"], PASSWORD);
command(["area", "create", "Throwaway", "--admin", EMAIL]);
const printedToken = command(["token", "--user", EMAIL, "--unattended"]);

const server = spawn(program, ["serve"], { ...options, stdio: ["ignore", "ignore", "pipe"] });
const stopped = once(server, "exit");
try {
  const ada = new Visitor(await addressOf(server), printedToken);
  server.stderr.resume();
  const secrets = {
    note: "Throwaway secrets of an installation that exists only in the tests. They protect nothing.",
    recordedAt,
    publicUrl: PUBLIC_URL,
    masterKey: MASTER_KEY,
    email: EMAIL,
    password: PASSWORD,
    printedToken,
    ...(await connect(ada)),
    ...(await work(ada)),
  };
  console.log(JSON.stringify(secrets, null, 2));
} finally {
  server.kill("SIGTERM");
  await stopped;
}
