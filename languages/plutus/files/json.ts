import type { Source } from "../../../src/core/source.ts";
import { reject, rejectAt } from "../errors.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../versions.ts";

// Many tools write these files, and few follow the schema in full. A field of the wrong type counts as absent.

export type JsonObject = Readonly<Record<string, unknown>>;

export function asObject(json: unknown): JsonObject | undefined {
  return typeof json === "object" && json !== null && !Array.isArray(json) ? (json as JsonObject) : undefined;
}

export function asArray(json: unknown): readonly unknown[] | undefined {
  return Array.isArray(json) ? json : undefined;
}

export function asString(json: unknown): string | undefined {
  return typeof json === "string" ? json : undefined;
}

export function parseJson(source: Source): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const [cause, position] = (error as SyntaxError).message.split(/(?: in JSON)? at position /);
    const message = `${source.path} is not valid JSON: ${cause.replace(/, .* is not valid JSON$/s, "")}.`;
    const start = Number.parseInt(position, 10);
    return Number.isNaN(start) ? reject(message) : rejectAt({ source, start, end: start + 1 }, message);
  }
}

/** Reads `v2`, `PlutusV2`, `ScriptV2` and `PlutusScriptV2`. Other text names no version. */
export function parsePlutusVersion(json: unknown, place: string): PlutusVersion | undefined {
  const number = /^(?:Plutus)?(?:Script)?V(\d+)$/i.exec(asString(json) ?? "")?.[1];
  if (number === undefined) return undefined;
  return PLUTUS_VERSIONS[Number(number) - 1] ?? reject(`${place}: Plutus V${number} is not supported, only V1 to V3.`);
}
