import { type Activation, find, type Recursive } from "./recursion.ts";
import { Anything } from "./unknown.ts";
import { Constructed, Unknown, type Value } from "./value.ts";

/**
 * Picks the calls that are not evaluated, but stand for anything at all. A function is summarised once its own code
 * has cost too much, as one that merges sorted lists soon does. What does not depend on its result still holds, and
 * at any size of its arguments.
 */
export class Summaries {
  /** Whether any call has been summarised, so that the evaluation only over-approximates the program. */
  used = false;
  private readonly threshold: number;
  private readonly costs = new Map<Recursive, number>();
  private current: Recursive | undefined;
  private lastTotal = 0;

  constructor(threshold: number) {
    this.threshold = threshold;
  }

  /** Charges the work since the last switch to the function that was running. Returns that function. */
  switchTo(next: Recursive | undefined, total: number): Recursive | undefined {
    const { current } = this;
    if (current) this.costs.set(current, (this.costs.get(current) ?? 0) + total - this.lastTotal);
    this.current = next;
    this.lastTotal = total;
    return current;
  }

  /** A loop over the result of a summarised call would learn nothing, so it is summarised too. */
  applies(callee: Recursive, open: Activation | undefined, values: readonly Value[]): boolean {
    // The library's own functions carry the ledger's rules and the property, so only compiled code is summarised.
    if (!callee.compiled) return false;
    const costly = (this.costs.get(callee) ?? 0) > this.threshold;
    this.used ||= costly;
    return costly || (this.used && values.some(isUnknown) && find(open, callee) !== undefined);
  }
}

/** Also where it is only wrapped, as untyped code wraps a list. */
function isUnknown(value: Value): boolean {
  return (
    value instanceof Unknown ||
    (value instanceof Constructed && value.fields.length === 1 && value.fields[0] instanceof Anything)
  );
}
