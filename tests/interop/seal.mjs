// Certificates and a timestamp authority from OpenSSL, and what other tools say of a sealed PDF.
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";

import { run } from "./areaway.mjs";

const openssl = (cwd, words) => run("openssl", words.split(" "), { cwd });

/** Has the root in `cwd` issue NAME.pem for NAME.key. */
function issue(cwd, name, extension) {
  const subject = `-key ${name}.key -subj /CN=${name} -out ${name}.pem`;
  const extensions = `-addext basicConstraints=CA:FALSE -addext ${extension}`;
  return openssl(cwd, `req -x509 -days 2 -CA root.pem -CAkey root.key ${subject} ${extensions}`);
}

/** Makes a root and a chain in `cwd`, with a PKCS#1 or SEC1 key. Gives the `[seal]` section. */
export async function company(cwd, kind) {
  const root = "-subj /CN=root -addext keyUsage=keyCertSign -keyout root.key -out root.pem";
  await openssl(cwd, `req -x509 -days 2 -newkey rsa:2048 -nodes ${root}`);
  const keys = {
    rsa: "genrsa -traditional -out Acme.key 2048",
    ecdsa: "ecparam -genkey -name secp384r1 -out Acme.key",
  };
  await openssl(cwd, keys[kind]);
  await issue(cwd, "Acme", "keyUsage=digitalSignature,nonRepudiation");
  const chain = await Promise.all(["root.pem", "Acme.pem"].map((it) => readFile(join(cwd, it))));
  await writeFile(join(cwd, "chain.pem"), Buffer.concat(chain));
  return `[seal]\ncertificate = "${cwd}/chain.pem"\nkey = "${cwd}/Acme.key"\n`;
}

/** Serves timestamps under the root in `cwd` until the test ends. Gives the URL. */
export async function authority(t, cwd) {
  await openssl(cwd, "genrsa -out tsa.key 2048");
  await issue(cwd, "tsa", "extendedKeyUsage=critical,timeStamping");
  const settings = [
    "[tsa]",
    "default_tsa = own",
    "[own]",
    "serial = serial",
    "signer_cert = tsa.pem",
    "signer_key = tsa.key",
    "signer_digest = sha256",
    "default_policy = 1.2.3.4",
    "digests = sha256",
    "ess_cert_id_alg = sha256",
  ];
  await writeFile(join(cwd, "tsa.cnf"), `${settings.join("\n")}\n`);
  const server = createServer(async (request, response) => {
    await writeFile(join(cwd, "query"), await buffer(request));
    await openssl(cwd, "ts -reply -config tsa.cnf -queryfile query -out reply");
    response.setHeader("Content-Type", "application/timestamp-reply");
    response.end(await readFile(join(cwd, "reply")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** What each tool prints. Both exit with an error when they object. */
export async function verdicts(cwd, pdf) {
  const printed = async (program, words) => (await run(program, words).catch((it) => it)).stdout;
  const pyhanko = join(dirname(process.env.AREAWAY_PYTHON), "pyhanko");
  const trust = ["--trust", join(cwd, "root.pem"), "--trust-replace"];
  return {
    pdfsig: await printed("pdfsig", ["-nocert", pdf]),
    pyhanko: await printed(pyhanko, ["sign", "validate", ...trust, pdf]),
  };
}

/** Stamps text on the first page by an incremental update, which leaves the sealed bytes alone. */
export function edit(pdf, edited) {
  return run(process.env.AREAWAY_PYTHON, ["edit_pdf.py", pdf, edited]);
}
