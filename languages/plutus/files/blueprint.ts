import type { PlutusVersion } from "../versions.ts";
import { lazyCode } from "./code.ts";
import { asArray, asObject, asString, type JsonObject, parsePlutusVersion } from "./json.ts";
import { type Schema, schemaResolver } from "./schema.ts";
import { type Argument, PURPOSES, type Purpose, type Script } from "./script.ts";

/** Reads a CIP-57 blueprint. */
export function blueprintScripts(path: string, blueprint: JsonObject, validators: readonly JsonObject[]): Script[] {
  const plutusVersion = parsePlutusVersion(asObject(blueprint.preamble)?.plutusVersion, path);
  const resolve = schemaResolver(asObject(blueprint.definitions ?? blueprint.$defs) ?? {});
  const titles = validators.map((validator) => asString(validator.title) ?? "validator");

  function argument(json: unknown, fallbackName: string): Argument {
    const { title, schema, oneOf } = asObject(json) ?? {};
    // An argument may instead list one alternative per purpose.
    const alternatives = asArray(oneOf)?.map((alternative) => asObject(alternative)?.schema);
    return {
      name: asString(title) ?? fallbackName,
      schema: resolve(schema ?? (alternatives?.length === 1 ? alternatives[0] : { anyOf: alternatives })),
    };
  }

  return validators.map((validator, position) => {
    const title = titles[position];
    const hex = asString(validator.compiledCode);
    const handler = plutusVersion === "V1" || plutusVersion === "V2" ? undefined : handlerOf(title);
    const redeemer = validator.redeemer ? argument(validator.redeemer, "redeemer") : undefined;
    return {
      title,
      description: asString(validator.description),
      code: lazyCode(`${path}, "${title}"`, hex),
      hasCode: Boolean(hex),
      plutusVersion,
      declaredHash: asString(validator.hash)?.toLowerCase(),
      purposes:
        declaredPurposes(validator) ?? handlerPurposes(handler, titles) ?? impliedPurposes(validator, plutusVersion),
      parameters: (asArray(validator.parameters) ?? []).map((json, index) => argument(json, `parameter${index + 1}`)),
      datum: validator.datum ? argument(validator.datum, "datum") : undefined,
      redeemer,
      wrapsRedeemer: redeemer !== undefined && isRedeemerWrapper(redeemer.schema),
      isFallback: handler?.name === "else",
    };
  });
}

interface Handler {
  readonly validator: string;
  readonly name: string;
}

/** Aiken 1.1 writes `module.validator.purpose`. In an older title the last word is a name of the author's choosing. */
function handlerOf(title: string): Handler | undefined {
  const parts = title.split(".");
  return parts.length < 3 ? undefined : { validator: parts.slice(0, -1).join("."), name: parts[parts.length - 1] };
}

function handlerPurposes(handler: Handler | undefined, titles: readonly string[]): readonly Purpose[] | undefined {
  if (handler?.name === "else")
    return PURPOSES.filter((purpose) => !titles.includes(`${handler.validator}.${purpose}`));
  return purposesAmong([handler?.name]);
}

/** The redeemer's `purpose`: a string, or a `oneOf` of them. A datum's is always `spend`, which rules out nothing. */
function declaredPurposes(validator: JsonObject): readonly Purpose[] | undefined {
  const alternatives = (json: unknown) => asArray(asObject(json)?.oneOf) ?? [json];
  return purposesAmong(
    alternatives(validator.redeemer).flatMap((redeemer) => alternatives(asObject(redeemer)?.purpose)),
  );
}

/** Before V3, a spending script always takes a datum. */
function impliedPurposes({ datum, redeemer }: JsonObject, version: PlutusVersion | undefined): readonly Purpose[] {
  if (datum) return ["spend"];
  return redeemer && version !== "V3" ? PURPOSES.filter((purpose) => purpose !== "spend") : PURPOSES;
}

function purposesAmong(words: readonly unknown[]): readonly Purpose[] | undefined {
  const purposes = PURPOSES.filter((purpose) => words.includes(purpose));
  return purposes.length > 0 ? purposes : undefined;
}

function isRedeemerWrapper(schema: Schema): boolean {
  return schema.title === "Wrapped Redeemer" && schema.kind === "constructors" && schema.constructors[0].index === 1;
}
