import { type Formula, Op } from "./formula.ts";
import type { Implicant } from "./implicant.ts";
import type { Pool } from "./pool.ts";
import { Refiner } from "./refine.ts";
import type { Answer, Query, SkeletonAnswer } from "./solver.ts";

/** How many paths are tried before the solver gets the whole formula, and the effort for each. */
const MOST_PATHS = 24;
const MOST_UNDECIDED_PATHS = 6;
const PATH_EFFORT = 300;
const PREFERRED_LENGTHS = [64, 512];

export type Send = (query: Pick<Query, "goal" | "assumptions" | "effort" | "skeleton">) => Promise<SkeletonAnswer>;

/**
 * Decides formulas in two steps. The skeleton is searched for a path, and only that path is decided in full, with
 * its datatypes, products, hashes and byte operations. A path that cannot be taken becomes a lemma.
 */
export class Decider {
  private readonly pool: Pool;
  private readonly lemmas: Formula[] = [];

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** Cheap, and right when it says `unsat`. */
  skeleton(
    send: Send,
    goal: Formula,
    effort: number | undefined,
    assumptions?: readonly Formula[],
  ): Promise<SkeletonAnswer> {
    return send({ goal: this.pool.all([goal, ...this.lemmas]), assumptions, effort, skeleton: true });
  }

  /** If no model can be made to agree with what hashes really do, one that does not is returned, and fails its replay. */
  async decide(send: Send, goal: Formula, effort: number | undefined): Promise<Answer> {
    const { pool } = this;
    const inFull = (formula: Formula, limit: number | undefined, literals?: readonly Formula[]): Promise<Answer> =>
      new Refiner(pool).solve(
        (refined, assumptions) => send({ goal: refined, assumptions, effort: limit }) as Promise<Answer>,
        formula,
        literals,
      );
    const avoided: Formula[] = [];
    let unreal: Answer | undefined;
    for (let tried = 0; tried < MOST_PATHS && avoided.length < MOST_UNDECIDED_PATHS; tried++) {
      const answer = await this.skeleton(send, pool.all([goal, ...avoided]), effort);
      if (answer.kind === "unsat" && avoided.length > 0) break;
      if (answer.kind === "unknown") return unreal ?? answer;
      if (answer.kind === "unsat" || (answer.kind === "sat" && answer.model.holds(goal))) return answer;
      if (answer.kind === "sat") break;
      const { path } = answer;
      const decided = await this.decidePath(
        (literals) => inFull(pool.true, Math.min(effort ?? PATH_EFFORT, PATH_EFFORT), literals),
        path,
      );
      if (decided.kind === "sat" && decided.model.holds(goal)) return decided;
      if (decided.kind === "sat") unreal ??= decided;
      const suspects =
        decided.kind === "sat" ? path.literals.filter((literal) => decided.suspects?.includes(literal)) : [];
      if (decided.kind === "unsat" && decided.core.length > 0) this.lemmas.push(pool.not(path.cause(decided.core)));
      else avoided.push(pool.not(path.cause(suspects.length > 0 ? suspects : path.literals)));
    }
    return unreal ?? inFull(pool.all([goal, ...this.lemmas]), effort);
  }

  /**
   * A solver gives a free byte string thousands of bytes, which no transaction has room for, and makes strings equal
   * that have no reason to be, such as a key's hash and a script's. So other models are preferred, while there are any.
   */
  private async decidePath(solve: (literals: readonly Formula[]) => Promise<Answer>, path: Implicant): Promise<Answer> {
    const { pool } = this;
    const { literals, strings } = path;
    const within = (longest: number): Formula =>
      pool.all(strings.map((string) => pool.lessOrEqual(pool.length(string), pool.integer(longest))));
    const wishes = [...PREFERRED_LENGTHS.map(within), this.distinctHashes(literals, strings)];
    for (let kept = wishes.filter((wish) => !wish.ground); ; ) {
      const answer = await solve([...literals, ...kept]);
      const blamed = answer.kind === "unsat" && kept.find((wish) => answer.core.includes(wish));
      if (!blamed) return answer;
      kept = kept.filter((wish) => wish !== blamed);
    }
  }

  /** That hashes differ, unless the path equates them with something. */
  private distinctHashes(literals: readonly Formula[], strings: readonly Formula[]): Formula {
    const { pool } = this;
    const equated = new Set(literals.filter(({ op }) => op === Op.Equal).flatMap(({ operands }) => operands));
    const hashes = [...new Set(strings)].filter((string) => pool.length(string).ground);
    const pairs = hashes.flatMap((a, index) => hashes.slice(0, index).map((b) => [a, b]));
    return pool.all(
      pairs.filter((pair) => !pair.every((hash) => equated.has(hash))).map(([a, b]) => pool.not(pool.equal(a, b))),
    );
  }
}
