// Buckets and mail servers that are strict or slow, and a platform that hands out a role.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, test } from "node:test";

import { eventually } from "./eventually.mjs";
import { link, mailpit } from "./mailpit.mjs";
import { relay } from "./operate/relay.mjs";
import { mailThrough, onS3, site } from "./operate/site.mjs";
import { strictS3 } from "./operate/strict-s3.mjs";
import { listen } from "./sign-in/loopback.mjs";

const PATIENCE = { timeout: 180_000 };
const CONTRACT = new URL("../../crates/reader/tests/fixtures/supply.pdf", import.meta.url);
/** Longer than a download may stay silent, and than mail clients usually wait. */
const SLOW_MS = 32_000;

const doctor = (it, own) => it.command(["doctor"], own).catch((failure) => failure.stdout);

/** Answers as a container's credentials endpoint and as an instance's metadata service do. */
async function platform(t) {
  const { origin, answerWith } = await listen(t);
  const asked = [];
  const role = "/latest/meta-data/iam/security-credentials/";
  const credentials = (AccessKeyId) => {
    const Expiration = new Date(Date.now() + 3_600_000).toISOString();
    return JSON.stringify({ AccessKeyId, SecretAccessKey: "secret", Token: "session", Expiration });
  };
  answerWith(({ url, headers }, outgoing) => {
    asked.push(url);
    const answers = {
      "/pod": headers.authorization === "pod-token" && credentials("POD"),
      "/latest/api/token": "instance-token",
      [role]: "gateway",
      [`${role}gateway`]: credentials("INSTANCE"),
    };
    outgoing.writeHead(answers[url] ? 200 : 403).end(answers[url] || "");
  });
  return { origin, asked };
}

// Side by side, since two of them mostly wait.
describe("outside services", { concurrency: true }, () => {
  test("a bucket needs no bulk delete, and can get checksums", PATIENCE, async (t) => {
    const s3 = await strictS3(t, { objectLock: true });
    const it = await site(t, undefined, onS3(s3.port));
    assert.match(await doctor(it), /FAIL {2}files.*InvalidRequest/);
    assert.match(await doctor(it, { FILES__S3__CHECKSUM: true }), /ok {4}files.*deleted a file/);
    assert.equal(s3.objects.size, 0);
  });

  test("the platform's role is used when configured, and only then", PATIENCE, async (t) => {
    const s3 = await strictS3(t);
    const { origin, asked } = await platform(t);
    const { FILES__S3__ENDPOINT, FILES__S3__BUCKET } = onS3(s3.port);
    // With this variable, no run of this test can ask anything but the mock.
    const instance = { AWS_EC2_METADATA_SERVICE_ENDPOINT: origin };
    const it = await site(t, undefined, { FILES__S3__ENDPOINT, FILES__S3__BUCKET, ...instance });
    assert.match(await doctor(it), /FAIL .*needs `access_key_id`.*credentials = "role"/);
    assert.deepEqual(asked, []);

    const role = { FILES__S3__CREDENTIALS: "role" };
    const halfOfPod = { ...role, AWS_CONTAINER_CREDENTIALS_FULL_URI: `${origin}/pod` };
    assert.match(await doctor(it, halfOfPod), /FAIL .*needs both/);
    assert.deepEqual(asked, []);

    const tokenFile = join(it.folder, "token");
    await writeFile(tokenFile, "pod-token");
    const pod = { ...halfOfPod, AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE: tokenFile };
    for (const [settings, key] of [[pod, "POD"], [role, "INSTANCE"]]) {
      assert.match(await doctor(it, settings), /ok {4}files.*deleted a file/);
      for (const { headers } of s3.requests.splice(0)) {
        assert.match(headers.authorization, new RegExp(`Credential=${key}/`));
        assert.equal(headers["x-amz-security-token"], "session");
      }
    }
  });

  test("a slow upload to the bucket is not cut off", PATIENCE, async (t) => {
    const s3 = await strictS3(t, { slowMs: SLOW_MS });
    const it = await site(t, undefined, onS3(s3.port));
    await it.serve();
    const { call } = await it.admin();
    const { uploadUrl } = await call("upload_create", { fileName: "note.txt" });

    assert.equal((await fetch(uploadUrl, { method: "PUT", body: "slow" })).status, 200);

    assert.deepEqual(s3.requests.map(({ method }) => method), ["PUT"]);
  });

  test("a mail server that is slow to accept gets one mail, whose link works", PATIENCE, async (t) => {
    const post = await mailpit(t);
    const wire = await relay(t, post.port);
    wire.watch((bytes, line) => bytes.includes("\r\n.\r\n") && line.delayAnswer(SLOW_MS));
    const it = await site(t, undefined, mailThrough(wire.port));
    await it.serve();
    const { call } = await it.admin();
    const base64 = await readFile(CONTRACT, "base64");
    const { uploadId } = await call("upload_inline", { fileName: "supply.pdf", base64 });
    const documentId = (await call("document_create", { uploadId, title: "Supply" })).item.id;
    const data = { name: "Zoë Brandt", email: "zoe@example.org" };
    const signers = [{ contactId: (await call("list_contact_create", { data })).item.id }];

    await call("signature_send", { documentId, signers });

    const invitation = link(await post.mail(data.email, "Please sign: Supply"));
    await eventually(t, async () => (await fetch(invitation)).ok);
    assert.deepEqual(await it.database.rows("SELECT id FROM jobs WHERE name = 'signature_invite'"), []);
    assert.deepEqual(await post.received(), ["zoe@example.org Please sign: Supply"]);
  });
});
