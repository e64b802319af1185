export interface Costs {
  steps: number;
  merges: number;
  nodes: number;
}

/** Charges each function for the steps, merges and formula nodes spent in its own code. */
export class Profiler {
  readonly byFunction = new Map<string, Costs>();
  private current: string | undefined;
  private last: Costs = { steps: 0, merges: 0, nodes: 0 };

  /** `totals` reads one evaluator's running counts. */
  measure<T>(name: string, totals: () => Costs, compute: () => T): T {
    const caller = this.current;
    this.switchTo(name, totals());
    try {
      return compute();
    } finally {
      this.switchTo(caller, totals());
    }
  }

  private switchTo(name: string | undefined, now: Costs): void {
    if (this.current !== undefined) {
      const costs = this.byFunction.get(this.current) ?? { steps: 0, merges: 0, nodes: 0 };
      costs.steps += now.steps - this.last.steps;
      costs.merges += now.merges - this.last.merges;
      costs.nodes += now.nodes - this.last.nodes;
      this.byFunction.set(this.current, costs);
    }
    this.current = name;
    this.last = now;
  }
}
