/** `npm run bench -- cardano --corpus DIR`: compiled scripts from real projects, against their labels and our targets. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { describeMachine } from "../measure.ts";
import { blasterTable, ctfTable, plutusIrTable } from "./claims.ts";
import { printConformance } from "./conformance.ts";
import { minswapTable, pairsTable } from "./pairs.ts";
import { printTargets, startTable } from "./print.ts";
import type { Outcome, Row, Table } from "./row.ts";
import { commandFor, runRow, type Setup } from "./run.ts";
import { redeemersTable, validatorsTable } from "./validators.ts";

const TABLES: Readonly<Record<string, () => Table>> = {
  minswap: minswapTable,
  ctf: ctfTable,
  blaster: blasterTable,
  validators: validatorsTable,
  redeemers: redeemersTable,
  pairs: pairsTable,
  "plutus-ir": plutusIrTable,
};
/** It has no rows: its vectors run in this process. */
const CONFORMANCE = "conformance";
const TABLE_NAMES = [CONFORMANCE, ...Object.keys(TABLES)];

interface Flags {
  readonly corpus: string;
  readonly only?: readonly string[];
  readonly match?: string;
  readonly timeout?: number;
  readonly jobs: number;
  readonly commands?: true;
}

function isPresent({ script }: Row, { corpus }: Setup): boolean {
  return existsSync(join(corpus, script));
}

async function runTable(table: Table, rows: readonly Row[], setup: Setup, jobs: number): Promise<void> {
  const printer = startTable(rows);
  const outcomes: Outcome[] = [];
  // The lanes share one iterator, so each row goes to whichever is free.
  const waiting = rows.values();
  const lane = async (): Promise<void> => {
    for (const row of waiting) {
      const outcome = isPresent(row, setup) ? await runRow(row, setup) : undefined;
      if (outcome) {
        outcomes.push(outcome);
        printer.finished(outcome);
      } else printer.skipped(row);
    }
  };
  await Promise.all(Array.from({ length: jobs }, lane));
  if (outcomes.length > 0) printTargets(table.targets(outcomes), outcomes.length, table.rows.length);
  if (outcomes.some(({ status }) => status === "WRONG")) process.exitCode = 1;
}

function printCommands(rows: readonly Row[], setup: Setup): void {
  for (const row of rows) {
    console.log(isPresent(row, setup) ? `# ${row.name}\n${commandFor(row, setup)}` : `# ${row.name}: no ${row.script}`);
  }
}

async function bench({ corpus, only = TABLE_NAMES, match = "", timeout, jobs, commands }: Flags): Promise<void> {
  // npm runs its scripts from the package's folder.
  const folder = resolve(process.env.INIT_CWD ?? ".", corpus);
  if (!existsSync(folder)) throw new Error(`There is no folder ${folder}. bench/cardano/README.md gives its layout.`);
  const setup: Setup = { corpus: folder, flags: timeout ? ["--timeout", `${timeout}`] : [] };
  const conforms = only.includes(CONFORMANCE) && CONFORMANCE.includes(match.toLowerCase());
  const chosen = only
    .filter((name) => name !== CONFORMANCE)
    .map((name) => TABLES[name]())
    .map((table) => ({
      table,
      rows: table.rows.filter(({ name }) => name.toLowerCase().includes(match.toLowerCase())),
    }))
    .filter(({ rows }) => rows.length > 0);
  if (chosen.length === 0 && !conforms) throw new Error(`No row's name contains "${match}".`);
  if (commands)
    return printCommands(
      chosen.flatMap(({ rows }) => rows),
      setup,
    );

  console.log(describeMachine());
  console.log(
    `Whole-process wall time of one run, ${jobs} at a time. Memory is the peak of pirou plus that of its solver.`,
  );
  if (conforms) printConformance(folder);
  for (const { table, rows } of chosen) {
    console.log(`\n## ${table.title}\n`);
    await runTable(table, rows, setup, jobs);
  }
}

function tableNames(text: string): string[] {
  const names = text.split(",");
  if (names.every((name) => TABLE_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`The tables are ${TABLE_NAMES.join(", ")}.`);
}

function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

export function cardanoCommand(): Command {
  return new Command("cardano")
    .description("compiled scripts from real projects")
    .requiredOption("--corpus <DIR>", "the scripts, laid out as bench/cardano/README.md says")
    .option("--only <TABLES>", `some of ${TABLE_NAMES.join(",")}`, tableNames)
    .option("--match <TEXT>", "only the rows whose name contains this")
    .option("--timeout <SECONDS>", "for each property, in place of pirou's default", positiveInteger)
    .option("--jobs <N>", "rows run at once", positiveInteger, 1)
    .option("--commands", "run nothing: set up each row's folder, and print its command")
    .action(bench);
}
