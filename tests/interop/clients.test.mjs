// The official clients keep a contact, and ask their user before it is deleted.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { run, serve } from "./areaway.mjs";

const INFO = { name: "interop", version: "1.0.0" };
const NEGOTIATING = { versionNegotiation: { mode: "auto" } };

async function connect(t, client, Transport, options = {}) {
  const server = await serve(t, "--self-service-areas");
  const headers = { Authorization: `Bearer ${await server.signUp("ada@example.com")}` };
  const transport = new Transport(new URL(server.url), { requestInit: { headers }, ...options });
  await client.connect(transport);
  t.after(() => client.close());
  // From here on the client checks each result against the listed output schema.
  const { tools } = await client.listTools();
  assert.ok(tools.some((tool) => tool.name === "list_contact_query"));

  const call = async (name, args) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
  const areaId = (await call("area_create", { name: "Acme" })).item.id;
  return {
    transport,
    areaId,
    contact: (operation, args) => call(`list_contact_${operation}`, { areaId, ...args }),
    names: async () => (await call("list_contact_query", { areaId })).items.map((it) => it.name),
  };
}

async function keepAContact({ contact, names }) {
  const { id } = (await contact("create", { data: { name: "Zoë Brandt" } })).item;
  assert.deepEqual(await names(), ["Zoë Brandt"]);
  await contact("update", { where: { id }, data: { name: "Zoë Keller" } });
  assert.deepEqual(await names(), ["Zoë Keller"]);
  assert.equal((await contact("delete", { where: { id } })).deletedId, id);
  assert.deepEqual(await names(), []);
}

test("TypeScript 1.x keeps a contact", async (t) => {
  const session = await connect(t, new OldClient(INFO), OldTransport);
  assert.equal(session.transport.protocolVersion, "2025-11-25");
  await keepAContact(session);
});

test("TypeScript 2.x negotiates 2026-07-28 and keeps a contact", async (t) => {
  const client = new Client(INFO, NEGOTIATING);
  const session = await connect(t, client, StreamableHTTPClientTransport);
  assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
  await keepAContact(session);
});

test("TypeScript 2.x declines and accepts a deletion, and the answer works once", async (t) => {
  const client = new Client(INFO, { ...NEGOTIATING, capabilities: { elicitation: { form: {} } } });
  const [questions, replies] = [[], ["decline", "accept"]];
  client.setRequestHandler("elicitation/create", ({ params }) => {
    questions.push(params.message);
    return { action: replies.shift(), content: {} };
  });
  let last;
  const recording = (url, init) => fetch(...(last = [url, init]));
  const session = await connect(t, client, StreamableHTTPClientTransport, { fetch: recording });
  const { contact, names } = session;
  const { id } = (await contact("create", { data: { name: "Dana Reyes" } })).item;
  const other = (await contact("create", { data: { name: "Emil Novak" } })).item.id;

  await assert.rejects(contact("delete", { where: { id } }), /declined/);
  assert.deepEqual(await names(), ["Dana Reyes", "Emil Novak"]);
  assert.equal((await contact("delete", { where: { id } })).deletedId, id);
  const [url, accepted] = last;
  assert.equal(questions.length, 2);
  assert.match(questions[0], /Dana Reyes/);

  assert.match(accepted.body, /requestState/);
  for (const body of [accepted.body, accepted.body.replace(id, other)]) {
    const { result } = await (await fetch(url, { ...accepted, body })).json();
    assert.equal(result.isError, true);
    assert.match(result.content[0].text, /confirmation/);
  }
  assert.deepEqual(await names(), ["Emil Novak"]);
});

for (const [mode, revision] of [["auto", "2026-07-28"], ["legacy", "2025-11-25"]]) {
  test(`Python speaks ${revision} and keeps a contact`, async (t) => {
    const server = await serve(t, "--self-service-areas");
    const env = { MCP_URL: server.url, MCP_TOKEN: await server.signUp("ada@example.com") };
    const { stdout } = await run(process.env.AREAWAY_PYTHON, ["contacts.py", mode], { env });
    const asked = mode === "auto" ? 1 : 0;
    assert.deepEqual(JSON.parse(stdout), { revision, asked });
  });
}
