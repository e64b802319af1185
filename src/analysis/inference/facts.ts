import type { Concrete } from "../../core/concrete.ts";
import type { Limits } from "../../symeval/limits.ts";
import { Exhausted } from "../../symeval/meter.ts";
import { Generalizer } from "../generalize.ts";
import { Problem } from "../problem.ts";
import type { Bounds, Fact } from "../result.ts";
import { Round } from "../round.ts";
import { search } from "../search.ts";
import type { Session } from "../session.ts";
import type { Subject } from "../subject.ts";
import { type Candidate, CandidatesProblem, checkable } from "./candidates.ts";
import { guessCases, guessFacts } from "./guesses.ts";
import { Places } from "./places.ts";
import { Sieve } from "./sift.ts";

const PROOF_EFFORT = 300;
/** A list of facts is deepened less far than a property that someone wrote. */
const CHECKING_SHARE = 0.25;

/** Nothing if the check did not finish. `sample` gives the result, within `limits`. */
export async function factsInTime(
  { subject, session }: Problem,
  limits: Limits,
  sample: readonly Concrete[],
): Promise<Fact[] | undefined> {
  try {
    return await forcedFacts(subject, session, limits, sample);
  } catch (error) {
    if (error instanceof Exhausted) return undefined;
    throw error;
  }
}

async function forcedFacts(
  subject: Subject,
  session: Session,
  limits: Limits,
  sample: readonly Concrete[],
): Promise<Fact[] | undefined> {
  const sieve = new Sieve(subject, session, limits);
  const candidates = new CandidatesProblem(subject, session, allCandidates(subject, session, limits, sample)).surviving(
    sample,
  );
  let forced = await sieve.forced(candidates);
  const always = new Set(forced.filter(({ within }) => !within).map(({ guess }) => guess));
  forced = forced.filter(({ guess, within }) => !within || !always.has(guess));
  for (;;) {
    const facts = await sieve.independent(await sieve.joined(await sieve.independent(forced)));
    if (facts.length === 0) return [];
    const problem = new CandidatesProblem(subject, session, facts);
    const checked = await search(problem, "violation", CHECKING_SHARE);
    if (checked.kind === "holds") return graded(subject, session, limits, facts, checked.bounds);
    if (checked.kind !== "found") return undefined;
    // A larger input has shown that one of them held only within the first bounds.
    const left = new CandidatesProblem(subject, session, forced).surviving(checked.found.values);
    if (left.length === forced.length) return undefined;
    forced = left;
  }
}

function allCandidates(subject: Subject, session: Session, limits: Limits, sample: readonly Concrete[]): Candidate[] {
  const problem = new Problem(subject, session);
  const vocabulary = problem.environment.vocabulary?.();
  if (vocabulary) {
    const guesses = vocabulary.guesses.map((source) => ({ source, shown: source }));
    return checkable(subject, guesses).map((guess) => ({ guess }));
  }
  const { goals, staged } = new Round(problem, { limits, mode: "abort" });
  const inputs = staged?.inputs ?? [];
  const places = new Places();
  for (const [index, { name }] of subject.property.inputs.entries()) places.add(name, inputs[index], sample[index]);
  const guesses = checkable(subject, guessFacts(subject, places, goals.assumption));
  const cases = [undefined, ...checkable(subject, guessCases(subject, places))];
  return cases.flatMap((within) => guesses.map((guess) => ({ guess, within })));
}

/** All the facts hold within the bounds. Some may hold at every size. */
async function graded(
  subject: Subject,
  session: Session,
  limits: Limits,
  facts: readonly Candidate[],
  bounds: Bounds,
): Promise<Fact[]> {
  const limited = Object.values(bounds);
  const grades: Fact[] = [];
  for (const fact of facts) {
    const text = fact.within ? `${fact.within.shown} ==> ${fact.guess.shown}` : fact.guess.shown;
    const problem = new CandidatesProblem(subject, session, [fact]);
    const alone = new Generalizer(problem);
    if (
      limited.length === 0 ||
      (await alone.proves(
        limits,
        ({ goals }) => goals.violation,
        Math.min(PROOF_EFFORT, problem.environment.proofEffort),
      ))
    ) {
      grades.push({ text, verdict: "proved", bounds: {} });
    } else if (Math.min(...limited) > (fact.guess.needsRoomAbove ?? -1)) {
      grades.push({ text, verdict: "bounded", bounds });
    }
  }
  return grades;
}
