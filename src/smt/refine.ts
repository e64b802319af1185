import type { Formula } from "./formula.ts";
import type { Claim, Model } from "./model.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";
import type { Answer } from "./solver.ts";

const MOST_ATTEMPTS = 16;
/** An exact meaning at larger sizes would swamp the solver. */
const LARGEST_SIZE = 4096n;

export type Ask = (goal: Formula, assumptions: readonly Formula[]) => Promise<Answer>;

/** Pins only serve the search: each says which application it holds in place. */
type Pins = Map<Formula, Formula>;

/**
 * Brings a model into line with what operations really do. It learns lemmas, which are always true, so `unsat` under
 * them stands. It also pins operands to a model's values, and `unsat` under those only means trying again.
 */
export class Refiner {
  private readonly pool: Pool;
  private readonly lemmas = new Set<Formula>();
  /** The applications for which pinned operands have failed. */
  private readonly stubborn = new Set<Formula>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** If refinement does not settle, the last model is returned, and will fail its replay. */
  async solve(ask: Ask, goal: Formula, assumptions: readonly Formula[] = []): Promise<Answer> {
    const { pool } = this;
    let pins: Pins = new Map();
    let last: Answer | undefined;
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const answer = await ask(pool.all([goal, ...this.lemmas]), [...assumptions, ...pins.keys()]);
      if (answer.kind === "unknown") return answer;
      if (answer.kind === "unsat") {
        const blamed = answer.core.filter((assumption) => pins.has(assumption) && !assumptions.includes(assumption));
        if (blamed.length === 0) return answer;
        for (const pin of blamed) {
          this.stubborn.add(pins.get(pin) as Formula);
          pins.delete(pin);
        }
        continue;
      }
      if (answer.model.holds(pool.all([goal, ...assumptions]))) return answer;
      last = answer;
      const learned = this.lemmas.size;
      pins = this.learnMeanings(answer.model);
      if (this.lemmas.size === learned) pins = this.learnPoints(answer.model);
      if (this.lemmas.size === learned && pins.size === 0) break;
      pins.delete(pool.true);
    }
    return last as Answer;
  }

  /** Where the solver must reason about contents, gives it the exact meaning at this model's sizes. */
  private learnMeanings({ claims, cramped }: Model): Pins {
    const { pool } = this;
    const pins: Pins = new Map();
    for (const [string, length] of cramped)
      this.lemmas.add(pool.less(pool.integer(-1), pool.magnitude(string, BigInt(length))));
    for (const claim of claims) {
      const { application, operands, result } = claim;
      const { exact } = application.head as Operation;
      if (!exact || (this.realResult(claim) === result && !this.stubborn.has(application))) continue;
      const sizes = exact.sizes(pool, operands, result).map(({ value }) => value as bigint);
      if (sizes.some((size) => size > LARGEST_SIZE || size < -LARGEST_SIZE)) continue;
      const sized = pool.all(
        exact
          .sizes(pool, application.operands, application)
          .map((size, index) => pool.equal(size, pool.integer(sizes[index]))),
      );
      this.lemmas.add(pool.implies(sized, exact.at(pool, application.operands, application, sizes)));
      pins.set(sized, application);
    }
    return pins;
  }

  /** Fixes every application's operands, and tells the solver the real results. */
  private learnPoints({ claims }: Model): Pins {
    const { pool } = this;
    const pins: Pins = new Map();
    for (const claim of claims) {
      const { application, operands } = claim;
      const same = pool.all(application.operands.map((operand, index) => pool.equal(operand, operands[index])));
      this.lemmas.add(pool.implies(same, pool.equal(application, this.realResult(claim))));
      pins.set(same, application);
    }
    return pins;
  }

  private realResult({ application, operands }: Claim): Formula {
    return this.pool.apply(application.head as Operation, operands);
  }
}
