import type { Builtin } from "../../../src/core/language.ts";
import type { Source } from "../../../src/core/source.ts";
import { declareTypes } from "../elaborate/datatypes.ts";
import { mergeSignatures, signedDefinition } from "../elaborate/definitions.ts";
import { lazy } from "../elaborate/lazy.ts";
import type { Module } from "../module.ts";
import { parseDeclarations } from "../syntax/parser.ts";
import type { Declaration } from "../syntax/tree.ts";

/**
 * Reads a library's types now, and each of its functions when something first uses it. So each declaration must start
 * at the left margin, and each function with a signature.
 */
export function declareOnDemand(module: Module, source: Source): void {
  const starts = [...source.text.matchAll(/^(?:data |type |([\w']+) :)/gm)];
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
  declareTypes(module, types);
}

export function declareBuiltin(module: Module, { name, type }: Builtin): void {
  module.define("value", name, { kind: "term", refer: (span) => ({ term: { kind: "builtin", name, span }, type }) });
}
