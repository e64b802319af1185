import type { Span } from "./source.ts";
import { BOOL, BYTES, type Constructor, INTEGER, STRING, type Type, type TypeVariable } from "./type.ts";

/** An `Integer`, `Bool`, `String` or `ByteString`. */
export type Literal = bigint | boolean | string | Uint8Array;

export function literalType(value: Literal): Type {
  if (typeof value === "bigint") return INTEGER;
  if (typeof value === "boolean") return BOOL;
  return typeof value === "string" ? STRING : BYTES;
}

/** A local variable, compared by identity; the name is only for people. */
export interface Binder {
  readonly name: string;
  readonly type: Type;
}

/** A closed, named term, evaluated at most once and only when needed. Recursion is a cycle through `body`. */
export interface Definition {
  readonly name: string;
  readonly type: Type;
  /** May be a getter, so that a library is elaborated only as far as it is used. */
  readonly body: Term;
  readonly span?: Span;
}

export interface Binding {
  readonly binder: Binder;
  readonly value: Term;
}

export interface MatchArm {
  readonly tag: number;
  readonly fields: readonly Binder[];
  readonly body: Term;
}

/**
 * System F with datatypes. Evaluation is strict and erases types, type lambdas included. Where `lazy` is set,
 * the argument, bound value or fields are instead evaluated on first use, and shared. `delay` never shares.
 */
export type Term = { readonly span?: Span } & (
  | { readonly kind: "variable"; readonly binder: Binder }
  | { readonly kind: "global"; readonly definition: Definition }
  | { readonly kind: "literal"; readonly value: Literal }
  | { readonly kind: "builtin"; readonly name: string }
  | { readonly kind: "lambda"; readonly binder: Binder; readonly body: Term }
  | { readonly kind: "apply"; readonly fn: Term; readonly argument: Term; readonly lazy: boolean }
  | { readonly kind: "typeLambda"; readonly variable: TypeVariable; readonly body: Term }
  | { readonly kind: "typeApply"; readonly fn: Term; readonly argument: Type }
  | { readonly kind: "let"; readonly binder: Binder; readonly value: Term; readonly body: Term; readonly lazy: boolean }
  /** Recursive bindings are always lazy. */
  | { readonly kind: "letrec"; readonly bindings: readonly Binding[]; readonly body: Term }
  | { readonly kind: "delay"; readonly body: Term }
  | { readonly kind: "force"; readonly body: Term }
  | {
      readonly kind: "construct";
      readonly variant: Constructor;
      readonly typeArguments: readonly Type[];
      readonly fields: readonly Term[];
      readonly lazy: boolean;
    }
  /** A constructor with no arm goes to `otherwise`, which must then be there. */
  | {
      readonly kind: "match";
      readonly scrutinee: Term;
      readonly arms: readonly MatchArm[];
      readonly otherwise?: Term;
      readonly type: Type;
    }
  | { readonly kind: "if"; readonly condition: Term; readonly yes: Term; readonly no: Term }
  | { readonly kind: "fail"; readonly type: Type; readonly message: string }
);

/** A term's direct subterms. A global's body is not one of them. */
export function subterms(term: Term): readonly Term[] {
  switch (term.kind) {
    case "variable":
    case "global":
    case "literal":
    case "builtin":
    case "fail":
      return [];
    case "lambda":
    case "typeLambda":
    case "delay":
    case "force":
      return [term.body];
    case "apply":
      return [term.fn, term.argument];
    case "typeApply":
      return [term.fn];
    case "let":
      return [term.value, term.body];
    case "letrec":
      return [...term.bindings.map((binding) => binding.value), term.body];
    case "construct":
      return term.fields;
    case "match":
      return [term.scrutinee, ...term.arms.map((arm) => arm.body), ...(term.otherwise ? [term.otherwise] : [])];
    case "if":
      return [term.condition, term.yes, term.no];
  }
}

export function mentions(term: Term, binder: Binder): boolean {
  return term.kind === "variable" ? term.binder === binder : subterms(term).some((part) => mentions(part, binder));
}
