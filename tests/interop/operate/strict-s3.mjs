// A bucket in memory, with the rules of S3 servers that are stricter than SeaweedFS.
import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { listen } from "../sign-in/loopback.mjs";

/**
 * Like Google Cloud Storage, it has no `POST /?delete`. With `objectLock`, a PUT needs a checksum.
 * With `slowMs`, it takes that long over a PUT.
 * Gives its `port`, its `objects`, and the method and headers of all `requests`.
 */
export async function strictS3(t, { objectLock = false, slowMs = 0 } = {}) {
  const { origin, answerWith } = await listen(t);
  const objects = new Map();
  const requests = [];
  answerWith(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    requests.push({ method, headers });
    const found = { etag: '"1"', "last-modified": new Date().toUTCString() };
    if (method === "PUT") {
      const checksum = createHash("sha256").update(body).digest("base64");
      if (objectLock && headers["x-amz-checksum-sha256"] !== checksum) {
        return outgoing.writeHead(400).end("<Error><Code>InvalidRequest</Code></Error>");
      }
      await sleep(slowMs);
      objects.set(url, body);
      return outgoing.writeHead(200, found).end();
    }
    if (method === "DELETE") {
      objects.delete(url);
      return outgoing.writeHead(204).end();
    }
    if (method === "POST") return outgoing.writeHead(400).end();
    const object = objects.get(url);
    if (!object) return outgoing.writeHead(404).end();
    outgoing.writeHead(200, { ...found, "content-length": object.length }).end(object);
  });
  return { port: new URL(origin).port, objects, requests };
}
