// Clients that know only the MCP URL get all the way in, in every mode.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { serve } from "./areaway.mjs";
import { NAME, assistant, wholeHandshake } from "./sign-in/assistant.mjs";
import { freePort, listen, proxyTo } from "./sign-in/loopback.mjs";
import { EMAIL, launch, newPage, press, signIn, visit } from "./sign-in/person.mjs";
import * as providers from "./sign-in/providers.mjs";

const PATIENCE = { timeout: 120_000 };
const AUTHORIZE = /http\S+\/oauth\/authorize\?\S+/;

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

async function folder(t) {
  const path = await mkdtemp(join(tmpdir(), "areaway-"));
  t.after(() => rm(path, { recursive: true }));
  return path;
}

async function configFlag(t, toml) {
  const path = join(await folder(t), "areaway.toml");
  await writeFile(path, toml);
  return `--config=${path}`;
}

/** A server with the built-in provider and one user, and what that user does to connect an app. */
async function builtIn(t, ...flags) {
  const server = await serve(t, ...flags);
  const password = (await server.command("user", "add", EMAIL)).match(/Password: (.*)/)[1];
  const steps = async (page) => {
    if ((await page.title()).startsWith("Sign in")) await signIn(page, password);
    await press(page, "Allow");
  };
  return { server, steps, page: await newPage(t, browser) };
}

/** Collects what a program prints, and gives the first URL in it that fits `pattern`. */
function printedUrl(stream, pattern, lines = []) {
  return new Promise((resolve, reject) => {
    const reader = createInterface(stream);
    reader.on("close", () => reject(new Error(`no sign-in began:\n${lines.join("\n")}`)));
    reader.on("line", (line) => {
      lines.push(line);
      const found = line.match(pattern);
      if (found) resolve(found[0]);
    });
  });
}

test("the built-in provider, with the TypeScript client", PATIENCE, async (t) => {
  const { server, steps, page } = await builtIn(t);
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  const { me } = await wholeHandshake(t, `${server.url}?toolsets=contacts`, page, steps);
  assert.equal(me.email, EMAIL);

  await page.goto(new URL("/account", server.url).href);
  await press(page, `Disconnect ${NAME}`);
  await page.getByText("No app can act for you").waitFor();
  assert.deepEqual(complaints, []);
});

test("the built-in provider, with the Python client", PATIENCE, async (t) => {
  const { server, steps, page } = await builtIn(t);
  const words = ["sign-in/client.py", server.url];
  const python = spawn(process.env.AREAWAY_PYTHON, words, { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => python.kill());
  const [lines, closed] = [[], once(python, "close")];
  await page.goto(await printedUrl(python.stdout, /^http.*/, lines));
  await steps(page);
  assert.deepEqual(await closed, [0, null]);
  assert.deepEqual(JSON.parse(lines.at(-1)), { emails: [EMAIL, EMAIL], tokens: 2, visits: 1 });
});

test("the built-in provider, with mcp-remote", PATIENCE, async (t) => {
  const { server, steps, page } = await builtIn(t);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ["node_modules/mcp-remote/dist/proxy.js", server.url],
    // It would open the desktop's browser too.
    env: { MCP_REMOTE_CONFIG_DIR: await folder(t), BROWSER: "true" },
    stderr: "pipe",
  });
  const client = new Client({ name: "interop", version: "1.0.0" });
  t.after(() => client.close());
  const signedIn = printedUrl(transport.stderr, AUTHORIZE).then((url) => visit(page, url, steps));
  await Promise.all([client.connect(transport), signedIn]);
  const result = await client.callTool({ name: "auth_whoami", arguments: {} });
  assert.equal(result.structuredContent.email, EMAIL);
});

test("step-up sends the TypeScript client back for a scope", PATIENCE, async (t) => {
  const config = await configFlag(t, "step_up = true");
  const { server, steps, page } = await builtIn(t, config, "--self-service-areas");
  const { kept, call } = await assistant(t, server.url, page, steps);
  assert.deepEqual((await call("auth_whoami")).scopes, ["mcp:read"]);
  await call("area_create", { name: "Acme" });
  assert.equal(kept.visits, 2);
  assert.equal((await call("area_list")).items[0].name, "Acme");
});

test("--issuer at oidc-provider", PATIENCE, async (t) => {
  const provider = await listen(t);
  const { url } = await serve(t, "--issuer", provider.origin);
  provider.answerWith(providers.oidcForTokens(provider.origin, await providers.resourceOf(url)));
  const run = await wholeHandshake(t, url, await newPage(t, browser), providers.atOidcProvider);
  assert.equal(run.algorithm, "RS256");
});

