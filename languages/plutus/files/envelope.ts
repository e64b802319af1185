import { reject } from "../errors.ts";
import { lazyCode } from "./code.ts";
import { asArray, asString, type JsonObject, parsePlutusVersion } from "./json.ts";
import { ANY_DATA, type Schema } from "./schema.ts";
import { type Argument, PURPOSES, type Purpose, type Script } from "./script.ts";

/** Ply gives `MintingPolicyRole` to every script that takes no datum. */
const PLY_ROLES = new Map<unknown, readonly Purpose[]>([
  ["ValidatorRole", ["spend"]],
  ["MintingPolicyRole", PURPOSES.filter((purpose) => purpose !== "spend")],
]);

/** Reads a text envelope, a Ply envelope, or any object that holds a script's hex beside such fields. */
export function envelopeScript(place: string, title: string, envelope: JsonObject, hex: string): Script {
  const type = asString(envelope.type);
  const plutusVersion = parsePlutusVersion(type, place) ?? parsePlutusVersion(envelope.version, place);
  if (type && !plutusVersion && "cborHex" in envelope && !/plutus/i.test(type)) {
    reject(`${place} holds a ${type}, not a Plutus script.`);
  }
  return {
    title,
    description: asString(envelope.description) || undefined,
    code: lazyCode(place, hex),
    hasCode: hex !== "",
    plutusVersion,
    declaredHash: asString(envelope.hash)?.toLowerCase(),
    purposes: PLY_ROLES.get(envelope.role) ?? PURPOSES,
    parameters: PLY_ROLES.has(envelope.role) ? asArray(envelope.params)?.map(plyParameter) : undefined,
  };
}

function plyParameter(json: unknown, index: number): Argument {
  const title = asString(json) ?? "Data";
  const words = title.split(/[#\s]/).map((qualified) => qualified.replace(/^.*:/, ""));
  return { name: `parameter${index + 1}`, schema: { ...plySchema(words), title } };
}

const PLY_BYTES =
  /^((Builtin)?ByteString|CurrencySymbol|TokenName|TxId|(PubKey|Datum|Redeemer|Script|Validator|MintingPolicy)Hash)$/;

/** Ply passes these Haskell types as builtin constants, and all others as Data. `words` is a type in prefix order. */
function plySchema(words: string[]): Schema {
  const name = words.shift() ?? "";
  if (PLY_BYTES.test(name)) return { kind: "#bytes" };
  switch (name) {
    case "Integer":
    case "POSIXTime":
    case "DiffMilliSeconds":
      return { kind: "#integer" };
    case "Bool":
      return { kind: "#boolean" };
    case "Text":
      return { kind: "#string" };
    case "()":
    case "Unit":
      return { kind: "#unit" };
    case "[]":
    case "List":
      return { kind: "#list", item: plySchema(words) };
    case "(,)":
    case "Tuple2":
      return { kind: "#pair", left: plySchema(words), right: plySchema(words) };
    case "Value":
    case "Map":
      return { kind: "#list", item: { kind: "#pair", left: ANY_DATA, right: ANY_DATA } };
    default:
      return ANY_DATA;
  }
}
