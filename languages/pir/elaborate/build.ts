/** Builders of the core terms that Pir's forms stand for. Pir is call-by-need, so all but builtins are lazy. */
import type { Span } from "../../../src/core/source.ts";
import type { Binder, Literal, Term } from "../../../src/core/term.ts";
import { type Constructor, fieldTypes, type Type, type TypeVariable } from "../../../src/core/type.ts";

export function variable(binder: Binder, span?: Span): Term {
  return { kind: "variable", binder, span };
}

export { variableType } from "../../../src/core/standard-types.ts";

export function literal(value: Literal, span?: Span): Term {
  return { kind: "literal", value, span };
}

export function apply(fn: Term, argument: Term, span?: Span): Term {
  return { kind: "apply", fn, argument, lazy: fn.kind !== "builtin", span };
}

export function typeApply(fn: Term, typeArguments: readonly Type[], span?: Span): Term {
  return typeArguments.reduce<Term>((fn, argument) => ({ kind: "typeApply", fn, argument, span }), fn);
}

export function lambdas(binders: readonly Binder[], body: Term, span?: Span): Term {
  return binders.reduceRight<Term>((body, binder) => ({ kind: "lambda", binder, body, span }), body);
}

export function typeLambdas(variables: readonly TypeVariable[], body: Term, span?: Span): Term {
  return variables.reduceRight<Term>((body, variable) => ({ kind: "typeLambda", variable, body, span }), body);
}

export function forall(variables: readonly TypeVariable[], body: Type): Type {
  return variables.reduceRight<Type>((body, variable) => ({ kind: "forall", variable, body }), body);
}

export function bind(binder: Binder, value: Term, body: Term, span?: Span): Term {
  return { kind: "let", binder, value, body, lazy: true, span };
}

export function branch(condition: Term, yes: Term, no: Term, span?: Span): Term {
  return { kind: "if", condition, yes, no, span };
}

export function construct(
  variant: Constructor,
  typeArguments: readonly Type[],
  fields: readonly Term[],
  span?: Span,
): Term {
  return { kind: "construct", variant, typeArguments, fields, lazy: true, span };
}

/** A binder for each field, named as the record names it. */
export function fieldBinders(variant: Constructor, typeArguments: readonly Type[]): Binder[] {
  return fieldTypes(variant, typeArguments).map((type, index) => ({ name: variant.fields[index].name ?? "_", type }));
}

export function binary(name: string, left: Term, right: Term, span?: Span, typeArguments: readonly Type[] = []): Term {
  const builtin = typeApply({ kind: "builtin", name, span }, typeArguments, span);
  const partial: Term = { kind: "apply", fn: builtin, argument: left, lazy: false, span };
  return { kind: "apply", fn: partial, argument: right, lazy: false, span };
}

/** A term that `fill` completes later, once types or the number of its uses are known. */
export function placeholder(): Term {
  return {} as Term;
}

export function fill(placeholder: Term, term: Term): void {
  Object.assign(placeholder, term);
}
