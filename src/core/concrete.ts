import type { Literal } from "./term.ts";
import type { Constructor } from "./type.ts";

/** A fully evaluated value: what a counterexample is made of, and what a language prints. */
export type Concrete =
  | { readonly kind: "literal"; readonly value: Literal }
  | { readonly kind: "construct"; readonly variant: Constructor; readonly fields: readonly Concrete[] }
  /** A function: the first row whose argument is equal decides. Rows of a curried function hold tables. */
  | { readonly kind: "table"; readonly rows: readonly TableRow[]; readonly otherwise: Concrete }
  /** A part that is left out for display: never read, too large, failing, or a closure. Never an input. */
  | { readonly kind: "omitted" };

export interface TableRow {
  readonly argument: Concrete;
  readonly result: Concrete;
}
