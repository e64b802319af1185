import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { LIST } from "../../../src/core/standard-types.ts";
import { counted } from "../../../src/core/suggest.ts";
import { type Binder, type Literal, literalType } from "../../../src/core/term.ts";
import { type Constructor, dataType, fieldTypes, type Type } from "../../../src/core/type.ts";
import { tupleDatatype } from "../library/prelude.ts";
import type { Pattern, Word } from "../syntax/tree.ts";
import { requireDistinct } from "./distinct.ts";
import { arrangeFields } from "./records.ts";
import { resolveConstructor, type Scope } from "./scope.ts";
import { expectType } from "./solver.ts";
import { checkType } from "./types.ts";

/** A pattern with its names resolved and its notation gone. */
export type Shape =
  | { readonly kind: "any"; readonly binder?: Binder }
  | { readonly kind: "literal"; readonly value: Literal }
  | ConstructorShape;

export interface ConstructorShape {
  readonly kind: "construct";
  readonly variant: Constructor;
  readonly typeArguments: readonly Type[];
  readonly fields: readonly Shape[];
}

export const ANYTHING: Shape = { kind: "any" };

export function checkPattern(scope: Scope, whole: Pattern, subject: Type): { shape: Shape; binders: Binder[] } {
  requireDistinct(variablesOf(whole), "is bound twice in this pattern");
  const binders: Binder[] = [];

  const constructed = (
    variant: Constructor,
    parts: readonly (Pattern | undefined)[],
    type: Type,
    span: Span,
  ): Shape => {
    const typeArguments = scope.solver.holesFor(variant.datatype);
    expectType(dataType(variant.datatype, typeArguments), type, span);
    if (parts.length !== variant.fields.length) {
      const has = counted(variant.fields.length, "field");
      throw errorAt(span, `\`${variant.name}\` has ${has}, but this pattern gives it ${parts.length}.`);
    }
    const fields = fieldTypes(variant, typeArguments).map((field, index) => visit(parts[index], field));
    return { kind: "construct", variant, typeArguments, fields };
  };

  const visit = (pattern: Pattern | undefined, type: Type): Shape => {
    switch (pattern?.kind) {
      case undefined:
      case "wildcard":
        return ANYTHING;
      case "variable": {
        const binder = { name: pattern.name.text, type };
        binders.push(binder);
        return { kind: "any", binder };
      }
      case "literal":
        expectType(literalType(pattern.value), type, pattern.span);
        return { kind: "literal", value: pattern.value };
      case "annotated": {
        const annotation = checkType(scope, pattern.type);
        expectType(annotation, type, pattern.type.span);
        return visit(pattern.pattern, annotation);
      }
      case "construct":
        return constructed(resolveConstructor(scope.module, pattern.head, type), pattern.fields, type, pattern.span);
      case "record": {
        const variant = resolveConstructor(scope.module, pattern.head, type);
        return constructed(variant, arrangeFields(scope.module, variant, pattern.fields), type, pattern.span);
      }
      case "tuple":
        return constructed(tupleDatatype(pattern.members.length).constructors[0], pattern.members, type, pattern.span);
      case "list": {
        const [nil, cons] = LIST.constructors;
        const typeArguments = [scope.solver.hole()];
        expectType(dataType(cons.datatype, typeArguments), type, pattern.span);
        const items = pattern.items.map((item) => visit(item, typeArguments[0]));
        return items.reduceRight(
          (rest, item): Shape => ({ kind: "construct", variant: cons, typeArguments, fields: [item, rest] }),
          pattern.rest ? visit(pattern.rest, type) : { kind: "construct", variant: nil, typeArguments, fields: [] },
        );
      }
    }
  };

  return { shape: visit(whole, subject), binders };
}

export function variablesOf(pattern: Pattern): Word[] {
  switch (pattern.kind) {
    case "wildcard":
    case "literal":
      return [];
    case "variable":
      return [pattern.name];
    case "annotated":
      return variablesOf(pattern.pattern);
    case "construct":
      return pattern.fields.flatMap(variablesOf);
    case "record":
      return pattern.fields.flatMap(({ value }) => variablesOf(value));
    case "tuple":
      return pattern.members.flatMap(variablesOf);
    case "list":
      return [...pattern.items, ...(pattern.rest ? [pattern.rest] : [])].flatMap(variablesOf);
  }
}
