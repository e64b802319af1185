import type { Verdict } from "../src/analysis/result.ts";

/** One run of the command line, and the verdicts that are right for it. */
export interface Case {
  readonly name: string;
  /** Written to the folder that pirou runs in. */
  readonly files: Readonly<Record<string, string>>;
  readonly args: readonly string[];
  /** `loads` is for a command that gives no verdict. */
  readonly right: readonly (Verdict | "loads")[];
  /** The peer's published whole-process time. `isLowerBound` marks a run that it did not finish. */
  readonly peer?: { readonly seconds: number; readonly isLowerBound?: true };
}

export interface Suite {
  /** The tool that the times are compared with, and what `node -e 0` took on the machine that timed it. */
  readonly peer: { readonly name: string; readonly nodeSeconds: number };
  readonly timed: readonly Case[];
  /** Run once, for the verdict alone. */
  readonly checked: readonly Case[];
  /** What was left out, and why. */
  readonly skipped?: string;
}
