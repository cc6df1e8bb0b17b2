// The mail server and the object store go down and come back, while clients write.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { eventually } from "./eventually.mjs";
import { link, mailpit } from "./mailpit.mjs";
import { Load } from "./operate/load.mjs";
import { relay } from "./operate/relay.mjs";
import { mailThrough, onS3, site } from "./operate/site.mjs";
import { bucket } from "./seaweed.mjs";

const PATIENCE = { timeout: 180_000 };
const CONTRACT = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url);
const STORE_DOWN = /^The file store is unavailable \(request .*Try again shortly/;

async function busy(t, settings) {
  const it = await site(t, undefined, settings);
  const server = await it.serve();
  const client = await it.admin();
  return { ...it, ...client, server, load: new Load(t, client).start(1) };
}

test("mail waits for the mail server, and leaves once", PATIENCE, async (t) => {
  const post = await mailpit(t);
  const wire = await relay(t, post.port);
  const { call, command, database, load, server } = await busy(t, mailThrough(wire.port));
  const base64 = await readFile(CONTRACT, "base64");
  const { uploadId } = await call("upload_inline", { fileName: "supply.pdf", base64 });
  const documentId = (await call("document_create", { uploadId, title: "Supply" })).item.id;
  const data = { name: "Zoë Brandt", email: "zoe@example.org" };
  const signers = [{ contactId: (await call("list_contact_create", { data })).item.id }];

  wire.cut();
  const send = () => call("signature_send", { documentId, signers, idempotencyKey: "send it" });
  assert.deepEqual(await send(), await send());
  await eventually(t, () => server.logged("accepted no email"));
  await load.progress();
  assert.equal(await server.probe("/readyz"), 200);
  await load.verify(database);
  assert.deepEqual(await post.received(), []);

  wire.mend();
  const invitation = link(await post.mail(data.email, "Please sign: Supply"));
  await eventually(t, async () => (await fetch(invitation)).ok);
  assert.deepEqual(await database.rows("SELECT id FROM jobs WHERE name = 'signature_invite'"), []);
  assert.deepEqual(await post.received(), ["zoe@example.org Please sign: Supply"]);
  assert.doesNotMatch(await command(["jobs"]), /signature_invite/);
});

test("the object store is down, and only files suffer", PATIENCE, async (t) => {
  const wire = await relay(t, (await bucket(t)).port);
  const { attempt, call, database, load, server } = await busy(t, onS3(wire.port));
  const inline = (text) => ({ fileName: "note.txt", text, idempotencyKey: `send ${text}` });
  const filing = async (title) => {
    const { uploadId } = await call("upload_inline", inline(title));
    return { uploadId, title, idempotencyKey: `file ${title}` };
  };
  const documentId = (await call("document_create", await filing("first"))).item.id;
  const download = (await call("document_download", { documentId })).url;
  const second = await filing("second");
  const { uploadUrl } = await call("upload_create", { fileName: "put.txt" });
  const put = () => fetch(uploadUrl, { method: "PUT", body: "fourth" });

  wire.cut();
  const [filed, sent, ...pages] = await Promise.all([
    attempt("document_create", second),
    attempt("upload_inline", inline("third")),
    put(),
    fetch(download),
    load.progress(),
  ]);
  for (const { failure } of [filed, sent]) assert.match(failure, STORE_DOWN);
  for (const page of pages.slice(0, 2)) {
    assert.equal(page.status, 500);
    assert.match(await page.text(), /Try again in a moment/);
  }
  assert.equal((await call("document_read", { documentId })).pages[0].text, "first");
  assert.equal(await server.probe("/readyz"), 200);

  wire.mend();
  assert.equal(await (await fetch(download)).text(), "first");
  assert.equal((await put()).status, 200);
  for (const again of [second, second, await filing("third"), await filing("third")]) {
    const { id } = (await call("document_create", again)).item;
    const { url } = await call("document_download", { documentId: id });
    assert.equal(await (await fetch(url)).text(), again.title);
  }
  const titles = (await call("list_document_query")).items.map((it) => it.title);
  assert.deepEqual(titles, ["first", "second", "third"]);
  await load.verify(database);
});
