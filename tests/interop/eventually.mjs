import { setTimeout as sleep } from "node:timers/promises";

/** Asks until there is an answer, or the test's time is up. */
export async function eventually(t, ask) {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(100, undefined, { signal: t.signal });
  }
}
