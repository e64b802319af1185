import { readFileSync } from "node:fs";
import { execa } from "execa";

export interface Finished {
  readonly seconds: number;
  readonly stdout: string;
}

/** Wall time from the start of a Node process to its end. */
export async function timeNode(args: readonly string[], cwd?: string): Promise<Finished> {
  const { durationMs, stdout } = await execa(process.execPath, args, { cwd, reject: false });
  return { seconds: durationMs / 1000, stdout };
}

export async function medianSeconds(runs: number, args: readonly string[], cwd?: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push((await timeNode(args, cwd)).seconds);
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

/**
 * The peak resident memory of a Node process plus that of its largest child, whether or not the peaks coincide.
 * Polling slows the process, so this takes a run of its own. It needs Linux.
 */
export async function peakMegabytes(args: readonly string[], cwd: string): Promise<number | undefined> {
  const subprocess = execa(process.execPath, args, { cwd, reject: false });
  let own = 0;
  let child = 0;
  const poll = setInterval(() => {
    const { pid } = subprocess;
    own = Math.max(own, peakKilobytes(`${pid}`));
    // Until it has replaced itself by the solver, a child is a copy of its parent.
    const solvers = (procFile(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).filter(
      (other) => procFile(`${other}/cmdline`) !== procFile(`${pid}/cmdline`),
    );
    child = Math.max(child, ...solvers.map(peakKilobytes));
  }, 1);
  await subprocess;
  clearInterval(poll);
  return own > 0 ? (own + child) / 1024 : undefined;
}

function peakKilobytes(pid: string): number {
  return Number(/^VmHWM:\s*(\d+)/m.exec(procFile(`${pid}/status`))?.[1] ?? 0);
}

/** Empty once the process is gone. */
function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "utf8");
  } catch {
    return "";
  }
}
