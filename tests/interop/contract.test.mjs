// The demo takes a form, through a template, a redline and two approvals, to a sealed PDF. Everyone's
// calls are counted, and each id comes from an earlier result or from a mail.
import assert from "node:assert/strict";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { run } from "./areaway.mjs";
import { demo } from "./demo.mjs";
import { eventually } from "./eventually.mjs";
import { launch, newPage, press } from "./sign-in/person.mjs";

const PATIENCE = { timeout: 300_000 };
const MOST_CALLS = 12;
const IVO = { name: "Ivo Petrov", email: "ivo@acme.example" };
const JUN = { name: "Jun Takeda", email: "jun@kestrel.example" };
const ANSWERS = {
  supplier: "Kestrel Robotics",
  signer: `${JUN.name} <${JUN.email}>`,
  services: "Maintenance of the picking robots in Dublin & Cork.",
  fee: "48k",
  start: "1 March 2027",
  term: "1 year",
};
// The supplier's lawyer, who wants to be paid sooner.
const REDLINE = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1]) as ours, zipfile.ZipFile(sys.argv[2], "w") as theirs:
    for name in ours.namelist():
        theirs.writestr(name, ours.read(name).replace(b"within 60 days", b"within 45 days"))
`;

let browser;
before(async () => (browser = await launch()));
after(() => browser?.close());

/** Connects someone's assistant, which notes each tool that it calls in `calls`. */
async function assistant(t, { origin, command }, email, calls) {
  const token = await command("token", "--user", email, "--unattended");
  const client = new Client({ name: "interop", version: "1.0.0" });
  const options = { requestInit: { headers: { Authorization: `Bearer ${token}` } } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", origin), options));
  t.after(() => client.close());
  await client.listTools();
  return async (name, args) => {
    calls.push(name);
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    return result.structuredContent;
  };
}

/** Waits for a mail to this address about Kestrel's contract, and gives its link that fits `path`. */
function mailedLink(t, { data }, email, path) {
  const outbox = join(data, "outbox");
  return eventually(t, async () => {
    for (const name of await readdir(outbox)) {
      if (!name.endsWith(".eml")) continue;
      const lines = (await readFile(join(outbox, name), "utf8")).split(/\r?\n/);
      const has = (header, text) => lines.some((it) => it.startsWith(header) && it.includes(text));
      const link = lines.find((line) => line.startsWith("http") && path.test(line));
      if (link && has("To: ", email) && has("Subject: ", "Services agreement: Kestrel")) return link;
    }
  });
}

test("a form becomes a sealed PDF in twelve calls", PATIENCE, async (t) => {
  const acme = await demo(t);
  const calls = [];
  const bo = await assistant(t, acme, "bo@acme.example", calls);

  const areaId = (await bo("area_list", {})).items.find((it) => it.name === "Acme Legal").id;
  const forms = await bo("list_form_query", { areaId });
  const form = forms.items.find((it) => it.name === "Services agreement");
  const { item: card } = await bo("form_submit", { areaId, formId: form.id, answers: ANSWERS });
  const cardId = card.id;

  const [, templateTitle] = form.description.match(/"(.+)"/);
  const draft = await bo("document_generate", { areaId, cardId, templateTitle });
  const documentId = draft.item.id;
  const page = await newPage(t, browser);
  await acme.enter(page, "bo@acme.example");
  await page.goto(draft.url);
  const download = page.waitForEvent("download");
  await press(page, "Download");

  const redline = join(acme.data, "redline.docx");
  await run("python3", ["-c", REDLINE, await (await download).path(), redline]);
  const { uploadId, uploadUrl } = await bo("upload_create", { areaId, fileName: "Redline.docx" });
  assert.ok((await fetch(uploadUrl, { method: "PUT", body: await readFile(redline) })).ok);
  await bo("document_add_version", { areaId, documentId, uploadId });
  const { items: changes } = await bo("document_compare", { areaId, documentId });
  assert.deepEqual(changes.map((it) => [it.removed, it.added]), [["60", "45"]]);

  const { item: approval } = await bo("approval_request", { areaId, cardId });
  for (const email of ["ada@acme.example", IVO.email]) {
    const link = await mailedLink(t, acme, email, /\/approvals\//);
    const [, areaId, approvalId] = link.match(/areas\/(.+)\/approvals\/(.+)/);
    const approver = await assistant(t, acme, email, calls);
    await approver("approval_decide", { areaId, approvalId, decision: "approve" });
  }

  const cfo = approval.steps.find((step) => step.approverName === IVO.name);
  const signers = [{ userId: cfo.approverId }, { contactId: card.answers.signer.id }];
  await bo("signature_send", { areaId, documentId, signers });
  let link;
  for (const { name, email } of [IVO, JUN]) {
    link = await mailedLink(t, acme, email, /\/sign\/[^/]+$/);
    const signing = await newPage(t, browser);
    // A link works once its job has committed, a moment after the mail was written.
    await eventually(t, async () => (await signing.goto(link)).ok());
    await signing.getByLabel("Your full name").fill(name);
    await signing.getByLabel("I have read the document").check();
    await press(signing, "Sign");
    await signing.getByRole("heading", { name: "You have signed" }).waitFor();
  }
  const copy = await eventually(t, async () => {
    const response = await fetch(`${link}/copy`);
    return response.ok && response.arrayBuffer();
  });
  const closed = await bo("card_move", { areaId, cardId, stageName: "Signed" });
  assert.equal(closed.item.closed, true);
  assert.ok(calls.length <= MOST_CALLS, calls.join(", "));

  const sealed = join(acme.data, "sealed.pdf");
  await writeFile(sealed, Buffer.from(copy));
  const text = (await run("pdftotext", [sealed, "-"])).stdout.replace(/\s+/g, " ");
  const terms = [ANSWERS.services, "EUR 48,000", "29 February 2028", "within 45 days"];
  for (const part of [...terms, IVO.name, JUN.name]) {
    assert.ok(text.includes(part), `${part} is not in:\n${text}`);
  }
  assert.doesNotMatch(text, /\{\{/);
  // Nobody vouches for the demo's own certificate, so only the signature is judged.
  const verdict = (await run("pdfsig", ["-nocert", sealed])).stdout;
  assert.match(verdict, /Total document signed/);
  assert.match(verdict, /Signature is Valid/);
});
