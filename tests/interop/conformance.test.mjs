// The official conformance suite, through the gateway to conformance/server.mjs. What it may fail is
// in conformance/, with the reasons.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";

import { run } from "./areaway.mjs";
import { gateway } from "./servers/gateway.mjs";
import { EMAIL } from "./sign-in/person.mjs";

const SUITE = "node_modules/@modelcontextprotocol/conformance/dist/index.js";
const NODE = process.env.AREAWAY_CONFORMANCE_NODE ?? process.execPath;

/** Any other body, and so each of the suite's malformed ones, stays as it is. */
function withArea(body, areaId) {
  try {
    const message = JSON.parse(body);
    if (message.method !== "tools/call" || !message.params.name.startsWith("test_")) return body;
    message.params.arguments = { areaId, ...message.params.arguments };
    return Buffer.from(JSON.stringify(message));
  } catch {
    return body;
  }
}

/** The suite knows of no token and no `areaId`, so it gets a proxy that adds both and no more. */
async function signedInUrl(t) {
  const proxy = createServer().listen(0, "127.0.0.1");
  await once(proxy, "listening");
  t.after(() => proxy.close().closeAllConnections());
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const { server, areaId, offered } = await gateway(
    t,
    `rate_limit = 0
     http.allowed_origins = ["${origin}"]
     [servers.test]
     command = ${JSON.stringify([process.execPath, resolve("conformance/server.mjs")])}
     areas = "all"
     isolate = "none"
     approve = "auto"`,
  );
  await offered("test_simple_text");
  const token = await server.command("token", "--user", EMAIL);
  proxy.on("request", async (incoming, outgoing) => {
    const body = withArea(await buffer(incoming), areaId);
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    headers["content-length"] = body.length;
    delete headers["transfer-encoding"];
    const options = { method: incoming.method, path: incoming.url, headers };
    const forwarded = request(`http://${server.listen}`, options, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.rawHeaders));
    });
    forwarded.on("error", () => outgoing.destroy()).end(body);
  });
  return origin + new URL(server.url).pathname;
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
