import type { Span } from "./source.ts";
import type { Binder, Term } from "./term.ts";

export type PropertyKind = "necessity" | "sufficiency" | "witness";

export interface Clause {
  /** A `Bool` over the property's inputs and its result. */
  readonly term: Term;
  readonly span: Span;
  /** Subexpressions whose values explain a violation, such as the sides of a comparison. Same scope as `term`. */
  readonly parts: readonly { readonly term: Term; readonly span: Span }[];
}

/**
 * - necessity: if the entry gives the expected result and the premises hold, so do the conclusions.
 * - sufficiency: if the premises hold, the entry gives the expected result and the conclusions hold.
 * - witness: some input gives the expected result and meets the premises.
 */
export interface Property {
  readonly name: string;
  readonly kind: PropertyKind;
  readonly span?: Span;
  /** The entry point's name. */
  readonly entry: string;
  readonly inputs: readonly Binder[];
  /** The entry point applied to the inputs. */
  readonly call: Term;
  /** What the clauses call the value of `call`. */
  readonly result: Binder;
  /** The `result` clause, as a term over the inputs. Absent where another clause speaks of the result instead. */
  readonly expected?: { readonly term: Term; readonly text: string };
  /** The `when` or `assume` clauses, in order. */
  readonly premises: readonly Clause[];
  /** The `requires` or `ensures` clauses, in order. */
  readonly conclusions: readonly Clause[];
  /** What the verdict is relative to, such as the type at which a polymorphic entry was taken. */
  readonly assumptions: readonly string[];
}

/** A property given by command-line flags: each field is the user's text. */
export interface PropertyText {
  readonly kind: PropertyKind;
  readonly entry?: string;
  readonly result?: string;
  /** `--when` or `--assume`. */
  readonly premise?: string;
  /** `--requires` or `--ensures`. */
  readonly conclusion?: string;
}
