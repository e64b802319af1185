import { didYouMean, listNames } from "../core/suggest.ts";
import type { Report, Subject } from "../report/report.ts";
import { mistake } from "./mistake.ts";
import type { SolveOptions } from "./options.ts";
import { Run } from "./run.ts";
import { solveAll } from "./solve.ts";

export interface CheckOptions extends SolveOptions {
  /** Checks only the properties of this name. */
  readonly only?: string;
}

/** Checks every property under the paths. A file that does not load is an error, and the others are still checked. */
export function check(paths: readonly string[] = [], options: CheckOptions = {}): Promise<Report> {
  const roots = paths.length > 0 ? paths : ["."];
  return new Run(options).report(async (run) => {
    const solver = await run.firstLane.solver();
    const declared = await declaredUnder(roots, run);
    const chosen = declared.filter(({ name }) => options.only === undefined || name === options.only);
    // After an error or an interrupt, the missing properties may well be in a file that was not read.
    const isComplete = run.errors.length === 0 && !options.signal?.aborted;
    if (chosen.length === 0 && isComplete) throw nothingToCheck(roots, declared, options.only);
    await solveAll(run, solver, chosen);
  });
}

async function declaredUnder(roots: readonly string[], run: Run): Promise<Subject[]> {
  const { distinctFiles, propertyFilesUnder } = await import("./discover.ts");
  const files = await run.each(roots, async (root) => propertyFilesUnder(root));
  const subjects = await run.each(distinctFiles(files.flat()), (file, lane) => run.load(lane, "declared", { file }));
  return subjects.flat();
}

function nothingToCheck(roots: readonly string[], declared: readonly Subject[], only?: string): Error {
  if (only === undefined || declared.length === 0) {
    const place = roots.map((root) => (root === "." ? "this folder" : root)).join(", ");
    return mistake(`Found no property in ${place}.`, "Write a starter property file with `pirou init FILE`.");
  }
  const names = [...new Set(declared.map(({ name }) => name))];
  return mistake(
    `No property is named \`${only}\`.`,
    didYouMean(only, names) ?? `The properties are ${listNames(names)}.`,
  );
}
