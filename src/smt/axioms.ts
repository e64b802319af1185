import { type Formula, Op, type Selector } from "./formula.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";

/** What is true of the nodes of one query, beyond what the solver knows by itself. */
export class Axioms {
  /** The operations whose injectivity was assumed, between two of their applications. */
  readonly assumedInjective = new Set<Operation>();
  private readonly pool: Pool;
  private readonly applications = new Map<Operation, { application: Formula; result: Formula }[]>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** Called once for each node. */
  about(node: Formula): Formula[] {
    const { pool } = this;
    if (node.op === Op.Select) return (node.head as Selector).natural ? [pool.lessOrEqual(pool.zero, node)] : [];
    // A constant that is a known digest takes part in injectivity too.
    const application = node.op === Op.Apply ? node : pool.preimages.get(node);
    if (!application) return [];
    const operation = application.head as Operation;
    const invariant = node === application ? operation.invariant?.(pool, node) : undefined;
    return [
      ...(invariant ? [invariant] : []),
      ...(operation.injective ? this.injectivity(operation, application, node) : []),
    ];
  }

  private injectivity(operation: Operation, application: Formula, result: Formula): Formula[] {
    const { pool } = this;
    const earlier = this.applications.get(operation) ?? [];
    this.applications.set(operation, [...earlier, { application, result }]);
    const axioms = earlier
      .filter((other) => !(other.result.ground && result.ground))
      .map((other) => {
        const operands = application.operands.map((operand, index) =>
          pool.equal(operand, other.application.operands[index]),
        );
        return pool.equal(pool.equal(result, other.result), pool.all(operands));
      });
    if (axioms.length > 0 && operation.injective === "assumed") this.assumedInjective.add(operation);
    return axioms;
  }
}
