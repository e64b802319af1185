import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "./scratch.ts";

/** Shell that answers the greeting, as a working solver would, and then waits for the first query. */
export const GREET = "read -r blank; read -r echo; echo pirou:end; read -r query";

/** A folder to use as PATH, whose only program is a shell script that poses as a solver. */
export function fakeSolver(script: string, name = "z3") {
  const path = scratchFolder();
  const log = join(path, "pids");
  writeFileSync(log, "");
  writeFileSync(join(path, name), `#!/bin/sh\nPATH=/usr/bin:/bin\necho $$ >> '${log}'\n${script}\n`, { mode: 0o755 });
  const pids = () => readFileSync(log, "utf8").split("\n").filter(Boolean).map(Number);
  return { path, pids };
}

export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // A container's first process may never reap an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Waits for something that another process does. Gives up after a minute. */
export async function until(condition: () => boolean) {
  for (let tries = 0; !condition(); tries++) {
    if (tries === 3000) throw new Error(`Never true: ${condition}`);
    await sleep(20);
  }
}
