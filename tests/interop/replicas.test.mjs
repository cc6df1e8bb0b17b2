// Two replicas share PostgreSQL and a bucket, behind a proxy that alternates on every request.
import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { eventually } from "./eventually.mjs";
import { link, mailpit } from "./mailpit.mjs";
import { postgres } from "./operate/databases.mjs";
import { Load } from "./operate/load.mjs";
import { client, mailThrough, onS3, site } from "./operate/site.mjs";
import { bucket } from "./seaweed.mjs";
import { wholeHandshake } from "./sign-in/assistant.mjs";
import { EMAIL, launch, newPage, press, signIn } from "./sign-in/person.mjs";

const PATIENCE = { timeout: 300_000 };
const CONTRACT = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url);
const SIGNERS = ["zoe", "jun", "kai"].map((name) => ({ name, email: `${name}@example.org` }));

let browser, cluster;
before(async () => {
  cluster = await postgres();
  browser = await launch();
});
after(() => Promise.all([browser?.close(), cluster?.remove()]));

const bytes = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

test("two replicas with no sticky routing", PATIENCE, async (t) => {
  const [s3, post, database] = [await bucket(t), await mailpit(t), await cluster.database()];
  const it = await site(t, database, { ...onS3(s3.port), ...mailThrough(post.port) });
  const replicas = await Promise.all(["one", "two"].map((DATA_DIR) => it.serve({ DATA_DIR })));
  const password = (await it.command(["user", "add", EMAIL])).match(/Password: (.*)/)[1];
  await it.command(["area", "create", "Acme", "--admin", EMAIL]);

  /** A part of the story, in which both replicas must have answered requests for `paths`. */
  const step = (name, paths, story) => t.test(name, async (t) => {
    const from = it.routed.length;
    await story(t);
    const fitting = it.routed.slice(from).filter(({ path }) => paths.test(path));
    assert.equal(new Set(fitting.map(({ server }) => server)).size, 2);
  });
  let ada, documentId;

  await step("a person signs in, and the token is refreshed", /^\/oauth\//, async (t) => {
    const page = await newPage(t, browser);
    const { me, token } = await wholeHandshake(t, it.url, page, async () => {
      await signIn(page, password);
      await press(page, "Allow");
    });
    assert.equal(me.email, EMAIL);
    ada = await client(it.url, token);
  });

  await step("one asks for confirmation and the other acts, once", /mcp/, async (t) => {
    const asker = new Client({ name: "interop", version: "1.0.0" }, {
      versionNegotiation: { mode: "auto" },
      capabilities: { elicitation: { form: {} } },
    });
    let askedBy, last;
    asker.setRequestHandler("elicitation/create", () => {
      askedBy = it.routed.at(-1).server;
      return { action: "accept", content: {} };
    });
    await asker.connect(new StreamableHTTPClientTransport(new URL(it.url), {
      requestInit: { headers: { Authorization: `Bearer ${ada.token}` } },
      fetch: (url, init) => fetch(...(last = [url, init])),
    }));
    t.after(() => asker.close());
    const { id } = (await ada.call("list_contact_create", { data: { name: "Dana" } })).item;

    const call = { name: "list_contact_delete", arguments: { areaId: ada.areaId, where: { id } } };
    assert.equal((await asker.callTool(call)).structuredContent.deletedId, id);
    assert.deepEqual(new Set([askedBy, it.routed.at(-1).server]), new Set(replicas));
    const { result } = await (await fetch(...last)).json();
    assert.match(result.content[0].text, /confirmation/);
  });

  await step("a file goes in through one and comes out of both", /^\/downloads\//, async () => {
    const body = await readFile(CONTRACT);
    const { uploadId, uploadUrl } = await ada.call("upload_create", { fileName: "supply.pdf" });
    assert.equal((await fetch(uploadUrl, { method: "PUT", body })).status, 200);
    documentId = (await ada.call("document_create", { uploadId, title: "Supply" })).item.id;
    const { url } = await ada.call("document_download", { documentId });
    assert.deepEqual([await bytes(url), await bytes(url)], [body, body]);
  });

  await step("three people sign, and each job runs once", /^\/sign\//, async (t) => {
    const signers = [];
    for (const data of SIGNERS) {
      signers.push({ contactId: (await ada.call("list_contact_create", { data })).item.id });
    }
    const script = await it.command(["token", "--user", EMAIL, "--unattended"]);
    await (await client(it.url, script)).call("signature_send", { documentId, signers });
    const page = await newPage(t, browser);
    for (const { name, email } of SIGNERS) {
      const invitation = link(await post.mail(email, "Please sign: Supply"));
      await eventually(t, async () => (await page.goto(invitation)).ok());
      await page.getByLabel("Your full name").fill(name);
      await press(page, "Show my signature");
      await page.getByLabel("I have read the document").check();
      await press(page, "Sign");
      await page.getByRole("heading", { name: "You have signed" }).waitFor();
    }

    const receipt = link(await post.mail(SIGNERS[0].email, "Signed: Supply"));
    const waiting = "SELECT id FROM jobs WHERE name IN ('signature_receipt', 'mail_notice')";
    await eventually(t, async () => (await database.rows(waiting)).length === 0);
    const filed = await ada.call("document_download", { documentId });
    assert.deepEqual([filed.version, await bytes(receipt)], [2, await bytes(filed.url)]);
    const theirs = SIGNERS.flatMap(({ email }) => [`${email} Please sign`, `${email} Signed`]);
    const expected = [`${EMAIL} Signed`, ...theirs].map((start) => `${start}: Supply`);
    assert.deepEqual(await post.received(), expected.sort());
  });

  await t.test("neither has kept anything on its disk", async () => {
    for (const name of ["one", "two"]) assert.deepEqual(await readdir(join(it.folder, name)), []);
  });

  await t.test("each is replaced in turn, and no call fails", async (t) => {
    const load = new Load(t, ada).start();
    await it.command(["migrate"]);
    for (const [at, old] of replicas.entries()) {
      await it.serve({ DATA_DIR: `new${at}` });
      old.leave();
      await load.progress();
      assert.deepEqual(await old.stop("SIGTERM"), [0, null]);
      await load.progress();
    }
    await load.verify(database);
  });
});
