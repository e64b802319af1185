import { type Formula, Op } from "./formula.ts";
import type { Pool } from "./pool.ts";

/** What the solver took an uninterpreted application to be, as ground terms. */
export interface Claim {
  readonly application: Formula;
  readonly operands: readonly Formula[];
  readonly result: Formula;
}

/** Ground values for variables. One that the query did not mention has the simplest value of its sort. */
export class Model {
  readonly claims: readonly Claim[];
  /** Byte strings that could not be given contents in the solver's order, each with its length. */
  readonly cramped: readonly (readonly [Formula, number])[];
  private readonly pool: Pool;
  protected readonly values: Map<Formula, Formula>;

  constructor(
    pool: Pool,
    values: Iterable<readonly [Formula, Formula]>,
    claims: readonly Claim[] = [],
    cramped: Model["cramped"] = [],
  ) {
    this.pool = pool;
    this.values = new Map(values);
    this.claims = claims;
    this.cramped = cramped;
  }

  holds(formula: Formula): boolean {
    return this.evaluate(formula) === this.pool.true;
  }

  /** The ground term that a formula folds to. Operations have their real meaning here, whatever the solver claimed. */
  evaluate(formula: Formula): Formula {
    if (formula.ground) return formula;
    let value = this.values.get(formula);
    if (!value) {
      value = this.compute(formula);
      this.values.set(formula, value);
    }
    return value;
  }

  protected compute(formula: Formula): Formula {
    const { pool } = this;
    const { op, operands, head } = formula;
    if (op === Op.Variable)
      return typeof head === "number" ? pool.constant("Bytes", "00".repeat(head)) : pool.simplest(formula.sort);
    if (op === Op.Ite) return this.evaluate(operands[this.holds(operands[0]) ? 1 : 2]);
    if (op === Op.And) return pool.bool(this.holds(operands[0]) && this.holds(operands[1]));
    return pool.rebuild(
      formula,
      operands.map((operand) => this.evaluate(operand)),
    );
  }
}
