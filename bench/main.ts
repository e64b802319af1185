/** `npm run bench -- [SUITE] [options]`: runs the built command line as a user would, and checks every verdict. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command, Option } from "commander";
import { SOLVER_CHOICES } from "../src/api/options.ts";
import { alignedTable, type Table } from "../src/report/layout.ts";
import type { Report } from "../src/report/report.ts";
import type { SolverChoice } from "../src/smt/installed.ts";
import { cardanoCommand } from "./cardano/command.ts";
import type { Case, Suite } from "./case.ts";
import { describeMachine, medianSeconds, PIROU, peakMegabytes, timeNode } from "./measure.ts";
import { pirSuite } from "./pir-suite.ts";

interface Flags {
  readonly pirouette?: string;
  readonly solver?: SolverChoice;
  readonly runs: number;
}

const SUITES: Readonly<Record<string, (flags: Flags) => Suite>> = { pir: pirSuite };

const START_UP_RUNS = 21;

/** Runs the case once for its verdict, which also warms the file cache, and then hands it to `measure`. */
async function runCase<T>(
  { name, files, args, right }: Case,
  { solver }: Flags,
  measure: (verdict: string, command: readonly string[], folder: string) => Promise<T>,
): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "pirou-bench-"));
  try {
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    const command = [PIROU, ...args, ...(solver && !right.includes("loads") ? ["--solver", solver] : [])];
    const { stdout } = await timeNode([...command, "--format", "json"], folder);
    const { results, errors }: Partial<Report> = JSON.parse(stdout);
    const verdict = errors?.length ? "error" : (results?.[0].verdict ?? "loads");
    if (right.some((allowed) => allowed === verdict)) return await measure(verdict, command, folder);
    console.error(`WRONG: ${name} should be ${right.join(" or ")}, not ${verdict}. ${errors?.[0]?.message ?? ""}`);
    process.exitCode = 1;
    return await measure(`WRONG: ${verdict}`, command, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function timedRow(problem: Case, flags: Flags): Promise<Table[number]> {
  return runCase(problem, flags, async (verdict, command, folder) => {
    const seconds = await medianSeconds(flags.runs, command, folder);
    const megabytes = await peakMegabytes(command, folder);
    const { name, peer } = problem;
    const over = peer?.isLowerBound ? "over " : "";
    const comparison = peer ? [`${over}${peer.seconds}`, `${over}${(peer.seconds / seconds).toFixed(1)}`] : ["", ""];
    return [name, verdict, seconds.toFixed(3), megabytes ? Math.round(megabytes) : "", ...comparison];
  });
}

async function bench(name: string, flags: Flags): Promise<void> {
  const { peer, timed, checked, skipped } = SUITES[name](flags);
  const node = await medianSeconds(START_UP_RUNS, ["-e", "0"]);
  const version = await medianSeconds(START_UP_RUNS, [PIROU, "--version"]);
  console.log(describeMachine(flags.solver));
  console.log(`node -e 0: ${node.toFixed(3)} s here, ${peer.nodeSeconds} s on the machine that timed ${peer.name}.`);
  console.log(`pirou --version: ${version.toFixed(3)} s, ${(version / node).toFixed(2)} times node -e 0.`);
  console.log(
    `Whole-process wall time, median of ${flags.runs}. Memory is the peak of pirou plus that of its solver.\n`,
  );

  const rows: Table[number][] = [["problem", "verdict", "seconds", "MB", `${peer.name}, s`, "times faster"]];
  for (const problem of timed) rows.push(await timedRow(problem, flags));
  console.log(alignedTable(rows));

  const verdicts: Table[number][] = [];
  for (const problem of checked)
    verdicts.push(await runCase(problem, flags, async (verdict) => [problem.name, verdict]));
  if (verdicts.length > 0) console.log(`\n${alignedTable([["case", "verdict"], ...verdicts])}`);
  if (skipped) console.log(`\n${skipped}`);
  console.log(
    `\n${process.exitCode ? "Some verdicts are WRONG." : `All ${timed.length + checked.length} cases are right.`}`,
  );
}

const program = new Command("npm run bench --")
  .addArgument(new Argument("[SUITE]").choices(Object.keys(SUITES)).default("pir"))
  .option("--pirouette <DIR>", "a checkout of tweag/pirouette at 1325a120, for its own programs")
  .addOption(new Option("--solver <NAME>").choices(SOLVER_CHOICES))
  .option("--runs <N>", "timed runs of each problem", (text) => Math.max(1, Number.parseInt(text, 10) || 1), 5)
  .addCommand(cardanoCommand())
  .enablePositionalOptions()
  .action(bench);
await program.parseAsync().catch((error: Error) => program.error(`error: ${error.message}`));
