import type { TargetFlags } from "../core/language.ts";
import type { ReportedResult } from "../report/report.ts";
import type { SolverChoice } from "../smt/installed.ts";
import { mistake } from "./mistake.ts";

/** What every call takes, since every call loads files and runs them in a worker. */
export interface RunOptions extends TargetFlags {
  /** Seconds for each property. */
  readonly timeout?: number;
  /** Megabytes of heap for each worker. */
  readonly memory?: number;
  /** Stops the run. Finished results are kept, and the others are `unknown`. */
  readonly signal?: AbortSignal;
}

export interface ReportOptions extends RunOptions {
  /** How many properties are checked at once. */
  readonly jobs?: number;
  /** Called with each result, in the order of the report, as soon as it and those before it are known. */
  readonly onResult?: (result: ReportedResult) => void;
}

export interface SolveOptions extends ReportOptions {
  readonly solver?: SolverChoice;
  /** How far any symbolic list or recursion is deepened. When given, it is explored in full. */
  readonly bound?: number;
  readonly profile?: boolean;
  /** A folder for a copy of each solver query. */
  readonly dumpSmt?: string;
  /** A folder for counterexamples and witnesses. With none, nothing is saved. */
  readonly saveTo?: string;
}

export const DEFAULTS = { timeout: 60, memory: 2048, jobs: 1 } as const;

/** Where the command line saves counterexamples, under the working directory. */
export const SAVE_FOLDER = ".pirou";

export const SOLVER_CHOICES: readonly SolverChoice[] = ["z3", "cvc5", "bundled"];

/** A week: well inside what a timer can wait. */
const LONGEST_TIMEOUT = 604_800;
/** A worker with less cannot load a language. */
const LEAST_MEMORY = 32;

export function checkOptions({ timeout, memory, jobs, bound, solver }: SolveOptions): void {
  if (timeout !== undefined && !(timeout > 0 && timeout <= LONGEST_TIMEOUT)) {
    throw mistake(`--timeout needs a number of seconds above 0 and at most ${LONGEST_TIMEOUT}, such as 60 or 0.5.`);
  }
  checkWholeNumber("--memory", memory, LEAST_MEMORY);
  checkWholeNumber("--jobs", jobs, 1);
  checkWholeNumber("--bound", bound, 1);
  if (solver !== undefined && !SOLVER_CHOICES.includes(solver)) {
    throw mistake(`There is no solver named \`${solver}\`.`, `Choose one of ${SOLVER_CHOICES.join(", ")}.`);
  }
}

/** Nothing where none is given, so that a saved result names only the flags that it depends on. */
export function targetFlags({ purpose, protocol, plutus, parameters }: RunOptions): TargetFlags | undefined {
  const flags = { purpose, protocol, plutus, parameters };
  return Object.values(flags).some((value) => value !== undefined) ? flags : undefined;
}

function checkWholeNumber(flag: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return;
  throw mistake(`${flag} needs a whole number, ${least} or more.`);
}
