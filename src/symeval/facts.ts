import { type Formula, Op } from "../smt/formula.ts";
import type { Pool } from "../smt/pool.ts";

/** How far into a formula `decide` looks. */
const DEPTH = 3;

/** Says that `subject` equals the constant `value`, or passes the test `value`, because `literal` holds. */
interface Fact {
  readonly literal: Formula;
  readonly subject: Formula;
  readonly value: Formula;
  readonly position: number;
  /** The fact about the same subject that this one hides. */
  readonly hidden: Fact | undefined;
}

/** Where a recording started, and the state of the one around it. */
export interface Recording {
  readonly consulted: number;
  readonly outerBase: number;
  readonly outerFloor: number;
}

/**
 * What is known on the current path, as a stack. It decides most branches without a solver. While a cacheable
 * computation runs, it also records which older facts the computation relied on.
 */
export class Facts {
  private readonly pool: Pool;
  private readonly trail: Fact[] = [];
  private readonly bySubject = new Map<number, Fact | undefined>();
  private readonly consulted: Fact[] = [];
  /** Facts before `base` are older than the current recording; those before `floor` are out of its sight. */
  private base = 0;
  private floor = 0;

  constructor(pool: Pool) {
    this.pool = pool;
  }

  get mark(): number {
    return this.trail.length;
  }

  undoTo(mark: number): void {
    while (this.trail.length > mark) {
      const fact = this.trail.pop() as Fact;
      this.bySubject.set(fact.subject.id, fact.hidden);
    }
  }

  decide(formula: Formula): boolean | undefined {
    return this.decideWithin(formula, DEPTH);
  }

  /** The constant that a scalar is known to equal, or the scalar itself. */
  narrow(formula: Formula): Formula {
    if (formula.op === Op.Constant) return formula;
    const fact = typeof formula.sort === "string" && this.lookup(formula);
    if (fact) return this.consult(fact).value;
    const guard = formula.op === Op.Ite ? this.decide(formula.operands[0]) : undefined;
    return guard === undefined ? formula : this.narrow(formula.operands[guard ? 1 : 2]);
  }

  /** Whether the current recording already knows this by itself. */
  knowsLocally(literal: Formula): boolean {
    const negated = literal.op === Op.Not;
    const fact = this.lookup(negated ? literal.operands[0] : literal);
    return fact !== undefined && fact.position >= this.base && fact.value.value === !negated;
  }

  /** Adds a formula and its conjuncts. Returns false if that contradicts what is known. */
  assume(literal: Formula): boolean {
    const { pool } = this;
    if (literal.op === Op.Constant) return literal === pool.true;
    if (this.knowsLocally(literal)) return true;
    const negated = literal.op === Op.Not;
    const subject = negated ? literal.operands[0] : literal;
    if (this.refutes(literal, 0)) return false;
    this.push(literal, subject, pool.bool(!negated));
    const [a, b] = subject.operands;
    if (subject.op === Op.Equal && !negated && b.op === Op.Constant) this.push(literal, a, b);
    if (subject.op === Op.Test && !negated) this.push(literal, a, literal);
    if (subject.op !== Op.And) return true;
    if (!negated) return this.assume(a) && this.assume(b);
    if (this.knowsLocally(a)) return this.assume(pool.not(b));
    return this.knowsLocally(b) ? this.assume(pool.not(a)) : true;
  }

  /** Whether the facts rule a formula out. They are not counted as relied on unless they do. */
  refutes(formula: Formula, depth: number = DEPTH): boolean {
    const start = this.consulted.length;
    if (this.decideWithin(formula, depth) === false) return true;
    this.forgetSince(start);
    return false;
  }

  /** Whether all these facts, from an earlier recording, are known here too. */
  allHold(literals: readonly Formula[]): boolean {
    const start = this.consulted.length;
    if (literals.every((literal) => this.decideWithin(literal, 0) === true)) return true;
    this.forgetSince(start);
    return false;
  }

  /** A `blind` recording sees no older fact, so its result serves every path. */
  startRecording(blind: boolean): Recording {
    const recording = { consulted: this.consulted.length, outerBase: this.base, outerFloor: this.floor };
    this.base = this.mark;
    if (blind) this.floor = this.mark;
    return recording;
  }

  /** Returns the older facts that the recording relied on. The recording around it has relied on them too. */
  endRecording({ consulted, outerBase, outerFloor }: Recording): readonly Formula[] {
    this.base = outerBase;
    this.floor = outerFloor;
    if (this.consulted.length === consulted) return NONE;
    const relied = [...new Set(this.consulted.splice(consulted))];
    for (const fact of relied) this.consult(fact);
    return relied.map((fact) => fact.literal);
  }

  private push(literal: Formula, subject: Formula, value: Formula): void {
    const fact = { literal, subject, value, position: this.mark, hidden: this.bySubject.get(subject.id) };
    this.trail.push(fact);
    this.bySubject.set(subject.id, fact);
  }

  private lookup(subject: Formula): Fact | undefined {
    const fact = this.bySubject.get(subject.id);
    return fact && fact.position >= this.floor ? fact : undefined;
  }

  private consult(fact: Fact): Fact {
    if (fact.position < this.base) this.consulted.push(fact);
    return fact;
  }

  private forgetSince(start: number): void {
    while (this.consulted.length > start) this.consulted.pop();
  }

  private decideWithin(formula: Formula, depth: number): boolean | undefined {
    if (formula.op === Op.Constant) return formula.value as boolean;
    const [a, b, c] = formula.operands;
    if (formula.op === Op.Not) {
      const inner = this.decideWithin(a, depth);
      return inner === undefined ? undefined : !inner;
    }
    const fact = this.lookup(formula);
    if (fact) return this.consult(fact).value.value as boolean;
    if (formula.op === Op.Test || (formula.op === Op.Equal && b.op === Op.Constant)) {
      const binding = this.lookup(a);
      return binding && this.consult(binding).value === (b ?? formula);
    }
    if (depth === 0 || (formula.op !== Op.And && formula.op !== Op.Ite)) return undefined;

    const start = this.consulted.length;
    const first = this.decideWithin(a, depth - 1);
    let answer: boolean | undefined;
    if (formula.op === Op.Ite) {
      answer = first === undefined ? undefined : this.decideWithin(first ? b : c, depth - 1);
    } else {
      const second = first === false ? false : this.decideWithin(b, depth - 1);
      answer = second === false ? false : first && second;
    }
    if (answer === undefined) this.forgetSince(start);
    return answer;
  }
}

const NONE: readonly Formula[] = [];
