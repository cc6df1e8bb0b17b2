// Runs `areaway demo`, and signs its people in.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { run, start } from "./areaway.mjs";
import { signIn } from "./sign-in/person.mjs";

/**
 * Starts it until the test ends. Gives its `origin`, its `data` directory, `enter(page, email)`,
 * which opens /inbox, and `command(...)` for operator commands.
 */
export async function demo(t) {
  const cwd = await mkdtemp(join(tmpdir(), "areaway-"));
  const env = {
    PATH: process.env.PATH,
    AREAWAY_LISTEN: "127.0.0.1:0",
    AREAWAY_BRANDING__NAME: "Acme",
    AREAWAY_BRANDING__HELP: "it@acme.example",
  };
  const { process: server, serving, exited } = start(["demo"], { cwd, env });
  t.after(async () => {
    server.kill();
    await exited;
    await rm(cwd, { recursive: true });
  });
  const passwords = printedPasswords(server.stdout);
  const { origin } = new URL((await serving).url);

  const enter = async (page, email) => {
    await page.goto(`${origin}/inbox`);
    await signIn(page, (await passwords).get(email), email);
    await page.getByRole("heading", { name: "Inbox" }).waitFor();
  };
  const data = join(cwd, ".areaway-demo");
  const command = async (...words) => {
    const printed = await run(process.env.AREAWAY_BIN, [...words, "--data-dir", data], { cwd, env });
    return printed.stdout.trim();
  };
  return { origin, data, enter, command };
}

async function printedPasswords(greeting) {
  const passwords = new Map();
  for await (const line of createInterface(greeting)) {
    const [email, password] = line.trim().split(/ +/);
    if (email.includes("@")) passwords.set(email, password);
    if (line.startsWith("Ctrl-C")) break;
  }
  return passwords;
}

/** Follows the first link whose text has `name` in it, and waits for the document's pictures. */
export async function follow(page, name) {
  const link = page.getByRole("link", { name }).first();
  const address = new URL(await link.getAttribute("href"), page.url());
  await link.click();
  await page.waitForURL(String(address));
  for (const sheet of await page.locator(".sheet img").all()) {
    await sheet.scrollIntoViewIfNeeded();
    await sheet.evaluate((image) => image.decode());
  }
  await page.evaluate(() => globalThis.scrollTo(0, 0));
}
