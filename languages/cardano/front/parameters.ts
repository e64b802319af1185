import { DiagnosticError } from "../../../src/core/diagnostic.ts";
import { attempt } from "../../../src/core/failure.ts";
import { listType, PAIR, UNIT } from "../../../src/core/standard-types.ts";
import type { Term } from "../../../src/core/term.ts";
import { BOOL, BYTES, dataType, INTEGER, STRING, type Type } from "../../../src/core/type.ts";
import { topScope } from "../../pir/elaborate/scope.ts";
import type { Module } from "../../pir/module.ts";
import { checkWhole } from "../../pir/properties/property.ts";
import type { Expression } from "../../pir/syntax/tree.ts";
import { encode } from "../../pir/views/encode.ts";
import type { Layout } from "../../pir/views/layout.ts";
import { type SpecialLayouts, typeLayout } from "../../pir/views/type-layout.ts";
import { DATA_TYPE } from "../../plutus/datatypes.ts";
import { isData, type Schema } from "../../plutus/files/schema.ts";
import type { Argument } from "../../plutus/files/script.ts";
import { variableNameGiver } from "./names.ts";
import type { SchemaTypes } from "./schema-types.ts";

/** The names that a property on a script has in scope anyway. */
const RESERVED = "tx datum redeemer self ownInput purpose rawDatum rawRedeemer result hashOf param".split(" ");

export interface Parameter {
  readonly argument: Argument;
  /** What clauses call it. */
  readonly name: string;
  /** The type at which the script takes it. */
  readonly type: Type;
  /** How clauses view it, where that type is `Data`. */
  readonly layout?: Layout;
}

export function parametersOf(types: SchemaTypes, pending: readonly Argument[]): Parameter[] {
  const give = variableNameGiver(RESERVED);
  return pending.map((argument) => {
    const { name, schema } = argument;
    return {
      argument,
      name: give(name),
      type: constantType(schema),
      layout: isData(schema) ? types.layoutOf(schema) : undefined,
    };
  });
}

function constantType(schema: Schema): Type {
  switch (schema.kind) {
    case "#integer":
      return INTEGER;
    case "#bytes":
      return BYTES;
    case "#string":
      return STRING;
    case "#boolean":
      return BOOL;
    case "#unit":
      return dataType(UNIT);
    case "#list":
      return listType(constantType(schema.item));
    case "#pair":
      return dataType(PAIR, [constantType(schema.left), constantType(schema.right)]);
    default:
      return DATA_TYPE;
  }
}

/** What a `param` clause gives the script. It may be written at the view's type or as `Data`; with no view, at any type. */
export function fixedValue(
  module: Module,
  { type, layout }: Parameter,
  body: Expression,
  special: SpecialLayouts,
): Term {
  if (!layout) return checkWhole(topScope(module), body, type);
  try {
    return encode(layout, checkWhole(topScope(module), body, layout.type));
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    const other = atItsOwnType(module, body, special);
    if (other && (layout.kind === "data" || other.layout.kind === "data")) return encode(other.layout, other.term);
    throw error;
  }
}

function atItsOwnType(
  module: Module,
  body: Expression,
  special: SpecialLayouts,
): { term: Term; layout: Layout } | undefined {
  const scope = topScope(module);
  const type = scope.solver.hole();
  const term = attempt("The value", () => checkWhole(scope, body, type));
  const layout = typeLayout(type, special);
  return term._tag === "Right" && layout ? { term: term.right, layout } : undefined;
}
