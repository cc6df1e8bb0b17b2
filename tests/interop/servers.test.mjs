// Other people's MCP servers behind the gate, and a second Areaway at which each person signs in.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { run, serve } from "./areaway.mjs";
import { addAda, folder, gateway } from "./servers/gateway.mjs";
import { freePort } from "./sign-in/loopback.mjs";
import { launch, newPage, press, signIn } from "./sign-in/person.mjs";

const PATIENCE = { timeout: 180_000 };
const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

const script = (name) => resolve(`node_modules/@modelcontextprotocol/${name}/dist/index.js`);
const inNode = (name, ...words) => JSON.stringify([process.execPath, script(name), ...words]);
const inPython = (name, ...words) =>
  JSON.stringify([join(dirname(process.env.AREAWAY_PYTHON), name), ...words]);

async function everythingOverHttp(t) {
  const PORT = await freePort();
  const words = ["--import", "./servers/on-loopback.mjs", script("server-everything")];
  const options = { env: { PORT }, stdio: ["ignore", "ignore", "pipe"] };
  const server = spawn(process.execPath, [...words, "streamableHttp"], options);
  t.after(() => server.kill());
  const lines = createInterface(server.stderr);
  for await (const [line] of on(lines, "line", { close: ["close"] })) {
    if (line.includes("listening")) break;
  }
  return `http://127.0.0.1:${PORT}/mcp`;
}

async function repository(t) {
  const path = await folder(t);
  const git = (...words) => run("git", ["-C", path, ...words]);
  await git("init");
  await git("config", "user.name", "Ada");
  await git("config", "user.email", "ada@example.com");
  await git("commit", "--allow-empty", "--message", "Begin");
  return { path, git };
}

test("the reference servers", PATIENCE, async (t) => {
  const handbook = await repository(t);
  const files = await folder(t);
  const it = await gateway(
    t,
    `[servers.git]
     command = ${inPython("mcp-server-git", "--repository", handbook.path)}
     areas = "all"
     [tools.git_git_add]
     arguments.repo_path = "${handbook.path}"

     [servers.time]
     command = ${inPython("mcp-server-time", "--local-timezone", "UTC")}
     areas = "all"
     approve = "auto"

     [servers.fs]
     command = ${inNode("server-filesystem", files)}
     areas = "all"
     approve = "auto"

     [servers.memory]
     command = ${inNode("server-memory")}
     env.MEMORY_FILE_PATH = "${files}/{area}.jsonl"
     exclude = ["resource:*"]
     areas = "all"
     approve = "auto"

     [servers.stdio]
     command = ${inNode("server-everything")}
     exclude = ["resource:*"]
     areas = "all"
     approve = "auto"

     [servers.http]
     url = "${await everythingOverHttp(t)}"
     areas = "all"
     approve = "auto"`,
  );
  const { call, text, person } = it;

  await t.test("git is offered once it is approved, and commits", async () => {
    assert.ok(!(await it.tools()).some((tool) => tool.name.startsWith("git_")));
    const review = await it.operator("review", "git");
    assert.match(review, /NEW git_git_commit\n/);
    await it.operator("approve", "git", "--digest", review.split(" ").at(-1));
    const add = await it.offered("git_git_add");
    assert.equal(add.inputSchema.properties.repo_path, undefined);

    await writeFile(join(handbook.path, "leave.md"), "30 days");
    await call("git_git_add", { files: ["leave.md"] });
    const commit = { repo_path: handbook.path, message: "Add leave", idempotencyKey: "once" };
    assert.equal(await text("git_git_commit", commit), await text("git_git_commit", commit));
    assert.equal((await handbook.git("log", "--format=%s")).stdout, "Add leave\nBegin\n");
  });

  await t.test("time converts, and its own error passes through", async () => {
    await it.offered("time_convert_time");
    const noon = { source_timezone: "UTC", time: "12:00", target_timezone: "Asia/Tokyo" };
    assert.match(await text("time_convert_time", noon), /T21:00:00\+09:00/);
    const refused = await it.attempt("time_get_current_time", { timezone: "Nowhere" });
    assert.equal(refused.isError, true);
    assert.match(refused.content[0].text, /Nowhere/);
  });

  await t.test("filesystem rehearses, asks before it overwrites, and reads", async () => {
    await it.offered("fs_write_file");
    const note = { path: join(files, "note.txt"), content: "Grüße" };
    await call("fs_write_file", { ...note, dryRun: true });
    await assert.rejects(readFile(note.path), /ENOENT/);
    await call("fs_write_file", note);
    assert.match(person.questions.pop(), /note\.txt/);

    // Its own `dryRun` has another name here.
    const edits = [{ oldText: "Grüße", newText: "Hello" }];
    assert.match(await text("fs_edit_file", { path: note.path, edits, serverDryRun: true }), /Hello/);
    assert.equal(await text("fs_read_text_file", { path: note.path }), "Grüße");
  });

  await t.test("memory keeps each area's graph in a process of its own", async () => {
    await it.offered("memory_create_entities");
    const entities = [{ name: "Globex", entityType: "company", observations: ["Pays late"] }];
    await call("memory_create_entities", { entities });
    assert.deepEqual((await call("memory_read_graph")).structuredContent.entities, entities);
    assert.match(await readFile(join(files, `${it.areaId}.jsonl`), "utf8"), /Pays late/);
  });

  for (const name of ["stdio", "http"]) {
    await t.test(`everything over ${name} gives blocks, progress and a question`, async () => {
      await it.offered(`${name}_trigger-elicitation-request`);
      assert.match(await text(`${name}_get-sum`, { a: 2, b: "3" }), /is 5/);
      const { content } = await call(`${name}_get-tiny-image`);
      assert.ok(content.some((block) => block.type === "image"));
      assert.doesNotMatch(await text(`${name}_get-env`), /AREAWAY_LISTEN/);

      const steps = [];
      const onprogress = ({ progress }) => steps.push(progress);
      await call(`${name}_trigger-long-running-operation`, { duration: 1, steps: 2 }, { onprogress });
      assert.equal(steps[0], 1);

      person.answer.content = { name: "Ada" };
      assert.match(JSON.stringify(await call(`${name}_trigger-elicitation-request`)), /Name: Ada/);
      assert.match(person.questions.pop(), new RegExp(`^${name} asks: `));
    });
  }

  await t.test("everything's prompts and resources pass too", async () => {
    const prompt = await it.client.getPrompt({ name: "http_args-prompt", arguments: { city: "Oslo" } });
    assert.match(prompt.messages[0].content.text, /Oslo/);
    const { contents } = await it.client.readResource({ uri: "demo://resource/dynamic/text/1" });
    assert.match(contents[0].text, /Resource 1/);
  });

  await t.test("every tool has its four hints, and none is held back", async () => {
    for (const { name, annotations } of await it.tools()) {
      assert.deepEqual(HINTS.filter((hint) => !(hint in annotations)), [], name);
    }
    assert.deepEqual(it.server.log.filter((line) => line.includes("held back")), []);
  });
});

