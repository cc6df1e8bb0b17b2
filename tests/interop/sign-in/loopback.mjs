// Servers that a test runs on loopback.
import { once } from "node:events";
import { createServer, request } from "node:http";

/** Listens at once and answers later, since a provider and its server each need the other's URL. */
export async function listen(test) {
  let answerWith;
  const handler = new Promise((resolve) => (answerWith = resolve));
  const server = createServer(async (...exchange) => (await handler)(...exchange));
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, answerWith };
}

/** A handler that passes everything on to `address`, as a tunnel does. */
export function proxyTo(address) {
  return (incoming, outgoing) => {
    const options = { method: incoming.method, path: incoming.url, headers: incoming.rawHeaders };
    const forwarded = request(`http://${address}`, options, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.rawHeaders));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  };
}

/** Where an app waits for the browser to come back. */
export async function callback(test) {
  const { origin, answerWith } = await listen(test);
  answerWith((_, outgoing) => outgoing.end("Signed in."));
  return `${origin}/callback`;
}

/** For a program that cannot pick its own. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}
