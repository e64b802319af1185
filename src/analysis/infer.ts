import type { Concrete } from "../core/concrete.ts";
import type { Program } from "../core/language.ts";
import type { Property } from "../core/property.ts";
import type { SolverChannel } from "../smt/channel.ts";
import type { Limits } from "../symeval/limits.ts";
import { Exhausted } from "../symeval/meter.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { Generalizer } from "./generalize.ts";
import { type Candidate, CandidatesProblem, checkable } from "./inference/candidates.ts";
import { guessCases, guessFacts } from "./inference/guesses.ts";
import { Places } from "./inference/places.ts";
import { Sieve } from "./inference/sift.ts";
import { Problem } from "./problem.ts";
import type { Bounds, Fact, Result } from "./result.ts";
import { Round } from "./round.ts";
import { search } from "./search.ts";
import { Session } from "./session.ts";
import type { Settings } from "./settings.ts";
import { Subject } from "./subject.ts";
import { resultOf } from "./verify.ts";

const PROOF_EFFORT = 300;

/** Finds an input that gives the property's result, and facts that hold of every such input. */
export async function infer(
  program: Program<Primitive>,
  property: Property,
  solver: SolverChannel,
  settings: Settings,
): Promise<Result> {
  const session = new Session(solver, settings);
  const subject = new Subject(program, { ...property, kind: "witness" });
  const problem = new Problem(subject, session);
  const searched = await search(problem, "assumption");
  const conclusion =
    searched.kind === "found" ? { ...searched, found: problem.shrunk("assumption", searched.found) } : searched;
  const described = (facts?: readonly Fact[]): Result => ({
    ...resultOf(problem, "assumption", conclusion),
    kind: property.kind,
    facts,
  });
  if (conclusion.kind !== "found") return described();
  try {
    const facts = await forcedFacts(subject, session, conclusion.limits, conclusion.found.values);
    if (facts) return described(facts);
  } catch (error) {
    if (!(error instanceof Exhausted)) throw error;
  }
  return {
    ...described(),
    verdict: "unknown",
    reason: "This input gives the result, but the check of what the result forces did not finish.",
    advice: "Try a longer --timeout, or state a requirement with --requires.",
  };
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
    const problem = new CandidatesProblem(subject, session, facts);
    const checked = await search(problem, "violation");
    if (checked.kind === "holds") return graded(subject, session, limits, facts, checked.bounds);
    if (checked.kind !== "found") return undefined;
    // A larger input has shown that one of them held only within the first bounds.
    const left = new CandidatesProblem(subject, session, forced).surviving(checked.found.values);
    if (left.length === forced.length) return undefined;
    forced = left;
  }
}

function allCandidates(subject: Subject, session: Session, limits: Limits, sample: readonly Concrete[]): Candidate[] {
  const { goals, staged } = new Round(new Problem(subject, session), { limits, mode: "abort" });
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
    const alone = new Generalizer(new CandidatesProblem(subject, session, [fact]));
    if (limited.length === 0 || (await alone.proves(limits, ({ goals }) => goals.violation, PROOF_EFFORT))) {
      grades.push({ text, verdict: "proved", bounds: {} });
    } else if (Math.min(...limited) > (fact.guess.needsRoomAbove ?? -1)) {
      grades.push({ text, verdict: "bounded", bounds });
    }
  }
  return grades;
}
