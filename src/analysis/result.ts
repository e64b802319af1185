import type { PropertyKind } from "../core/property.ts";
import type { Excerpt } from "../core/source.ts";

export type Verdict = "refuted" | "proved" | "bounded" | "found" | "vacuous" | "unknown";

/** The limits behind an answer, by what they limit, such as `length of tx.inputs` or `recursion of even`. */
export type Bounds = Readonly<Record<string, number>>;

/** Each input by name, as Pir text that parses back. */
export type Inputs = Readonly<Record<string, string>>;

/** How a replayed input breaks its property. */
export interface Violation {
  readonly kind: "clause-false" | "clause-fails" | "entry-fails" | "other-result";
  readonly clause?: Excerpt;
  /** Where and why evaluation failed. */
  readonly failure?: { readonly message: string; readonly at?: Excerpt };
  /** The values of the clause's parts. */
  readonly parts: readonly { readonly at: Excerpt; readonly value: string }[];
}

/** Something that the result forces on the inputs. */
export interface Fact {
  readonly text: string;
  readonly verdict: "proved" | "bounded";
  readonly bounds: Bounds;
}

export interface Profile {
  readonly functions: readonly {
    readonly name: string;
    readonly steps: number;
    readonly merges: number;
    readonly nodes: number;
  }[];
  readonly queries: readonly {
    readonly purpose: string;
    readonly bounds: Bounds;
    readonly nodes: number;
    readonly answer: string;
    readonly seconds: number;
  }[];
  readonly evaluationSeconds: number;
}

export interface Row {
  readonly cells: readonly string[];
  /** Further lines of the last cell. */
  readonly more: readonly string[];
}

export interface ShortName {
  readonly name: string;
  readonly hex: string;
  /** False where any other bytes, in the same order, would do as well. */
  readonly matters: boolean;
}

export interface ScriptRun {
  readonly script: string;
  readonly purpose: string;
  readonly accepted: boolean;
  readonly cpu: number;
  readonly memory: number;
  readonly traces: readonly string[];
}

/** A transaction laid out for reading. Any of its text may come from a stranger. */
export interface TransactionView {
  /** The inputs that it is shown in place of. */
  readonly replaces: readonly string[];
  readonly sections: readonly { readonly title: string; readonly rows: readonly Row[] }[];
  readonly runs: readonly ScriptRun[];
  readonly names: readonly ShortName[];
}

/** The one model that every report renders. Plain data, so it crosses workers and is saved as JSON. */
export interface Result {
  readonly name: string;
  readonly kind: PropertyKind;
  readonly entry: string;
  readonly verdict: Verdict;
  /** Where the property is declared. */
  readonly at?: Excerpt;
  /** The result that the property names, as the user wrote it. */
  readonly expected?: string;
  /** The counterexample or witness; empty under any other verdict. */
  readonly inputs: Inputs;
  /** The same, laid out for reading, without the parts that no code read. */
  readonly display?: Inputs;
  /** The transaction in `inputs`, or in `candidate`. */
  readonly transaction?: TransactionView;
  /** Bounds within which `inputs` lie. A fix that holds only within smaller ones has not been tested. */
  readonly needed?: Bounds;
  /** What the entry returns on `inputs`. */
  readonly returns?: string;
  readonly violation?: Violation;
  /** Under `proved` and `bounded`: a replayed input that meets the assumption. Absent if none was confirmed. */
  readonly example?: Inputs;
  /** Under `unknown`: an input from the solver that did not replay. */
  readonly candidate?: Inputs;
  /** What the result forces, where `necessity` was asked with no property. The verdict is then `found`. */
  readonly facts?: readonly Fact[];
  /** Under `bounded` and `vacuous`: the limits that the solver finished. A `vacuous` with none is proved. */
  readonly bounds: Bounds;
  readonly assumptions: readonly string[];
  /** What the verdict does not cover, though a reader might think so. */
  readonly notes?: readonly string[];
  /** Under `unknown`: why, and what to try. */
  readonly reason?: string;
  readonly advice?: string;
  readonly seconds: number;
  readonly profile?: Profile;
}
