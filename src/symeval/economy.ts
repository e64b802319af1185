import { type Activation, find, type Recursive } from "./recursion.ts";
import { Anything } from "./unknown.ts";
import { Closure, Constructed, Unknown, type Value } from "./value.ts";

/**
 * What is done about a compiled function once its own code has cost too much, as one that merges sorted lists soon
 * does. To `summarise` it is to let each call stand for anything at all: what does not depend on its result still
 * holds, at any size of its arguments. To `tighten` it is to count each of its nested calls against its bound, even
 * those that work down a finite list: the evaluation stays exact, within a narrower bound.
 */
export interface Thrift {
  readonly remedy: "summarise" | "tighten";
  readonly above: number;
  /** The functions that earlier evaluations found costly, which are tightened from their first call. It is added to. */
  readonly known: Set<Recursive>;
}

/** Keeps the account of each function's work, and applies the remedy. */
export class Economy {
  /** Whether any call has been summarised, so that the evaluation only over-approximates the program. */
  summarised = false;
  tightened = false;
  private readonly thrift: Thrift;
  private readonly costs = new Map<Recursive, number>();
  private current: Recursive | undefined;
  private lastTotal = 0;

  constructor(thrift: Thrift) {
    this.thrift = thrift;
  }

  /** Notes a call. A function has an account from when it is first seen to recurse; until then its caller pays. */
  enter(callee: Recursive, open: Activation | undefined, total: number): Recursive | undefined {
    const caller = this.current;
    if (callee.compiled && !this.costs.has(callee) && find(open, callee)) this.costs.set(callee, 0);
    if (this.costs.has(callee)) this.returnTo(callee, total);
    return caller;
  }

  /** Charges the work since the last switch to the function that was running. */
  returnTo(next: Recursive | undefined, total: number): void {
    const { current } = this;
    if (current) this.costs.set(current, (this.costs.get(current) as number) + total - this.lastTotal);
    this.current = next;
    this.lastTotal = total;
  }

  tightens(callee: Recursive): boolean {
    const tight = this.thrift.remedy === "tighten" && (this.thrift.known.has(callee) || this.isCostly(callee));
    this.tightened ||= tight;
    return tight;
  }

  /** A loop over the result of a summarised call would learn nothing, so it is summarised too. */
  summarises(callee: Recursive, open: Activation | undefined, values: readonly Value[]): boolean {
    if (this.thrift.remedy !== "summarise" || !callee.compiled) return false;
    // A delayed argument is often all the rest of the program, which must not be lost.
    const costly = this.isCostly(callee) && !values.slice(0, callee.arity).some(isDelay);
    this.summarised ||= costly;
    return costly || (this.summarised && values.some(isUnknown) && find(open, callee) !== undefined);
  }

  private isCostly(callee: Recursive): boolean {
    const costly = (this.costs.get(callee) ?? 0) > this.thrift.above;
    if (costly) this.thrift.known.add(callee);
    return costly;
  }
}

function isDelay(value: Value): boolean {
  return value instanceof Closure && value.code.arity === 0;
}

/** Also where it is only wrapped, as untyped code wraps a list. */
function isUnknown(value: Value): boolean {
  return (
    value instanceof Unknown ||
    (value instanceof Constructed && value.fields.length === 1 && value.fields[0] instanceof Anything)
  );
}
