import { attempt } from "../../src/core/failure.ts";
import type { Language, Program, TargetFlags } from "../../src/core/language.ts";
import type { Property, PropertyText } from "../../src/core/property.ts";
import { targetOf } from "../../src/core/target.ts";
import type { Primitive } from "../../src/symeval/primitive.ts";
import { loadOn } from "../pir/loader.ts";
import { outlineDatatype, outlineProperties, outlineTypes } from "../pir/outline.ts";
import { printValue } from "../pir/print.ts";
import { parserIn } from "../pir/program.ts";
import { claimFromFlags, declaredProperties } from "../pir/properties/claims.ts";
import { ONLY_SCRIPT } from "../plutus/files/script.ts";
import { outlineScripts } from "./front/outline.ts";
import { ScriptProperties } from "./front/properties.ts";
import { subjectRun } from "./front/run.ts";
import { openScriptFile } from "./front/script-file.ts";
import { starter } from "./front/starter.ts";
import { defaultScript, matchingScripts, type Title } from "./front/titles.ts";
import { cardanoBuiltins } from "./running.ts";

export const cardano: Language<Primitive> = {
  name: "cardano",
  load: (path, flags = {}) => attempt(path, () => programOf(path, flags)),
};

function programOf(path: string, flags: TargetFlags): Program<Primitive> {
  const file = openScriptFile(targetOf(path), flags);
  const loaded = loadOn(file.host, path);
  const elaborator = new ScriptProperties(file, loaded.module);
  const properties = declaredProperties(loaded.declarations, (declaration, claim) =>
    elaborator.declared(declaration, claim),
  );

  function propertyFrom(text: PropertyText): Property {
    const title =
      text.entry === undefined ? { text: defaultScript(file)?.title ?? ONLY_SCRIPT } : flagTitle(text.entry);
    const run = subjectRun(file, title, file.flags);
    return elaborator.on(run, claimFromFlags(text, run.script.title));
  }

  return {
    builtins: cardanoBuiltins(),
    properties,
    propertyFrom: (text) => attempt("The property", () => propertyFrom(text)),
    entriesMeant(text) {
      const chosen = defaultScript(file);
      const meant = text === undefined ? (chosen ? [chosen] : []) : matchingScripts(file, flagTitle(text).text);
      return meant.map(({ title }) => title);
    },
    clause: (property, text) => attempt("The clause", () => elaborator.clause(property, text)),
    print: printValue,
    parse: parserIn(loaded.module),
    outline: () => ({
      language: "Untyped Plutus Core",
      entries: outlineScripts(file),
      types: [...file.types.datatypes.map(outlineDatatype), ...outlineTypes(loaded)],
      properties: outlineProperties(properties),
    }),
    starter: (entry) =>
      attempt("The script", () => starter(file, entry === undefined ? { text: ONLY_SCRIPT } : flagTitle(entry))),
  };
}

/** The title may come with the quotes that it has in a property file. */
function flagTitle(text: string): Title {
  return {
    text: text.replace(/^"(.*)"$/s, "$1"),
    at: { source: { path: "--entry", text }, start: 0, end: text.length },
  };
}
