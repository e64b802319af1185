import type { Source } from "../../../src/core/source.ts";
import { asData, BOOL, BYTES, type Datatype, INTEGER, STAR, STRING, type Type } from "../../../src/core/type.ts";
import { PIR_BUILTINS } from "../builtins.ts";
import { declareTypes } from "../elaborate/datatypes.ts";
import { mergeSignatures, signedDefinition } from "../elaborate/definitions.ts";
import { lazy } from "../elaborate/lazy.ts";
import { Module } from "../module.ts";
import { parseDeclarations } from "../syntax/parser.ts";
import type { Declaration } from "../syntax/tree.ts";
import text from "./Prelude.pir";

const NOTATIONS = new Map<string, Datatype["notation"]>([
  ["List", "list"],
  ["Pair", "tuple"],
  ["Unit", "tuple"],
]);

/** One module for the whole process, so that its datatypes are the same in every file. */
export const prelude: () => Module = lazy(() => {
  const module = new Module("Prelude");
  for (const type of [INTEGER, BOOL, STRING, BYTES]) {
    if (type.kind === "builtin") module.define("type", type.name, { type });
  }
  for (const { name, type } of PIR_BUILTINS.values()) {
    if (!/^\w+$/.test(name)) continue;
    module.define("value", name, { kind: "term", refer: (span) => ({ term: { kind: "builtin", name, span }, type }) });
  }
  declareOnDemand(module, { path: "Prelude.pir", text });
  return module;
});

/** Reads a library's types now, and each of its functions when something first uses it. */
function declareOnDemand(module: Module, source: Source): void {
  const starts = [...source.text.matchAll(/^(?:data |type |(\w+) :)/gm)];
  const types: Declaration[] = [];
  for (const [position, { index: start, 1: name }] of starts.entries()) {
    const parse = (): Declaration[] => parseDeclarations(source, start, starts[position + 1]?.index);
    if (!name) {
      types.push(...parse());
      continue;
    }
    const span = { source, start, end: start + name.length };
    const declaration = lazy(() => mergeSignatures(parse().filter((part) => part.kind === "value"))[0]);
    module.define("value", name, signedDefinition(module, { ...span, text: name }, declaration));
  }
  declareTypes(module, types, NOTATIONS);
}

function preludeDatatype(name: string): Datatype {
  return asData(prelude().own("type", name)[0].type)?.datatype as Datatype;
}

/** The type of `[…]`, whatever a file calls `List`. */
export const listDatatype: () => Datatype = lazy(() => preludeDatatype("List"));

const largerTuples = new Map<number, Datatype>();

export function tupleDatatype(size: number): Datatype {
  if (size <= 2) return preludeDatatype(size === 0 ? "Unit" : "Pair");
  const known = largerTuples.get(size);
  if (known) return known;
  const parameters = Array.from({ length: size }, (_, index) => ({ name: `t${index}`, kind: STAR }));
  const datatype: Datatype = { name: `Tuple${size}`, parameters, constructors: [], notation: "tuple" };
  const fields = parameters.map((variable): { type: Type } => ({ type: { kind: "variable", variable } }));
  datatype.constructors.push({ name: datatype.name, datatype, tag: 0, fields });
  largerTuples.set(size, datatype);
  return datatype;
}
