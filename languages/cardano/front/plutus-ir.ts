import { map } from "fp-ts/lib/Either.js";
import { attempt } from "../../../src/core/failure.ts";
import type { Language, Program } from "../../../src/core/language.ts";
import { readSource } from "../../../src/core/read-source.ts";
import { excerpt, type Span, spanText } from "../../../src/core/source.ts";
import { PAIR, UNIT } from "../../../src/core/standard-types.ts";
import { counted } from "../../../src/core/suggest.ts";
import { targetOf } from "../../../src/core/target.ts";
import type { Definition } from "../../../src/core/term.ts";
import { asData, dataType } from "../../../src/core/type.ts";
import type { Primitive } from "../../../src/symeval/primitive.ts";
import { construct } from "../../pir/elaborate/build.ts";
import { prelude } from "../../pir/library/prelude.ts";
import { loadOn } from "../../pir/loader.ts";
import { Module } from "../../pir/module.ts";
import { outlineDatatype } from "../../pir/outline.ts";
import { programOf } from "../../pir/program.ts";
import type { Subject } from "../../pir/properties/property.ts";
import { type IrProgram, readPlutusIr } from "../../plutus/ir/read.ts";
import { dataModule, plutusBuiltins } from "../library/modules.ts";
import { cardanoBuiltins } from "../running.ts";
import { onWellFormedInputs } from "./builtin-inputs.ts";

/** Plutus IR as an ordinary typed program: its inputs are any values of their types, with no ledger behind them. */
export const plutusIr: Language<Primitive> = {
  name: "plutus-ir",
  load: (path) => attempt(path, () => load(path)),
};

function load(path: string): Program<Primitive> {
  const target = targetOf(path);
  const program = readPlutusIr(readSource(target.path, target.wantedAt));
  const module = moduleOf(target.path, program);
  const file = loadOn({ libraries: [prelude(), dataModule(), plutusBuiltins(), module], includes: ["Prelude"] }, path);
  const typed = programOf(file, {
    language: "Plutus IR",
    builtins: cardanoBuiltins(),
    module,
    types: () => program.datatypes.map(outlineDatatype),
    refine: (subject) => ({
      ...subject,
      usualResult: asData(subject.resultType)?.datatype === UNIT ? RETURNS : undefined,
      assumptions: [...subject.assumptions, ...ambiguityNote(program.ambiguities)],
    }),
  });
  return {
    ...typed,
    properties: typed.properties.map(onWellFormedInputs),
    propertyFrom: (text) => map(onWellFormedInputs)(typed.propertyFrom(text)),
  };
}

/** A validator that gives `Unit` accepts by returning at all. */
const RETURNS: Subject["usualResult"] = { term: construct(UNIT.constructors[0], [], []), text: "()" };

function moduleOf(path: string, { main, validator, definitions, datatypes }: IrProgram): Module {
  const module = new Module(path);
  const define = (definition: Definition): void =>
    module.define("value", definition.name, {
      kind: "term",
      definition,
      refer: (span) => ({ term: { kind: "global", definition, span }, type: definition.type }),
    });
  for (const definition of [...(validator ? [validator] : []), main, ...definitions]) define(definition);
  // Haskell's name for what is taken as Pir's pair.
  if (!datatypes.some(({ name }) => name === "Tuple2")) {
    module.define("type", "Tuple2", { type: dataType(PAIR) });
    module.define("variant", "Tuple2", PAIR.constructors[0]);
  }
  for (const datatype of datatypes) {
    module.define("type", datatype.name, { type: dataType(datatype) });
    module.defineConstructors(datatype);
  }
  return module;
}

function ambiguityNote(uses: readonly Span[]): string[] {
  if (uses.length === 0) return [];
  const { file, line } = excerpt(uses[0]);
  const first = `\`${spanText(uses[0])}\` at ${file}:${line}`;
  return [
    `in ${counted(uses.length, "place")}, from ${first} on, a name that fits several bindings means the likeliest one; print the program with unique names to be sure`,
  ];
}
