import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { didYouMean, listNames } from "../../../src/core/suggest.ts";
import type { Binder } from "../../../src/core/term.ts";
import { asData, type Constructor, type Type, type TypeVariable } from "../../../src/core/type.ts";
import type { Meanings, Module, Namespace, Typed, Value } from "../module.ts";
import type { ConstructorName, Expression } from "../syntax/tree.ts";
import { variable } from "./build.ts";
import { Solver } from "./solver.ts";

export interface Local {
  readonly binder: Binder;
  readonly onUse?: (span: Span) => void;
}

interface Locals {
  readonly names: ReadonlyMap<string, Local>;
  readonly outer?: Locals;
}

export interface TypeScope {
  readonly module: Module;
  readonly typeVariables: ReadonlyMap<string, TypeVariable>;
}

export interface Scope extends TypeScope {
  readonly solver: Solver;
  readonly locals?: Locals;
  /** Subexpressions whose terms the caller wants as well; elaboration fills them in. */
  readonly observed?: Map<Expression, Typed | undefined>;
}

export function topScope(module: Module): Scope {
  return { module, typeVariables: new Map(), solver: new Solver() };
}

export function withLocals(scope: Scope, locals: readonly Local[]): Scope {
  if (locals.length === 0) return scope;
  const names = new Map<string, Local>();
  for (const local of locals) names.set(local.binder.name, local);
  return { ...scope, locals: { names, outer: scope.locals } };
}

export function withBinders(scope: Scope, binders: readonly Binder[]): Scope {
  return withLocals(
    scope,
    binders.map((binder) => ({ binder })),
  );
}

export function withTypeVariable<S extends TypeScope>(scope: S, variable: TypeVariable): S {
  return { ...scope, typeVariables: new Map(scope.typeVariables).set(variable.name, variable) };
}

export function findLocal(scope: Scope, name: string): Local | undefined {
  for (let locals = scope.locals; locals; locals = locals.outer) {
    const local = locals.names.get(name);
    if (local) return local;
  }
  return undefined;
}

/** The one thing that a name stands for at the top level, if any. */
export function findGlobal<N extends Namespace>(
  module: Module,
  namespace: N,
  name: string,
  span: Span,
): Meanings[N] | undefined {
  const meanings = module.lookup(namespace, name);
  if (meanings.length <= 1) return meanings[0];
  const paths = module.definers(namespace, name).map(({ path }) => path);
  throw errorAt(span, `\`${name}\` is defined in ${paths.join(" and in ")}.`, "Rename one of them.");
}

const CLAUSE_HINT = "To start a clause, put it on a line of its own, in line with the other clauses.";
const NAME_HINTS = new Map([
  ["_", "`_` ignores a value in a pattern, and marks a part that a report left out. It has no value."],
  ["result", "`result` is the entry's result, in the clauses of a property other than `result` itself."],
  ["true", "Did you mean `True`?"],
  ["false", "Did you mean `False`?"],
  ...["when", "requires", "assume", "ensures"].map((word) => [word, CLAUSE_HINT] as const),
]);

export function resolveValue(scope: Scope, name: string, span: Span): Value {
  const local = findLocal(scope, name);
  if (local) {
    local.onUse?.(span);
    return { kind: "term", refer: () => ({ term: variable(local.binder, span), type: local.binder.type }) };
  }
  const global = findGlobal(scope.module, "value", name, span);
  if (global) return global;
  const names: string[] = [];
  for (let locals = scope.locals; locals; locals = locals.outer) names.push(...locals.names.keys());
  const asField =
    scope.module.recordsWith(name).length > 0 ? `To read the field, write \`record.${name}\`.` : undefined;
  const help = NAME_HINTS.get(name) ?? asField ?? didYouMean(name, [...names, ...scope.module.names("value")]);
  throw errorAt(span, `Unknown name \`${name}\`.`, help);
}

export function resolveTypeName(module: Module, name: string, span: Span): Type {
  const found = findGlobal(module, "type", name, span);
  if (found) return found.type;
  const help = name === "Int" ? "Did you mean `Integer`?" : didYouMean(name, module.names("type"));
  throw errorAt(span, `Unknown type \`${name}\`.`, help);
}

/** The expected type is asked first, so a constructor can be written even where its name is shadowed or shared. */
export function resolveConstructor(module: Module, { name, owner }: ConstructorName, expected?: Type): Constructor {
  const wanted = owner ? resolveTypeName(module, owner.text, owner) : expected;
  const siblings = (wanted && asData(wanted)?.datatype.constructors) ?? [];
  const sibling = siblings.find((variant) => variant.name === name.text);
  if (sibling) return sibling;
  const candidates = owner ? [] : module.lookup("variant", name.text);
  if (candidates.length === 1) return candidates[0];
  if (candidates.length > 1) {
    const choices = listNames(candidates.map(({ datatype }) => `${datatype.name}.${name.text}`));
    throw errorAt(name, `Several types have a constructor \`${name.text}\`.`, `Write one of ${choices}.`);
  }
  const names = siblings.map((variant) => variant.name);
  const help =
    didYouMean(name.text, owner ? names : [...names, "True", "False", ...module.names("variant")]) ??
    (names.length > 0 ? `The constructors that fit here are ${listNames(names)}.` : undefined);
  throw errorAt(name, `Unknown constructor \`${name.text}\`${owner ? ` of \`${owner.text}\`` : ""}.`, help);
}
