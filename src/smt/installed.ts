import { createRequire } from "node:module";
import which from "which";
import { DiagnosticError } from "../core/diagnostic.ts";
import type { SolverDialect } from "./channel.ts";

export type SolverChoice = SolverDialect | "bundled";

/** How to run one solver so that it reads SMT-LIB on standard input and answers each command as it arrives. */
export interface SolverCommand {
  readonly dialect: SolverDialect;
  readonly name: string;
  readonly file: string;
  readonly args: readonly string[];
}

const ARGUMENTS: Readonly<Record<SolverDialect, readonly string[]>> = {
  z3: ["-in", "-smt2"],
  cvc5: ["--lang=smt2", "--incremental"],
};

/** With no choice: z3 on PATH, else cvc5, else the bundled z3. */
export function findSolver(choice?: SolverChoice): SolverCommand {
  if (choice === undefined) return onPath("z3") ?? onPath("cvc5") ?? bundled();
  const command = choice === "bundled" ? bundled() : onPath(choice);
  if (command) return command;
  throw new DiagnosticError({
    message: `The solver ${choice} is not on PATH.`,
    labels: [],
    help: `Install ${choice}, or use \`--solver bundled\`, which needs no installation.`,
  });
}

function onPath(dialect: SolverDialect): SolverCommand | undefined {
  const file = which.sync(dialect, { nothrow: true });
  return file === null ? undefined : { dialect, name: dialect, file, args: ARGUMENTS[dialect] };
}

function bundled(): SolverCommand {
  const script = createRequire(import.meta.url).resolve("#bundled-z3");
  return { dialect: "z3", name: "the bundled z3", file: process.execPath, args: [script] };
}
