import { errorAt } from "../../../src/core/failure.ts";
import { kindOf, sameKind } from "../../../src/core/kinds.ts";
import { showType } from "../../../src/core/show-type.ts";
import type { Span } from "../../../src/core/source.ts";
import type { Term } from "../../../src/core/term.ts";
import {
  type Datatype,
  type Hole,
  INTEGER,
  type Kind,
  reduce,
  STAR,
  type Type,
  type TypeVariable,
} from "../../../src/core/type.ts";
import { sameType, somePart } from "../../../src/core/type-equality.ts";
import { fill, placeholder, variableType } from "./build.ts";

/** A hole may only stand for type variables that were in scope when it was made: those born before it. */
const births = new WeakMap<Hole | TypeVariable, number>();
let clock = 0;

export function newTypeVariable(name: string, kind: Kind): TypeVariable {
  const variable = { name, kind };
  births.set(variable, ++clock);
  return variable;
}

function birthOf(subject: Hole | TypeVariable): number {
  return births.get(subject) ?? Number.POSITIVE_INFINITY;
}

function solve(hole: Hole, solution: Type): boolean {
  if (!sameKind(hole.solutionKind, kindOf(solution))) return false;
  const birth = birthOf(hole);
  const bound: TypeVariable[] = [];
  const escapes = somePart(solution, (part) => {
    if (part.kind === "forall" || part.kind === "lambda") bound.push(part.variable);
    if (part.kind === "hole" && birthOf(part) > birth) births.set(part, birth);
    return (
      part === hole || (part.kind === "variable" && birthOf(part.variable) > birth && !bound.includes(part.variable))
    );
  });
  if (!escapes) hole.solution = solution;
  return !escapes;
}

export function unify(a: Type, b: Type): boolean {
  return sameType(a, b, solve);
}

export function isUnknown(type: Type): boolean {
  return reduce(type).kind === "hole";
}

/** Builds a term of type `actual` where `expected` is wanted. Its parts come first, since they sharpen the message. */
export function buildAs<T>(actual: Type, expected: Type, span: Span, build: () => T): T {
  const fits = unify(actual, expected);
  const built = build();
  if (!fits) throw mismatch(actual, expected, span);
  return built;
}

export function expectType(actual: Type, expected: Type, span: Span): void {
  if (!unify(actual, expected)) throw mismatch(actual, expected, span);
}

function mismatch(actual: Type, expected: Type, span: Span): Error {
  const message = `Expected \`${showType(expected)}\`, but this has type \`${showType(actual)}\`.`;
  return errorAt(span, message, explainMismatch(reduce(actual), reduce(expected)));
}

function explainMismatch(actual: Type, expected: Type): string | undefined {
  const seen = new Map<string, Datatype>();
  let shadowed: string | undefined;
  for (const type of [actual, expected]) {
    somePart(type, (part) => {
      if (part.kind !== "data") return false;
      const { name } = part.datatype;
      if ((seen.get(name) ?? part.datatype) !== part.datatype) shadowed = name;
      seen.set(name, part.datatype);
      return false;
    });
  }
  if (shadowed) return `Two different types are called \`${shadowed}\`: one declaration shadows the other.`;
  if (actual.kind === "hole" || expected.kind === "hole") {
    return "The type would have to contain itself, or a type variable that is out of scope. Add an annotation.";
  }
  return actual.kind === "function" && expected.kind !== "function" ? "Is an argument missing?" : undefined;
}

/** What a type that nothing constrains is taken to be: `Integer`, or at a higher kind the plainest function. */
export function defaultType(kind: Kind, result: Type = INTEGER): Type {
  if (kind.kind === "star") return result;
  const variable = { name: "a", kind: kind.from };
  const body = defaultType(kind.to, kind.from.kind === "star" ? variableType(variable) : result);
  return { kind: "lambda", variable, body };
}

interface Postponed {
  readonly type: Type;
  readonly finish: () => void;
}

/** The holes of one definition, and the forms in it that wait to learn a type. */
export class Solver {
  private readonly holes: Hole[] = [];
  private postponed: Postponed[] = [];
  private readonly last: (() => void)[] = [];

  hole(solutionKind: Kind = STAR): Type {
    const hole: Hole = { kind: "hole", solutionKind };
    births.set(hole, ++clock);
    this.holes.push(hole);
    return hole;
  }

  holesFor({ parameters }: Datatype): Type[] {
    return parameters.map((parameter) => this.hole(parameter.kind));
  }

  /** Builds the term once `type` is known, or when nothing more can be learned; `build` then guesses or refuses. */
  whenKnown(type: Type, build: () => Term): Term {
    if (!isUnknown(type)) return build();
    const term = placeholder();
    this.postponed.push({ type, finish: () => fill(term, build()) });
    return term;
  }

  /** Builds the term once every part of `type` is known, or when nothing more can be learned. */
  whenSolved(type: Type, build: () => Term): Term {
    if (!somePart(type, (part) => part.kind === "hole")) return build();
    const term = placeholder();
    this.last.push(() => fill(term, build()));
    return term;
  }

  /** Runs `infer`, and completes all that it postponed. */
  settled<T>(infer: () => T): T {
    const outer = this.postponed;
    this.postponed = [];
    const result = infer();
    this.settle();
    this.postponed = outer;
    return result;
  }

  settle(): void {
    while (this.postponed.length > 0) {
      const waiting = this.postponed;
      this.postponed = [];
      for (const item of waiting) {
        if (isUnknown(item.type)) this.postponed.push(item);
        else item.finish();
      }
      if (this.postponed.length === waiting.length) this.postponed.shift()?.finish();
    }
  }

  /** Takes over the open work of a definition that is mutually recursive with this one. */
  adopt(other: Solver): void {
    for (const hole of other.holes) this.holes.push(hole);
    for (const item of other.postponed) this.postponed.push(item);
    for (const build of other.last) this.last.push(build);
  }

  finish(): void {
    this.settle();
    for (const build of this.last.splice(0)) build();
    for (const hole of this.holes) hole.solution ??= defaultType(hole.solutionKind);
  }
}
