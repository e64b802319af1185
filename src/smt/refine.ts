import type { Formula } from "./formula.ts";
import type { Claim, Model } from "./model.ts";
import type { Operation } from "./operation.ts";
import type { Pool } from "./pool.ts";
import type { Answer } from "./solver.ts";

const MOST_ATTEMPTS = 24;
const MOST_REPEATS = 3;
/** An exact meaning at larger sizes would swamp the solver. */
const LARGEST_SIZE = 4096n;

export type Ask = (goal: Formula, assumptions: readonly Formula[]) => Promise<Answer>;

/** What a pin holds in place. Where pins conflict, the first kind here gives way. */
enum Held {
  /** Operands that can be chosen again, by an exact meaning or a repair. */
  Operands,
  /** The operands of one that can only be run forwards, such as a hash. */
  Preimage,
  Sizes,
  /** Operands that were made to give the claimed result, such as a key and its signature. */
  Repair,
}

/** Pins only serve the search. */
interface Pin {
  readonly condition: Formula;
  readonly application: Formula;
  readonly held: Held;
}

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
    let pins: Pin[] = [];
    let last: Extract<Answer, { kind: "sat" }> | undefined;
    const conflicts = new Map<Formula, number>();
    let suspects: readonly Formula[] = assumptions;
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const pinned = new Set([...assumptions, ...pins.map(({ condition }) => condition)]);
      const answer = await ask(pool.all([goal, ...this.lemmas]), [...pinned]);
      if (answer.kind === "unknown") return answer;
      if (answer.kind === "unsat") {
        const blamed = pins.filter(({ condition }) => answer.core.includes(condition));
        if (blamed.length === 0) return answer;
        suspects = assumptions.filter((assumption) => answer.core.includes(assumption));
        // The same assumptions against one preimage after another are a demand that no digest will meet.
        const conflict = pool.all(suspects);
        if (blamed.every(({ held }) => held !== Held.Operands && held !== Held.Sizes))
          conflicts.set(conflict, (conflicts.get(conflict) ?? 0) + 1);
        if (suspects.length > 0 && conflicts.get(conflict) === MOST_REPEATS) break;
        const released = weakestOf(blamed);
        for (const { application } of released) this.stubborn.add(application);
        pins = pins.filter((pin) => !released.includes(pin));
        continue;
      }
      if (answer.model.holds(pool.all([goal, ...assumptions]))) return answer;
      last = answer;
      const learned = this.lemmas.size;
      pins = this.learn(answer.model).filter(
        ({ condition }) => condition !== pool.true && !assumptions.includes(condition),
      );
      if (this.lemmas.size === learned && pins.length === 0) break;
    }
    return { ...(last as Extract<Answer, { kind: "sat" }>), suspects };
  }

  /** Preimages stay pinned while meanings are taught, or each model would claim a new digest. */
  private learn(model: Model): Pin[] {
    const learned = this.lemmas.size;
    const sizes = this.learnMeanings(model);
    const taught = this.lemmas.size > learned;
    const points = model.claims.flatMap((claim) => {
      const pins = this.learnPoint(claim);
      return taught && (claim.application.head as Operation).exact ? [] : pins;
    });
    return taught ? [...sizes, ...points] : points;
  }

  /** Where the solver must reason about contents, gives it the exact meaning at this model's sizes. */
  private learnMeanings({ claims, cramped }: Model): Pin[] {
    const { pool } = this;
    const pins: Pin[] = [];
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
      pins.push({ condition: sized, application, held: Held.Sizes });
    }
    return pins;
  }

  /** Tells the solver an application's real result, and fixes its operands. */
  private learnPoint(claim: Claim): Pin[] {
    const { application, operands, result } = claim;
    const operation = application.head as Operation;
    const same = this.pool.all(this.learnAt(application, operands));
    const repaired = operation.repair?.(this.pool, operands, result);
    if (!repaired) return [{ condition: same, application, held: operation.exact ? Held.Operands : Held.Preimage }];
    const wanted = this.realResult(claim) === result ? operands : repaired;
    // An operand that the repair leaves alone, such as a message, may itself be a false digest.
    return this.learnAt(application, wanted).map((condition, index) => ({
      condition,
      application,
      held: wanted[index] === operands[index] ? Held.Operands : Held.Repair,
    }));
  }

  /** Returns, for each operand, that it has this value. */
  private learnAt(application: Formula, values: readonly Formula[]): Formula[] {
    const { pool } = this;
    const same = application.operands.map((operand, index) => pool.equal(operand, values[index]));
    const real = pool.apply(application.head as Operation, values);
    this.lemmas.add(pool.implies(pool.all(same), pool.equal(application, real)));
    return same;
  }

  private realResult({ application, operands }: Claim): Formula {
    return this.pool.apply(application.head as Operation, operands);
  }
}

/** Of preimages only the newest goes, since it may have been computed from a false digest of an older one. */
function weakestOf(pins: readonly Pin[]): Pin[] {
  const weakest = Math.min(...pins.map(({ held }) => held));
  return pins.filter(({ held }) => held === weakest).slice(weakest === Held.Preimage ? -1 : 0);
}
