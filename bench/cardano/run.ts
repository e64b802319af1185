import { copyFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import type { Report } from "../../src/report/report.ts";
import { PIROU, watchNode } from "../measure.ts";
import { judge, miss } from "./judge.ts";
import { BENCH_FOLDER } from "./lists.ts";
import type { Outcome, Row } from "./row.ts";

/** A row may take a minute, so one run gives both time and memory. Polling this seldom leaves the time alone. */
const POLL_MILLISECONDS = 25;

export interface Setup {
  readonly corpus: string;
  /** Added to every row's command. */
  readonly flags: readonly string[];
}

interface Staged {
  readonly folder: string;
  readonly args: readonly string[];
}

/** Makes a temporary folder in which the row's script sits beside its property file. */
function stage(row: Row, { corpus, flags }: Setup): Staged {
  const folder = mkdtempSync(join(tmpdir(), "pirou-bench-"));
  const source = join(corpus, row.script);
  if (row.properties === undefined) {
    copyFileSync(source, join(folder, basename(source)));
    return { folder, args: ["witness", basename(source), ...row.flags, ...flags] };
  }
  cpSync(join(BENCH_FOLDER, "properties"), folder, { recursive: true });
  const extension = [".json", ".pir"].includes(extname(source)) ? extname(source) : ".plutus";
  copyFileSync(source, join(folder, row.properties + extension));
  return { folder, args: ["check", `${row.properties}.props`, ...row.flags, ...flags] };
}

/** A shell command that runs the row by hand. Its folder is left in place. */
export function commandFor(row: Row, setup: Setup): string {
  const { folder, args } = stage(row, setup);
  const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return `(cd ${quoted(folder)} && ${["node", PIROU, ...args].map(quoted).join(" ")})`;
}

export async function runRow(row: Row, setup: Setup): Promise<Outcome> {
  const { folder, args } = stage(row, setup);
  try {
    const { stdout, ...measures } = await watchNode([PIROU, ...args, "--format", "json"], folder, POLL_MILLISECONDS);
    const { results, errors } = readReport(stdout);
    if (errors.length === 0) return { row, ...measures, results, ...judge(results, row.expected) };
    return { row, ...measures, results: [], ...miss(`error: ${errors[0].message.split("\n")[0]}`) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A process that the system killed prints nothing, which must not end the benchmark. */
function readReport(stdout: string): Pick<Report, "results" | "errors"> {
  try {
    return JSON.parse(stdout);
  } catch {
    return { results: [], errors: [{ message: "pirou printed no report.", labels: [] }] };
  }
}
