import type { Formula, Sort } from "./formula.ts";
import type { Pool } from "./pool.ts";

/**
 * A total function that the solver does not know. It is left uninterpreted, which is sound for `unsat`. A model is
 * then checked against `evaluate`, and refined where it is wrong.
 */
export interface Operation {
  readonly name: string;
  readonly result: Sort;
  /** On ground operands. */
  evaluate(pool: Pool, operands: readonly Formula[]): Formula;
  /** The length of a byte-string result, where the operands determine it. */
  length?(pool: Pool, operands: readonly Formula[]): Formula;
  /** Something that is true of every application. */
  invariant?(pool: Pool, application: Formula): Formula;
  /** Whether different operands give different results, and whether that is a theorem or an assumption. */
  readonly injective?: "proved" | "assumed";
  readonly exact?: ExactMeaning;
  /** Operands like these for which the result is as claimed, such as a key and its signature. */
  repair?(pool: Pool, operands: readonly Formula[], claimed: Formula): readonly Formula[] | undefined;
}

/** A meaning that is linear once some sizes, such as lengths and offsets, are fixed. */
export interface ExactMeaning {
  sizes(pool: Pool, operands: readonly Formula[], result: Formula): readonly Formula[];
  /** What relates the result to the operands when the sizes have these values. */
  at(pool: Pool, operands: readonly Formula[], result: Formula, sizes: readonly bigint[]): Formula;
}
