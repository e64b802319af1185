import type { Binder, Definition, MatchArm, Term } from "../../../src/core/term.ts";
import { asData, fieldTypes, instantiate, reduce, type Type, type TypeVariable } from "../../../src/core/type.ts";
import { delayedForall } from "./types.ts";

// Ways to build core terms that keep Plutus's order of evaluation.

export interface Typed {
  readonly term: Term;
  readonly type: Type;
}

export function use(binder: Binder): Typed {
  return { term: { kind: "variable", binder }, type: binder.type };
}

export function reference(definition: Definition): Typed {
  return { term: { kind: "global", definition }, type: definition.type };
}

export function apply(fn: Term, argument: Term): Term {
  return { kind: "apply", fn, argument, lazy: false, span: fn.span };
}

export function strictLet(binder: Binder, value: Term, body: Term): Term {
  return { kind: "let", binder, value, body, lazy: false };
}

export function lambda(binder: Binder, body: Typed): Typed {
  return {
    term: { kind: "lambda", binder, body: body.term },
    type: { kind: "function", from: binder.type, to: body.type },
  };
}

export function typeLambda(variable: TypeVariable, body: Typed): Typed {
  return {
    term: { kind: "typeLambda", variable, body: { kind: "delay", body: body.term } },
    type: delayedForall(variable, body.type),
  };
}

/** The type of an instance of a Plutus `all`. */
export function instanceType(forall: Parameters<typeof instantiate>[0], argument: Type): Type {
  return (instantiate(forall, argument) as Type & { kind: "delayed" }).body;
}

/** Whether evaluating the term can neither fail nor loop, so that it may be moved or dropped. */
export function isValue(term: Term): boolean {
  if (term.kind === "construct") return term.fields.every(isValue);
  return (
    term.kind === "lambda" || term.kind === "literal" || (term.kind === "typeLambda" && term.body.kind === "delay")
  );
}

/**
 * Compilers delay each branch behind an unused type variable, and instantiate the whole choice. Moving the
 * instantiation into the branches cancels the abstractions over `vacuous` variables, and leaves a plain choice.
 */
export function instantiateTerm(term: Term, argument: Type, type: Type, vacuous: ReadonlySet<TypeVariable>): Term {
  const inside = (branch: Term) => instantiateTerm(branch, argument, type, vacuous);
  if (term.kind === "typeLambda" && term.body.kind === "delay" && vacuous.has(term.variable)) return term.body.body;
  switch (term.kind) {
    case "if":
      return { ...term, yes: inside(term.yes), no: inside(term.no) };
    case "match":
      return { ...term, arms: term.arms.map((arm) => ({ ...arm, body: inside(arm.body) })), type };
    case "let":
      return { ...term, body: inside(term.body) };
    default:
      return { kind: "force", body: { kind: "typeApply", fn: term, argument }, span: term.span };
  }
}

/** The field types of each constructor of a datatype's instance. A Bool has none for either. */
export function alternativesOf(type: Type): Type[][] {
  const data = asData(type);
  return data ? data.datatype.constructors.map((variant) => fieldTypes(variant, data.typeArguments)) : [[], []];
}

/** Evaluates one branch and applies it to the fields. Branches go by tag; those of a Bool are True, then False. */
export function choose(scrutinee: Typed, branches: readonly Term[], type: Type): Term {
  if (reduce(scrutinee.type).kind === "builtin") {
    return { kind: "if", condition: scrutinee.term, yes: branches[0], no: branches[1] };
  }
  const arms = alternativesOf(scrutinee.type).map((fields, tag) => matchArm(tag, fields, branches[tag]));
  return { kind: "match", scrutinee: scrutinee.term, arms, type };
}

/** A branch's own lambdas become the arm's binders. */
function matchArm(tag: number, types: readonly Type[], branch: Term): MatchArm {
  const fields: Binder[] = [];
  let body = branch;
  for (const type of types) {
    const binder = body.kind === "lambda" ? body.binder : { name: "field", type };
    body = body.kind === "lambda" ? body.body : apply(body, use(binder).term);
    fields.push(binder);
  }
  return { tag, fields, body };
}
