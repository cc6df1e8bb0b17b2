// A TCP relay on loopback, between the server and something that it depends on.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/**
 * Passes everything on to `port` until the test ends, or until:
 *   cut()         breaks every connection, old and new
 *   silence()     leaves every connection open and passes nothing, not even its end
 *   mend()        lets new connections work again; silenced ones stay silent
 *   leadTo(port)  sends new connections somewhere else
 *   watch(look)   shows `look(bytes, link)` what the server sends, before it is passed on
 */
export async function relay(test, port) {
  const links = new Set();
  let [fault, look] = [];
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    const link = {
      cut: () => [near, far].forEach((socket) => socket.destroy()),
      silence: () => void (link.silent = true),
      /** A commit still arrives, but the connection breaks in place of its answer. */
      loseAnswer: () => {
        far.removeAllListeners("data").on("data", (bytes) => bytes.includes("COMMIT") && link.cut());
      },
      delayAnswer: (ms) => far.pause() && setTimeout(() => far.resume(), ms),
    };
    links.add(link);
    near.on("data", (bytes) => look?.(bytes, link));
    for (const [from, to] of [[near, far], [far, near]]) {
      from.on("data", (bytes) => link.silent || to.write(bytes));
      from.on("error", () => {}).on("close", () => link.silent || to.end());
    }
    if (fault) link[fault]();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const begin = (kind) => {
    fault = kind;
    links.forEach((link) => link[kind]());
  };
  test.after(() => server.close() && begin("cut"));
  return {
    port: server.address().port,
    cut: () => begin("cut"),
    silence: () => begin("silence"),
    mend: () => void (fault = undefined),
    leadTo: (other) => void (port = other),
    watch: (watcher) => void (look = watcher),
  };
}
