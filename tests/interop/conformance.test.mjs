// The official conformance suite. What it may fail is in conformance/, with the reasons.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";

import { run, serve } from "./areaway.mjs";

const SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js";
const NODE = process.env.AREAWAY_CONFORMANCE_NODE ?? process.execPath;

/** The suite cannot send a token, so the public URL is a proxy that adds one and changes no more. */
async function signedInUrl(t) {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close().closeAllConnections());
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const server = await serve(t, "--public-url", origin, "--rate-limit=0", "--self-service-areas");
  const token = await server.signUp("ada@example.com");
  proxy.on("request", (incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, "Authorization", `Bearer ${token}`];
    const options = { method: incoming.method, path: incoming.url, headers };
    const forwarded = request(`http://${server.listen}`, options, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.rawHeaders));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  return server.url;
}

for (const revision of ["2025-11-25", "2026-07-28"]) {
  test(`the conformance suite passes for ${revision}`, async (t) => {
    const major = parseInt((await run(NODE, ["--print", "process.versions.node"])).stdout);
    assert.ok(major >= 22, "the suite needs Node 22 or later; name one in AREAWAY_CONFORMANCE_NODE");
    const words = [SUITE, "server", "--url", await signedInUrl(t), "--suite", "all"];
    words.push("--spec-version", revision, "--expected-failures", `conformance/${revision}.yml`);
    const { code = 0, stdout, stderr } = await run(NODE, words).catch((failure) => failure);
    assert.equal(code, 0, stdout + stderr);
    t.diagnostic(stdout.match(/^Total: .*/m)[0]);
  });
}
