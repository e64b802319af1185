import type { Result } from "../../src/analysis/result.ts";

export type Expectation = "refuted" | "holds" | "found";

/** One run of the command line on one script. */
export interface Row {
  readonly name: string;
  /** Relative to the corpus. */
  readonly script: string;
  /** The property file under properties/, without its extension. With none, the row asks for a witness. */
  readonly properties?: string;
  readonly flags: readonly string[];
  /** One for each result, in order. */
  readonly expected: readonly Expectation[];
}

/** A `miss` is no answer, or one that does not count. `WRONG` contradicts the label. */
export type Status = "ok" | "miss" | "WRONG";

export interface Outcome {
  readonly row: Row;
  readonly seconds: number;
  readonly megabytes?: number;
  /** Empty after an error. */
  readonly results: readonly Result[];
  readonly status: Status;
  /** The verdicts, with why any does not count. */
  readonly remark: string;
}

export interface Target {
  readonly wanted: string;
  readonly measured: string;
  readonly isMet: boolean;
}

export interface Table {
  readonly title: string;
  readonly rows: readonly Row[];
  /** A row that did not run has no outcome, and counts against a target. There is at least one outcome. */
  readonly targets: (outcomes: readonly Outcome[]) => Target[];
}
