import type { Outline } from "../core/language.ts";
import type { RunOptions } from "./options.ts";
import { Run } from "./run.ts";

/** A file's entry points, types and properties. Rejects with a `DiagnosticError` if it does not load. */
export function inspect(file: string, options: RunOptions = {}): Promise<Outline> {
  return new Run(options).perform((run) => run.load(run.firstLane, "outline", { file }));
}
