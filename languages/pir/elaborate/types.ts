import { errorAt } from "../../../src/core/failure.ts";
import { kindOf, sameKind, showKind } from "../../../src/core/kinds.ts";
import { showType } from "../../../src/core/show-type.ts";
import { LIST } from "../../../src/core/standard-types.ts";
import { didYouMean } from "../../../src/core/suggest.ts";
import { dataType, type Kind, STAR, type Type, type TypeVariable } from "../../../src/core/type.ts";
import { tupleDatatype } from "../library/prelude.ts";
import type { TypeBinder, TypeSyntax } from "../syntax/tree.ts";
import { forall, variableType } from "./build.ts";
import { resolveTypeName, type TypeScope, withTypeVariable } from "./scope.ts";

export function checkType(scope: TypeScope, syntax: TypeSyntax, expected: Kind = STAR): Type {
  const type = inferType(scope, syntax);
  const kind = kindOf(type);
  if (sameKind(kind, expected)) return type;
  const shown = `\`${showType(type)}\``;
  const message = `Expected a type of kind \`${showKind(expected)}\`, but ${shown} has kind \`${showKind(kind)}\`.`;
  throw errorAt(syntax.span, expected.kind === "star" ? `${shown} needs a type argument.` : message);
}

export function inferType(scope: TypeScope, syntax: TypeSyntax): Type {
  switch (syntax.kind) {
    case "variable": {
      const variable = scope.typeVariables.get(syntax.name);
      if (variable) return variableType(variable);
      const help = didYouMean(syntax.name, [...scope.typeVariables.keys(), ...scope.module.names("type")]);
      throw errorAt(syntax.span, `Unknown type variable \`${syntax.name}\`.`, help);
    }
    case "named":
      return resolveTypeName(scope.module, syntax.name, syntax.span);
    case "function":
      return { kind: "function", from: checkType(scope, syntax.from), to: checkType(scope, syntax.to) };
    case "list":
      return dataType(LIST, [checkType(scope, syntax.element)]);
    case "tuple":
      return dataType(
        tupleDatatype(syntax.members.length),
        syntax.members.map((member) => checkType(scope, member)),
      );
    case "apply": {
      const fn = inferType(scope, syntax.fn);
      const kind = kindOf(fn);
      if (kind.kind === "star") throw errorAt(syntax.argument.span, `\`${showType(fn)}\` takes no type argument.`);
      return { kind: "apply", fn, argument: checkType(scope, syntax.argument, kind.from) };
    }
    case "forall":
    case "lambda": {
      const variables = typeVariables(syntax.binders, [syntax.body]);
      const inner = variables.reduce(withTypeVariable, scope);
      if (syntax.kind === "forall") return forall(variables, checkType(inner, syntax.body));
      const body = inferType(inner, syntax.body);
      return variables.reduceRight<Type>((body, variable) => ({ kind: "lambda", variable, body }), body);
    }
  }
}

/** A signature with no `forall` of its own binds the type variables that are not yet in scope. */
export function checkSignature(scope: TypeScope, syntax: TypeSyntax): Type {
  const uses = syntax.kind === "forall" ? [] : [...freeVariables([syntax])];
  const variables = uses
    .filter(([name]) => !scope.typeVariables.has(name))
    .map(([name, arity]) => ({ name, kind: kindWithArity(arity) }));
  return forall(variables, checkType(variables.reduce(withTypeVariable, scope), syntax));
}

/** A binder with no kind takes as many plain types as its uses apply it to. */
export function typeVariables(binders: readonly TypeBinder[], uses: readonly TypeSyntax[]): TypeVariable[] {
  const arities = freeVariables(uses);
  return binders.map(({ name, kind }) => ({
    name: name.text,
    kind: kind ?? kindWithArity(arities.get(name.text) ?? 0),
  }));
}

function kindWithArity(arity: number): Kind {
  return arity === 0 ? STAR : { kind: "arrow", from: STAR, to: kindWithArity(arity - 1) };
}

/** Each free variable in order of appearance, with the most arguments that it is given. */
function freeVariables(types: readonly TypeSyntax[]): Map<string, number> {
  const arities = new Map<string, number>();
  const visit = (type: TypeSyntax, bound: readonly string[], arity = 0): void => {
    if (type.kind === "variable" && !bound.includes(type.name)) {
      arities.set(type.name, Math.max(arity, arities.get(type.name) ?? 0));
    } else if (type.kind === "apply") {
      visit(type.fn, bound, arity + 1);
      visit(type.argument, bound);
    } else if (type.kind === "function") {
      visit(type.from, bound);
      visit(type.to, bound);
    } else if (type.kind === "forall" || type.kind === "lambda") {
      visit(type.body, [...bound, ...type.binders.map(({ name }) => name.text)]);
    } else if (type.kind === "list" || type.kind === "tuple") {
      for (const part of type.kind === "list" ? [type.element] : type.members) visit(part, bound);
    }
  };
  for (const type of types) visit(type, []);
  return arities;
}
