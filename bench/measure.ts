import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { findSolver, type SolverChoice } from "../src/smt/installed.ts";

/** The benchmark runs from dist/, beside the command line. */
export const PIROU = fileURLToPath(new URL("pirou.cjs", import.meta.url));

export function describeMachine(solver?: SolverChoice): string {
  return `Node ${process.version}, ${findSolver(solver).name}, ${availableParallelism()} cores.`;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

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
  return median(times);
}

export interface Watched extends Finished {
  /** The peak resident memory of the process plus that of its largest child, whether or not the peaks coincide. */
  readonly megabytes?: number;
}

/** Polling this often slows the process, so it takes a run of its own. */
export async function peakMegabytes(args: readonly string[], cwd: string): Promise<number | undefined> {
  return (await watchNode(args, cwd, 1)).megabytes;
}

/** Times a Node process and polls its memory, which needs Linux. A peak after the last poll is missed. */
export async function watchNode(args: readonly string[], cwd: string, pollMilliseconds: number): Promise<Watched> {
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
  }, pollMilliseconds);
  const { durationMs, stdout } = await subprocess;
  clearInterval(poll);
  return { seconds: durationMs / 1000, stdout, megabytes: own > 0 ? (own + child) / 1024 : undefined };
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