test("--issuer at Better Auth", PATIENCE, async (t) => {
  const provider = await listen(t);
  const { url } = await serve(t, "--issuer", `${provider.origin}/api/auth`);
  const resource = await providers.resourceOf(url);
  provider.answerWith(await providers.betterAuthForTokens(provider.origin, resource));
  const run = await wholeHandshake(t, url, await newPage(t, browser), providers.atBetterAuth);
  assert.equal(run.algorithm, "EdDSA");
});

test("--gateway before oidc-provider, through a tunnel", PATIENCE, async (t) => {
  const [provider, tunnel] = [await listen(t), await listen(t)];
  const flags = ["--issuer", provider.origin, "--gateway", "--public-url", tunnel.origin];
  const { url, listen: address, log } = await serve(t, ...flags);
  tunnel.answerWith(proxyTo(address));
  provider.answerWith(providers.oidcForTokens(provider.origin, await providers.resourceOf(url)));
  const run = await wholeHandshake(t, url, await newPage(t, browser), providers.atOidcProvider);
  assert.deepEqual(new Set(run.requests.map(({ url }) => url.origin)), new Set([tunnel.origin]));
  assert.ok(log.some((line) => line.includes('"WARN"') && line.includes("gateway")));
});

test("company sign-in at oidc-provider, with registration off", PATIENCE, async (t) => {
  const provider = await listen(t);
  const client = { client_id: "areaway", client_secret: "s3cret +/%:" };
  const toml = `[sign_in.company]
    name = "Acme"
    issuer = "${provider.origin}"
    client_id = "${client.client_id}"
    client_secret = "${client.client_secret}"`;
  const { url } = await serve(t, await configFlag(t, toml));
  client.redirect_uris = [new URL("/oauth/callback", url).href];
  provider.answerWith(providers.oidcForSignIn(provider.origin, client));
  const { me } = await wholeHandshake(t, url, await newPage(t, browser), async (page) => {
    assert.equal(await page.getByLabel("Password").count(), 0);
    await press(page, "Continue with Acme");
    await providers.atOidcProvider(page);
    await press(page, "Allow");
  });
  assert.equal(me.email, EMAIL);
});

test("the conformance suite's authorization-server scenarios", PATIENCE, async (t) => {
  const toml = `[[sign_in.clients]]
    id = "conformance"
    name = "Conformance suite"
    redirect_uris = ["http://127.0.0.1/callback"]`;
  const { server, steps, page } = await builtIn(t, await configFlag(t, toml));
  const words = ["node_modules/@modelcontextprotocol/conformance/dist/index.js", "authorization"];
  words.push("--url", new URL(server.url).origin, "--resource", server.url);
  words.push("--client-id", "conformance", "--port", await freePort());
  const node = process.env.AREAWAY_CONFORMANCE_NODE ?? process.execPath;
  const suite = spawn(node, words, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => suite.kill());
  const [lines, closed] = [[], once(suite, "close")];
  const url = await printedUrl(suite.stdout, AUTHORIZE, lines).catch((error) => {
    throw new Error("the suite needs Node 22; see AREAWAY_CONFORMANCE_NODE", { cause: error });
  });
  await visit(page, url, steps);
  assert.deepEqual(await closed, [0, null], lines.join("\n"));
  assert.match(lines.join("\n"), /authorization-code-grant: [1-9]\d* passed, 0 failed/);
  t.diagnostic(lines.find((line) => line.startsWith("Total:")));
});

test("two tabs, a reload and a double click, in a real browser", PATIENCE, async (t) => {
  const server = await serve(t);
  const password = (await server.command("user", "add", EMAIL)).match(/Password: (.*)/)[1];
  const [page, account] = [await newPage(t, browser), new URL("/account/", server.url).href];
  const tab = await page.context().newPage();
  await tab.goto(account);
  const { kept } = await assistant(t, server.url, page, async () => {
    await signIn(page, "a wrong guess");
    await page.getByText("is wrong").waitFor();
    await page.goto(page.url());
    await page.getByText(`${NAME} wants to connect`).waitFor();
    await signIn(page, password);
    await page.getByText("to act for you?").waitFor();
    await signIn(tab, password);
    await tab.getByRole("heading", { name: "Your account" }).waitFor();
    await press(page, "Allow");
  });

  await tab.getByLabel("Current password").fill(password);
  await tab.getByLabel("New password", { exact: true }).fill("another long password");
  await tab.getByLabel("New password again").fill("another long password");
  await tab.getByRole("button", { name: "Change password" }).dblclick();
  await tab.getByText("Your password is changed").waitFor();
  const headers = { authorization: `Bearer ${kept.tokens.access_token}` };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  assert.equal((await fetch(server.url, { method: "POST", headers, body })).status, 401);
});
