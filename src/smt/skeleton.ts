import { type DatatypeSort, type Formula, Op, type Selector, type SortConstructor } from "./formula.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";

// The skeleton of a formula keeps its Boolean structure and its linear arithmetic, and has a new variable for each
// other term. Solvers search it twenty times faster. It has every model of the formula, so `unsat` stands.

/** How many parts are copied to the other side of an equality. If a value may equal its own part, there is no end. */
const MOST_CONGRUENCES = 1000;
const MOST_APPLICATIONS_PAIRED = 24;

export function isNonlinear({ op, operands }: Formula): boolean {
  return (op === Op.Multiply || op === Op.Divide || op === Op.Modulo) && operands[1].op !== Op.Constant;
}

/** Whether the skeleton has a variable in its place. */
export function isAbstracted(node: Formula): boolean {
  const { op, operands } = node;
  return (
    op === Op.Test ||
    op === Op.Select ||
    op === Op.Apply ||
    isNonlinear(node) ||
    (op === Op.Equal && typeof operands[0].sort !== "string")
  );
}

/** What is known of one opaque value: the tests and fields that occur, and its equalities with others. */
interface Uses {
  readonly parts: Formula[];
  readonly equalities: Formula[];
}

/** Lemmas that give back to a skeleton the most useful part of what it lost. */
export class SkeletonLemmas {
  private readonly pool: Pool;
  private readonly uses = new Map<Formula, Uses>();
  private readonly seen = new Set<Formula>();
  private readonly applications = new Map<Operation | Op, Formula[]>();
  private congruences = 0;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  about(node: Formula): Formula[] {
    if (node.op === Op.Equal && node.operands[0].sort === "Bytes") return this.sameLength(node);
    if (!isAbstracted(node) || this.seen.has(node)) return [];
    this.seen.add(node);
    if (node.op === Op.Apply) return this.sameOperands(node);
    if (node.op !== Op.Equal && node.op !== Op.Test && node.op !== Op.Select)
      return [...this.signs(node), ...this.sameOperands(node)];
    if (node.op === Op.Equal) {
      for (const side of node.operands) this.usesOf(side).equalities.push(node);
      const parts = node.operands.flatMap((side) => this.usesOf(side).parts);
      return [
        ...node.operands.flatMap((side) => this.about(side)),
        ...parts.flatMap((part) => this.congruence(node, part)),
      ];
    }
    const [whole] = node.operands;
    const { parts, equalities } = this.usesOf(whole);
    const exclusions = node.op === Op.Test ? this.oneConstructor(node, parts) : [];
    parts.push(node);
    return [...exclusions, ...equalities.flatMap((equality) => this.congruence(equality, node)), ...this.about(whole)];
  }

  /** Between two lengths that are both unknown, as those of token names are, this costs far more than it gives. */
  private sameLength(equality: Formula): Formula[] {
    const [a, b] = equality.operands.map((string) => this.pool.length(string));
    return a.constantLeaves > 0 || b.constantLeaves > 0 ? [this.pool.implies(equality, this.pool.equal(a, b))] : [];
  }

  private usesOf(value: Formula): Uses {
    let uses = this.uses.get(value);
    if (!uses) {
      uses = { parts: [], equalities: [] };
      this.uses.set(value, uses);
    }
    return uses;
  }

  private oneConstructor(test: Formula, earlier: readonly Formula[]): Formula[] {
    const { pool } = this;
    const others = earlier.filter(({ op }) => op === Op.Test);
    const exclusions = others.map((other) => pool.not(pool.and(test, other)));
    const complete = others.length + 1 === (test.head as SortConstructor).sort.constructors.length;
    return complete ? [...exclusions, pool.any([test, ...others])] : exclusions;
  }

  /** Equal values have equal parts, and values whose parts are all equal are equal. */
  private congruence(equality: Formula, part: Formula): Formula[] {
    const { pool } = this;
    const [left, right] = equality.operands;
    const onBothSides = [left, right].every((side) => this.usesOf(side).parts.some(({ head }) => head === part.head));
    if (!onBothSides && ++this.congruences > MOST_CONGRUENCES) return [];
    const agrees = (on: Formula): Formula => pool.equal(pool.rebuild(on, [left]), pool.rebuild(on, [right]));
    const { parts } = this.usesOf(part.operands[0]);
    const fieldOf = (field: Selector): Formula | undefined => parts.find(({ head }) => head === field);
    const converses = (left.sort as DatatypeSort).constructors
      .filter((owner) => (part.op === Op.Test ? owner.selectors.length === 0 : (part.head as Selector).owner === owner))
      .filter((owner) => owner.selectors.every(fieldOf))
      .map((owner) => {
        const fields = owner.selectors.map((field) => agrees(fieldOf(field) as Formula));
        return pool.implies(pool.all([pool.test(owner, left), pool.test(owner, right), ...fields]), equality);
      });
    return [pool.implies(equality, agrees(part)), ...converses];
  }

  /** An injective operation has this among its own axioms. */
  private sameOperands(application: Formula): Formula[] {
    const { pool } = this;
    const operation = (application.head as Operation | undefined) ?? application.op;
    const earlier = this.applications.get(operation) ?? [];
    if ((typeof operation === "object" && operation.injective) || earlier.length >= MOST_APPLICATIONS_PAIRED) return [];
    this.applications.set(operation, [...earlier, application]);
    const { operands } = application;
    const orders = operation === Op.Multiply ? [operands, operands.toReversed()] : [operands];
    return earlier.map((other) => {
      const same = orders.map((order) =>
        pool.all(order.map((operand, index) => pool.equal(operand, other.operands[index]))),
      );
      return pool.implies(pool.any(same), pool.equal(application, other));
    });
  }

  private signs(result: Formula): Formula[] {
    const { pool } = this;
    const { zero } = pool;
    const [a, b] = result.operands;
    const positive = (term: Formula): Formula => pool.less(zero, term);
    const natural = (term: Formula): Formula => pool.lessOrEqual(zero, term);
    if (result.op === Op.Modulo) return [natural(result), pool.implies(positive(b), pool.less(result, b))];
    if (result.op === Op.Divide) {
      return [pool.implies(pool.and(natural(a), positive(b)), pool.and(natural(result), pool.lessOrEqual(result, a)))];
    }
    const vanishes = pool.or(pool.equal(a, zero), pool.equal(b, zero));
    return [
      pool.equal(vanishes, pool.equal(result, zero)),
      pool.or(vanishes, pool.equal(positive(result), pool.equal(positive(a), positive(b)))),
    ];
  }
}