test("a person connects their own account at a second Areaway", PATIENCE, async (t) => {
  // Under another host name, since a browser keeps no cookies apart by their ports.
  const port = await freePort();
  const address = [`--listen=127.0.0.1:${port}`, `--public-url=http://localhost:${port}`];
  const partner = await serve(t, ...address);
  const passwordThere = await addAda(partner, "Globex");
  const it = await gateway(
    t,
    `[servers.partner]
     url = "${partner.url}"
     areas = "all"
     credentials.kind = "oauth"`,
  );
  const browser = await launch();
  t.after(() => browser.close());
  const page = await newPage(t, browser);
  const connections = new URL("/connections", it.server.url).href;

  await page.goto(connections);
  await signIn(page, it.person.password);
  await press(page, "Connect partner");
  await signIn(page, passwordThere);
  await press(page, "Allow");
  await page.getByText("Connected", { exact: true }).waitFor();

  await it.operator("approve", "partner");
  await it.offered("partner_list_contact_create");
  const [there] = (await it.call("partner_area_list")).structuredContent.items;
  assert.equal(there.name, "Globex");
  const contact = { serverAreaId: there.id, data: { name: "Zoë Brandt" } };
  const { id } = (await it.call("partner_list_contact_create", contact)).structuredContent.item;
  // The gateway asks for a yes, and then so does the other.
  await it.call("partner_list_contact_delete", { serverAreaId: there.id, where: { id } });
  assert.match(it.person.questions[1], /^partner asks: .*Zoë Brandt/s);

  await press(page, "Disconnect partner");
  await page.getByText("Not connected").waitFor();
  const refused = await it.attempt("partner_area_list");
  assert.ok(refused.isError && refused.content[0].text.includes(connections));
});
