import { type Formula, Op } from "./formula.ts";
import { Model } from "./model.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";

/** A model that changes one step at a time while a goal stays true. Only what a step affects is evaluated again. */
export class Trial extends Model {
  /** How many nodes have been evaluated, in all. */
  work = 0;
  /** After a step that was not kept: each digest that it would have changed, and to what, in hex. */
  movedDigests: ReadonlyMap<string, string> = new Map();
  private readonly goal: Formula;
  private readonly start: Model;
  private readonly readers = new Map<Formula, Set<Formula>>();
  private computed: Formula[] = [];

  /** A variable that no step assigns keeps its value in `start`. */
  constructor(pool: Pool, goal: Formula, start: Model) {
    super(pool, []);
    this.goal = goal;
    this.start = start;
  }

  /** Keeps the new values of these variables if the goal holds with them, and says whether it does. */
  attempt(assigned: ReadonlyMap<Formula, Formula>): boolean {
    const { values } = this;
    // A step that is not kept leaves nothing evaluated, so the start is evaluated first.
    if (values.size === 0) this.holds(this.goal);
    const stale = new Map<Formula, Formula | undefined>();
    for (const [variable, value] of assigned)
      if (values.get(variable) !== value) stale.set(variable, values.get(variable));
    for (const node of stale.keys()) {
      for (const reader of this.readers.get(node) ?? [])
        if (values.has(reader) && !stale.has(reader)) stale.set(reader, values.get(reader));
    }
    for (const node of stale.keys()) this.put(node, assigned.get(node));
    this.computed = [];
    const holds = this.holds(this.goal);
    this.work += stale.size + this.computed.length;
    if (holds) return true;
    this.movedDigests = new Map(
      [...stale].flatMap(([node, before]) => {
        const after = before && isDigest(node) ? this.evaluate(node) : before;
        return after === before ? [] : [[before?.value as string, after?.value as string] as const];
      }),
    );
    for (const node of this.computed) values.delete(node);
    for (const [node, value] of stale) this.put(node, value);
    return false;
  }

  protected override compute(formula: Formula): Formula {
    this.computed.push(formula);
    for (const operand of formula.operands)
      this.readers.set(operand, (this.readers.get(operand) ?? new Set()).add(formula));
    return formula.op === Op.Variable ? this.start.evaluate(formula) : super.compute(formula);
  }

  private put(node: Formula, value: Formula | undefined): void {
    if (value) this.values.set(node, value);
    else this.values.delete(node);
  }
}

function isDigest({ op, sort, head }: Formula): boolean {
  return op === Op.Apply && sort === "Bytes" && (head as Operation).injective === "assumed";
}
