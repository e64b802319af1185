/** The names for one run of a script in a transaction. */
import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import type { Binder, Term } from "../../../src/core/term.ts";
import { dataType, type Type } from "../../../src/core/type.ts";
import { branch, variable } from "../../pir/elaborate/build.ts";
import { maybeDatatype } from "../../pir/library/prelude.ts";
import type { Module, Typed } from "../../pir/module.ts";
import { call, fieldAt, hasIndex, open } from "../../pir/views/data-terms.ts";
import { failingAt, type Reading, viewAs } from "../../pir/views/decode.ts";
import { DATA_LAYOUT, type Layout } from "../../pir/views/layout.ts";
import { DATA_TYPE } from "../../plutus/datatypes.ts";
import type { Script } from "../../plutus/files/script.ts";
import { ledgerDatatype, ledgerDefinition } from "../library/modules.ts";
import type { Setting } from "../setting.ts";
import type { Lets } from "./lets.ts";
import type { Run } from "./run.ts";
import { redeemerSchema, type SchemaTypes } from "./schema-types.ts";

type RunInputs = Pick<Setting, "tx" | "run" | "redeemer">;

export function runLayouts(types: SchemaTypes, script: Script): { datum: Layout; redeemer: Layout } {
  const [datum, redeemer] = [script.datum?.schema, redeemerSchema(script)].map((schema) =>
    schema ? types.layoutOf(schema) : DATA_LAYOUT,
  );
  return { datum, redeemer };
}

export function defineRun(module: Module, lets: Lets, types: SchemaTypes, { script, purpose }: Run): RunInputs {
  const tx = { name: "tx", type: dataType(ledgerDatatype("Tx")) };
  const run = { name: "purpose", type: dataType(ledgerDatatype("Purpose")) };
  const redeemer = { name: "redeemer", type: DATA_TYPE };
  const inputType = dataType(ledgerDatatype("Input"));
  const layouts = runLayouts(types, script);
  const lookUp = (name: string, type: Type): Binder =>
    lets.define(name, dataType(maybeDatatype(), [type]), () =>
      call(ledgerDefinition(name), [], variable(tx), variable(run)),
    );
  const [rawDatum, spent] = [lookUp("datumFor", DATA_TYPE), lookUp("spentInput", inputType)];

  const define = (name: string, refer: (span: Span) => Typed): void =>
    module.define("value", name, { kind: "term", refer });
  const defineSpending = (name: string, refer: (span: Span) => Typed): void =>
    define(name, (span) => {
      if (purpose === "spend") return refer(span);
      throw errorAt(
        span,
        `Only a script that runs for \`spend\` has \`${name}\`, and this one runs for \`${purpose}\`.`,
      );
    });
  const view = (name: string, layout: Layout, read: Reading, span: Span): Typed => ({
    term: viewAs(layout, read, { name: `the ${name}`, span }),
    type: layout.type,
  });

  for (const [name, binder] of Object.entries({ tx, purpose: run, rawRedeemer: redeemer, rawDatum })) {
    define(name, (span) => ({ term: variable(binder, span), type: binder.type }));
  }
  const readRedeemer: Reading = script.wrapsRedeemer ? unwrapping(variable(redeemer)) : () => variable(redeemer);
  define("redeemer", (span) => view("redeemer", layouts.redeemer, readRedeemer, span));
  const readDatum: Reading = (absent) => orElse(rawDatum, DATA_TYPE, absent("the spent output has no datum"));
  defineSpending("datum", (span) => view("datum", layouts.datum, readDatum, span));
  defineSpending("ownInput", (span) => ({
    term: orElse(spent, inputType, failingAt(span, inputType)("this run spends no input")),
    type: inputType,
  }));
  return { tx, run, redeemer };
}

/** The constructors that the schema declares for the redeemer. */
export function redeemerCases(types: SchemaTypes, script: Script): Setting["redeemerCases"] {
  const layout = runLayouts(types, script).redeemer;
  const declared = layout.kind === "tagged" ? layout.alternatives.map(({ variant }) => variant.name) : [];
  const names = layout.kind === "bool" ? ["False", "True"] : declared;
  return names.map((name) => ({ name, condition: `redeemer is ${name}` }));
}

function orElse(maybe: Binder, type: Type, otherwise: Term): Term {
  return open(variable(maybe), maybeDatatype().constructors[1], [type], type, (value) => value, otherwise);
}

/** The script takes any tag but 0 for the wrapper, so the view does too. */
function unwrapping(redeemer: Term): Reading {
  return (absent) => {
    const bare = absent("the redeemer is not wrapped in constructor 1");
    return branch(hasIndex(redeemer, 0), bare, fieldAt(redeemer, 0, bare));
  };
}
