import { type Formula, Op, type Scalar, type ScalarSort, type Sort } from "./formula.ts";
import { Logic } from "./logic.ts";
import { TripleTable } from "./triple-table.ts";

/** An operation with a constant is pushed into an `ite` of at most this many constants, where it folds away. */
const MOST_LEAVES = 130;
const MOST_FACTORS = 8;

/** Constants, comparisons and integer operations. */
export class Arithmetic extends Logic {
  private readonly constants: Record<Exclude<ScalarSort, "Bool">, Map<Scalar, Formula>> = {
    Int: new Map(),
    String: new Map(),
    Bytes: new Map(),
  };
  private readonly pushedKeys = new TripleTable();
  private readonly pushed: Formula[] = [this.true];
  readonly zero: Formula = this.integer(0n);

  constant(sort: ScalarSort, value: Scalar): Formula {
    if (sort === "Bool") return this.bool(value === true);
    let formula = this.constants[sort].get(value);
    if (!formula) {
      formula = this.create(Op.Constant, sort, [], value);
      this.constants[sort].set(value, formula);
    }
    return formula;
  }

  integer(value: bigint | number): Formula {
    return this.constant("Int", BigInt(value));
  }

  equal(a: Formula, b: Formula): Formula {
    if (a === b) return this.true;
    if (a.op === Op.Constant) return b.op === Op.Constant ? this.false : this.equal(b, a);
    if (b.op !== Op.Constant) return this.commutative(Op.Equal, "Bool", a, b);
    if (b.sort === "Bool") return b.value ? a : this.not(a);
    if (hasOffset(a)) return this.equal(a.operands[0], this.subtract(b, a.operands[1]));
    return this.intoLeaves(Op.Equal, a, b, this.equal) ?? this.node(Op.Equal, "Bool", a, b);
  }

  less(a: Formula, b: Formula): Formula {
    if (a === b) return this.false;
    if (a.value !== undefined && b.value !== undefined) return this.bool(a.value < b.value);
    if (a.sort === "Int") {
      // With the constant always on the right, `c < x` and `x <= c` share one atom.
      if (a.op === Op.Constant) return this.not(this.less(b, this.add(a, this.integer(1n))));
      if (b.op === Op.Constant && hasOffset(a)) return this.less(a.operands[0], this.subtract(b, a.operands[1]));
    }
    return this.intoLeaves(Op.Less, a, b, this.less) ?? this.node(Op.Less, "Bool", a, b);
  }

  lessOrEqual(a: Formula, b: Formula): Formula {
    return this.not(this.less(b, a));
  }

  between(a: Formula, least: bigint, most: bigint): Formula {
    return this.and(this.lessOrEqual(this.integer(least), a), this.lessOrEqual(a, this.integer(most)));
  }

  min(a: Formula, b: Formula): Formula {
    return this.ite(this.less(a, b), a, b);
  }

  max(a: Formula, b: Formula): Formula {
    return this.ite(this.less(a, b), b, a);
  }

  /** Constants gather in one offset, outermost. */
  add(a: Formula, b: Formula): Formula {
    if (typeof a.value === "bigint")
      return typeof b.value === "bigint" ? this.integer(a.value + b.value) : this.add(b, a);
    if (b === this.zero) return a;
    if (b.op === Op.Constant) {
      if (hasOffset(a)) return this.add(a.operands[0], this.add(a.operands[1], b));
      return this.intoLeaves(Op.Add, a, b, this.add) ?? this.node(Op.Add, "Int", a, b);
    }
    if (hasOffset(a)) return this.add(this.add(a.operands[0], b), a.operands[1]);
    if (hasOffset(b)) return this.add(b, a);
    return this.commutative(Op.Add, "Int", a, b);
  }

  sum(terms: readonly Formula[]): Formula {
    return terms.reduce((a, b) => this.add(a, b), this.zero);
  }

  subtract(a: Formula, b: Formula): Formula {
    return a === b ? this.zero : this.add(a, this.negate(b));
  }

  negate(a: Formula): Formula {
    return this.multiply(a, this.integer(-1n));
  }

  multiply(a: Formula, b: Formula): Formula {
    if (typeof a.value === "bigint") {
      return typeof b.value === "bigint" ? this.integer(a.value * b.value) : this.multiply(b, a);
    }
    if (b.op !== Op.Constant) {
      // A product with one of a few constants stays linear.
      const [few, other] = a.constantLeaves > 0 ? [a, b] : [b, a];
      if (few.constantLeaves === 0 || few.constantLeaves > MOST_FACTORS)
        return this.commutative(Op.Multiply, "Int", a, b);
      return this.intoArms(Op.Multiply, other.id, few, (arm) => this.multiply(other, arm));
    }
    if (b === this.zero) return b;
    if (b.value === 1n) return a;
    if (a.op === Op.Multiply && a.operands[1].op === Op.Constant) {
      return this.multiply(a.operands[0], this.multiply(a.operands[1], b));
    }
    return this.intoLeaves(Op.Multiply, a, b, this.multiply) ?? this.node(Op.Multiply, "Int", a, b);
  }

  /** Euclidean: the remainder is never negative. A zero divisor gives 0. */
  divide(a: Formula, b: Formula): Formula {
    if (b === this.zero) return b;
    if (b.value === 1n) return a;
    if (typeof a.value === "bigint" && typeof b.value === "bigint") {
      return this.integer((a.value - euclideanRemainder(a.value, b.value)) / b.value);
    }
    return this.intoLeaves(Op.Divide, a, b, this.divide) ?? this.node(Op.Divide, "Int", a, b);
  }

  modulo(a: Formula, b: Formula): Formula {
    if (b === this.zero || b.value === 1n) return this.zero;
    if (typeof a.value === "bigint" && typeof b.value === "bigint") {
      return this.integer(euclideanRemainder(a.value, b.value));
    }
    return this.intoLeaves(Op.Modulo, a, b, this.modulo) ?? this.node(Op.Modulo, "Int", a, b);
  }

  /** Applies an operation to both arms of an `ite`, once per node. `op` and `detail` identify the operation. */
  protected intoArms(op: Op, detail: number, choice: Formula, operate: (arm: Formula) => Formula): Formula {
    const key = this.pushedKeys.intern(op, choice.id, detail);
    const [guard, yes, no] = choice.operands;
    this.pushed[key] ??= this.ite(guard, operate(yes), operate(no));
    return this.pushed[key];
  }

  private commutative(op: Op, sort: Sort, a: Formula, b: Formula): Formula {
    return a.id < b.id ? this.node(op, sort, a, b) : this.node(op, sort, b, a);
  }

  private intoLeaves(
    op: Op,
    a: Formula,
    b: Formula,
    operate: (a: Formula, b: Formula) => Formula,
  ): Formula | undefined {
    const folds = b.op === Op.Constant && a.constantLeaves > 1 && a.constantLeaves <= MOST_LEAVES;
    return folds ? this.intoArms(op, b.id, a, (arm) => operate.call(this, arm, b)) : undefined;
  }
}

function hasOffset(a: Formula): boolean {
  return a.op === Op.Add && a.operands[1].op === Op.Constant;
}

function euclideanRemainder(a: bigint, b: bigint): bigint {
  const remainder = a % b;
  return remainder < 0n ? remainder + (b < 0n ? -b : b) : remainder;
}
