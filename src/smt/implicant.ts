import { type Formula, Op } from "./formula.ts";
import type { Pool } from "./pool.ts";
import { compareRationals, fraction, type Rational, readRational } from "./rational.ts";
import { MalformedValue } from "./read-model.ts";
import type { SExpr } from "./sexpr.ts";
import { isAbstracted } from "./skeleton.ts";
import type { Script } from "./smtlib.ts";

const SIMPLIFYING_WORK = 150_000;

/**
 * One path through a formula, read off a model of its skeleton: comparisons with no `ite` in them, which together
 * make it true. A solver decides these in full far faster than the formula.
 */
export class Implicant {
  private readonly pool: Pool;
  private readonly script: Script;
  /** A string is its number here, and a byte string its rank. */
  private readonly given = new Map<Formula, boolean | Rational>();
  private values = new Map<Formula, boolean | Rational>();
  private readonly justified = new Set<Formula>();
  private readonly resolved = new Map<Formula, Formula>();
  /** Each literal, with the atom of the formula that it came from. */
  private readonly origins = new Map<Formula, Formula>();

  /** `replies` are the solver's values for the script's observed names, in order. */
  constructor(pool: Pool, script: Script, replies: readonly SExpr[], goal: Formula) {
    this.pool = pool;
    this.script = script;
    let next = 0;
    for (const [node, names] of script.observed) {
      this.given.set(node, readScalar(replies[next]));
      if (names.length > 1) this.given.set(pool.length(node), readScalar(replies[next + 1]));
      next += names.length;
    }
    this.simplify(goal);
    this.justify(goal);
  }

  get literals(): Formula[] {
    return [...this.origins.keys()];
  }

  /** The byte strings on the path that nothing computes. */
  get strings(): Formula[] {
    return [...this.resolved.values()].filter(
      ({ op, sort }) => sort === "Bytes" && (op === Op.Variable || op === Op.Select),
    );
  }

  /** What holds wherever the formula takes this path as far as these literals go, in the formula's own terms. */
  cause(literals: readonly Formula[]): Formula {
    const conditions = new Set(literals.map((literal) => this.origins.get(literal) as Formula));
    const terms = new Set([...conditions].flatMap(({ operands }) => operands));
    for (const term of terms) {
      const [guard, yes, no] = term.operands;
      if (term.op === Op.Ite) conditions.add(guard);
      for (const part of term.op === Op.Ite ? [this.holds(guard) ? yes : no] : term.operands) {
        if (part.sort === "Bool") conditions.add(part);
        else terms.add(part);
      }
    }
    return this.pool.all([...conditions].map((condition) => this.asTaken(condition)));
  }

  /** A solver makes lists as long as it likes. Where a variable may as well be false, an input has a part less. */
  private simplify(goal: Formula): void {
    this.holds(goal);
    const flags = [...this.values]
      .filter(([node, value]) => node.op === Op.Variable && value === true)
      .map(([node]) => node);
    let work = 0;
    for (const flag of flags.sort((a, b) => a.id - b.id)) {
      if (work > SIMPLIFYING_WORK) break;
      if (!this.values.has(flag)) continue;
      const before = this.values;
      this.values = new Map();
      this.given.set(flag, false);
      const stillHolds = this.holds(goal);
      work += this.values.size;
      if (stillHolds) continue;
      this.given.set(flag, true);
      this.values = before;
    }
  }

  private asTaken(condition: Formula, taken: Formula = condition): Formula {
    return this.holds(condition) ? taken : this.pool.not(taken);
  }

  private justify(node: Formula): void {
    if (node.ground || this.justified.has(node)) return;
    this.justified.add(node);
    const { op, operands } = node;
    const [a, b, c] = operands;
    if (op === Op.And && !this.holds(node)) {
      const reasons = operands.filter((operand) => !this.holds(operand));
      this.justify(
        reasons.find((reason) => this.justified.has(reason.op === Op.Not ? reason.operands[0] : reason)) ?? reasons[0],
      );
    } else if (op === Op.Not || op === Op.And || (op === Op.Equal && a.sort === "Bool")) {
      for (const operand of operands) this.justify(operand);
    } else if (op === Op.Ite) {
      this.justify(a);
      this.justify(this.holds(a) ? b : c);
    } else {
      const literal = this.asTaken(node, this.rebuilt(node));
      if (literal !== this.pool.true) this.origins.set(literal, node);
    }
  }

  /** A term with each `ite` replaced by the arm that the path takes. */
  private resolve(term: Formula): Formula {
    if (term.ground) return term;
    let resolved = this.resolved.get(term);
    if (!resolved) {
      const [guard, yes, no] = term.operands;
      if (term.sort === "Bool" || term.op === Op.Ite) this.justify(term.sort === "Bool" ? term : guard);
      if (term.sort === "Bool") resolved = this.pool.bool(this.holds(term));
      else resolved = term.op === Op.Ite ? this.resolve(this.holds(guard) ? yes : no) : this.rebuilt(term);
      this.resolved.set(term, resolved);
    }
    return resolved;
  }

  private rebuilt(node: Formula): Formula {
    if (node.op === Op.Variable) return node;
    return this.pool.rebuild(
      node,
      node.operands.map((operand) => this.resolve(operand)),
    );
  }

  private holds(condition: Formula): boolean {
    return this.evaluate(condition) as boolean;
  }

  private number(term: Formula): Rational {
    return this.evaluate(term) as Rational;
  }

  private evaluate(node: Formula): boolean | Rational {
    let value = this.values.get(node);
    if (value === undefined) {
      value = this.given.get(node) ?? this.compute(node);
      this.values.set(node, value);
    }
    return value;
  }

  /** A constant that the query did not mention lies just below the next one that it did. */
  private rankOf(hex: string): Rational {
    const { byteStrings } = this.script;
    const below = BigInt(byteStrings.filter((other) => other < hex).length);
    return byteStrings.includes(hex) ? fraction(below, 1n) : fraction(2n * below - 1n, 2n);
  }

  private compute(node: Formula): boolean | Rational {
    const { pool } = this;
    const { op, sort, value, operands } = node;
    const [a, b, c] = operands;
    if (typeof value === "boolean") return value;
    if (typeof value === "bigint") return fraction(value, 1n);
    if (value !== undefined && sort === "Bytes") return this.rankOf(value);
    if (value !== undefined)
      return fraction(BigInt(this.script.strings.includes(value) ? this.script.strings.indexOf(value) : -node.id), 1n);
    if (op === Op.Not) return !this.holds(a);
    if (op === Op.And) return this.holds(a) && this.holds(b);
    if (op === Op.Ite) return this.evaluate(this.holds(a) ? b : c);
    // A variable that the query did not mention may be anything.
    if (op === Op.Variable || op === Op.Length || op === Op.Magnitude || isAbstracted(node))
      return sort === "Bool" ? false : fraction(0n, 1n);
    if (op === Op.Equal && a.sort === "Bool") return this.holds(a) === this.holds(b);
    if (op === Op.Equal || op === Op.Less) {
      const order = compareRationals(this.number(a), this.number(b));
      return op === Op.Equal ? order === 0 : order < 0;
    }
    const constants = operands.map((operand) => pool.integer(this.number(operand).numerator));
    return fraction(pool.rebuild(node, constants).value as bigint, 1n);
  }
}

function readScalar(reply: SExpr): boolean | Rational {
  const value =
    reply.kind === "atom" && /^(true|false)$/.test(reply.text) ? reply.text === "true" : readRational(reply);
  if (value === undefined) throw new MalformedValue();
  return value;
}
