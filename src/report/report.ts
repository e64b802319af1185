import type { Result, Verdict } from "../analysis/result.ts";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { TargetFlags } from "../core/language.ts";
import type { PropertyText } from "../core/property.ts";

export const REPORT_VERSION = 1;

/** Where a property came from: all that it takes to build it again. */
export type Origin = {
  /** As the user named it, relative to `directory` unless absolute. */
  readonly file: string;
  readonly directory: string;
  readonly target?: TargetFlags;
} & ({ readonly property: string } | { readonly flags: PropertyText });

/** What is known of a property before it is checked. */
export interface Subject extends Pick<Result, "name" | "kind" | "entry" | "at" | "expected"> {
  readonly origin: Origin;
}

export interface ReportedResult extends Result, Subject {
  /** The file from which `pirou replay` runs `inputs` again. */
  readonly savedTo?: string;
  /** Why that file could not be written. */
  readonly saveError?: string;
}

/** The outcome of one command. It is also the JSON output, and the content of a saved counterexample. */
export interface Report {
  readonly version: typeof REPORT_VERSION;
  readonly results: readonly ReportedResult[];
  /** The files and properties that could not be checked. */
  readonly errors: readonly Diagnostic[];
  /** Under `replay`: the saved inputs that no longer do what they did. They prove nothing, so they get no verdict. */
  readonly notReproduced?: readonly Subject[];
  /** Set when the run was stopped early. */
  readonly interrupted?: true;
}

export function reportOf(results: readonly ReportedResult[], errors: readonly Diagnostic[] = []): Report {
  return { version: REPORT_VERSION, results, errors };
}

export const EXIT = { success: 0, refuted: 1, badInput: 2, undecided: 3 } as const;

export function exitCode(report: Report, { requireProof = false } = {}): number {
  const has = (verdict: Verdict): boolean => report.results.some((result) => result.verdict === verdict);
  if (report.errors.length > 0) return EXIT.badInput;
  if (has("refuted")) return EXIT.refuted;
  const undecided = report.interrupted || has("unknown") || has("vacuous") || (requireProof && has("bounded"));
  return undecided ? EXIT.undecided : EXIT.success;
}
