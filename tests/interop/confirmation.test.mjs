// The official TypeScript client on 2025-11-25 cannot be asked, so the person says yes in Chromium.
// Two replicas stand behind a proxy that alternates on every request.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";

import { eventually } from "./eventually.mjs";
import { assertUsable, newPhone } from "./look.mjs";
import { mailpit } from "./mailpit.mjs";
import { postgres } from "./operate/databases.mjs";
import { mailThrough, site } from "./operate/site.mjs";
import { NAME, assistant } from "./sign-in/assistant.mjs";
import { listen } from "./sign-in/loopback.mjs";
import { EMAIL, launch, newPage, press, signIn } from "./sign-in/person.mjs";
import * as providers from "./sign-in/providers.mjs";

const PATIENCE = { timeout: 180_000 };
const CONTRACT = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url);
const ZOE = { name: "Zoë Brandt", email: "zoe@example.org" };

let browser, cluster;
before(async () => {
  cluster = await postgres();
  browser = await launch();
});
after(() => Promise.all([browser?.close(), cluster?.remove()]));

async function twoReplicas(t, settings) {
  const post = await mailpit(t);
  const usual = { SELF_SERVICE_AREAS: true, CONFIRM__WAIT_SECONDS: 1, ...mailThrough(post.port) };
  const it = await site(t, await cluster.database(), { ...usual, ...settings });
  await it.serve();
  await it.serve();
  return { ...it, post };
}

/** The call that would send a new contract to Zoë. */
async function prepareSending({ call }) {
  const areaId = (await call("area_create", { name: "Acme Legal" })).item.id;
  const base64 = await readFile(CONTRACT, "base64");
  const { uploadId } = await call("upload_inline", { areaId, fileName: "supply.pdf", base64 });
  const document = await call("document_create", { areaId, uploadId, title: "Supply" });
  const contact = await call("list_contact_create", { areaId, data: ZOE });
  const signers = [{ contactId: contact.item.id }];
  return { name: "signature_send", arguments: { areaId, documentId: document.item.id, signers } };
}

/** Makes a call that must wait for a yes, and gives the link that the model is to show. */
async function linkFor({ client }, request) {
  const { isError, content, _meta } = await client.callTool(request);
  assert.deepEqual([isError, _meta["areaway/code"]], [true, "confirmation_needed"]);
  return content[0].text.match(/^http\S+\/confirm\/\S+$/m)[0];
}

/** `signInAt` is what the person does on a phone that has no session yet. */
async function sendsOnceAfterTheYes(t, it, model, signInAt) {
  assert.equal(model.client.getNegotiatedProtocolVersion(), "2025-11-25");
  const sending = await prepareSending(model);
  const { areaId } = sending.arguments;
  const envelopes = async () => (await it.database.rows("SELECT id FROM envelopes")).length;
  const from = it.routed.length;

  const link = await linkFor(model, sending);
  const headers = { Authorization: `Bearer ${model.kept.tokens.access_token}` };
  const read = await fetch(link, { headers, redirect: "manual" });
  assert.match(read.headers.get("location"), /^\/sign-in\?/);
  const body = new URLSearchParams({ answer: "yes" });
  assert.equal((await fetch(link, { method: "POST", headers, body })).status, 403);

  const page = await newPhone(t, browser);
  await page.goto(link);
  await signInAt(page);
  await page.getByText(`is emailed to "${ZOE.name}" <${ZOE.email}>`).waitFor();
  assert.equal(await linkFor(model, sending), link);
  assert.deepEqual([await envelopes(), await it.post.received()], [0, []]);

  await press(page, "Yes");
  await page.getByRole("heading", { name: "You said yes" }).waitFor();
  assert.deepEqual([await envelopes(), await it.post.received()], [0, []]);

  const results = await Promise.all([1, 2, 3, 4].map(() => model.client.callTool(sending)));
  assert.equal(results.filter((result) => !result.isError).length, 1);
  await it.post.mail(ZOE.email, "Please sign: Supply");
  const due = "SELECT id FROM jobs WHERE run_at < now() + interval '1 hour'";
  await eventually(t, async () => (await it.database.rows(due)).length === 0);
  assert.equal(await envelopes(), 1);
  assert.deepEqual(await it.post.received(), [`${ZOE.email} Please sign: Supply`]);

  const where = { tool: "signature_send", outcome: "done" };
  const { items } = await model.call("list_auditEvent_query", { areaId, where });
  assert.deepEqual(items.map((event) => event.confirmation), ["confirmationPage"]);
  for (const paths of [/mcp/, /^\/confirm\//]) {
    const fitting = it.routed.slice(from).filter(({ path }) => paths.test(path));
    assert.equal(new Set(fitting.map(({ server }) => server)).size, 2, `${paths}`);
  }
  return { page, areaId };
}

test("with the built-in provider", PATIENCE, async (t) => {
  const it = await twoReplicas(t);
  const password = (await it.command(["user", "add", EMAIL])).match(/Password: (.*)/)[1];
  const model = await assistant(t, it.url, await newPage(t, browser), async (page) => {
    await signIn(page, password);
    await press(page, "Allow");
  });

  const { page, areaId } = await sendsOnceAfterTheYes(t, it, model, async (page) => {
    await signIn(page, password);
    await page.getByText(NAME).waitFor();
    await assertUsable(page, "confirm");
  });

  await t.test("two questions are answered on one visit, by keyboard", async () => {
    const adding = (email) => {
      return { name: "area_member_add", arguments: { areaId, email, role: "admin" } };
    };
    const link = await linkFor(model, adding("eve@example.org"));
    await linkFor(model, adding("bo@example.com"));
    await page.goto(link);
    await page.getByRole("button", { name: "No", exact: true }).first().press("Enter");
    await page.getByRole("heading", { name: "You said no" }).waitFor();
    await assertUsable(page, "confirm-declined");
    await page.getByRole("button", { name: "Yes", exact: true }).press("Enter");
    await page.getByRole("heading", { name: "You said yes" }).waitFor();

    const declined = await model.client.callTool(adding("eve@example.org"));
    assert.equal(declined._meta["areaway/code"], "declined");
    assert.ok(!(await model.client.callTool(adding("bo@example.com"))).isError);
  });
});

test("with --issuer at oidc-provider, where the server registers itself", PATIENCE, async (t) => {
  const provider = await listen(t);
  const it = await twoReplicas(t, { ISSUER: provider.origin });
  provider.answerWith(providers.oidcForTokens(provider.origin, await providers.resourceOf(it.url)));
  const model = await assistant(t, it.url, await newPage(t, browser), providers.atOidcProvider);

  await sendsOnceAfterTheYes(t, it, model, providers.atOidcProvider);
});
