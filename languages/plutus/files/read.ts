import { readFileSync } from "node:fs";
import { readSource } from "../../../src/core/read-source.ts";
import type { Source, Span } from "../../../src/core/source.ts";
import { reject, within } from "../errors.ts";
import { parseUplc } from "../syntax/text.ts";
import { blueprintScripts } from "./blueprint.ts";
import { type Code, codeOf, decodeCode, isBinaryScript, parseHex } from "./code.ts";
import { envelopeScript } from "./envelope.ts";
import { asArray, asObject, asString, type JsonObject, parseJson } from "./json.ts";
import { ONLY_SCRIPT, PURPOSES, type Script } from "./script.ts";

const KNOWN_SHAPES = "pirou reads blueprints, text envelopes, hex, binary flat or CBOR, and textual Plutus Core.";

/** The scripts in a file, of which there is at least one. The content decides how it is read, never the name. */
export function readScripts(path: string, wantedAt?: Span): Script[] {
  const binary = readIfBinary(path);
  return binary ? bareScript(within(path, () => decodeCode(binary))) : parseScripts(readSource(path, wantedAt));
}

function readIfBinary(path: string): Uint8Array | undefined {
  try {
    const bytes = new Uint8Array(readFileSync(path));
    return isBinaryScript(bytes) ? bytes : undefined;
  } catch {
    // Reading it as text then says what is wrong.
    return undefined;
  }
}

export function parseScripts(source: Source): Script[] {
  const { path, text } = source;
  if (/^\s*(\(|--|\{-)/.test(text)) return bareScript(codeOf(parseUplc(source)));
  if (/^\s*[[{]/.test(text)) {
    const scripts = jsonScripts(path, parseJson(source));
    return scripts.length > 0 ? withUniqueTitles(scripts) : reject(`${path} holds no Plutus script.`, KNOWN_SHAPES);
  }
  if (text.trim() === "") reject(`${path} is empty.`);
  const bytes = parseHex(text);
  if (bytes) return bareScript(within(path, () => decodeCode(bytes)));
  if (parseHex(`${text}0`)) reject(`${path} has an odd number of hex digits.`, "It may be cut short.");
  return reject(`${path} is not a Plutus script.`, KNOWN_SHAPES);
}

function bareScript(code: Code): Script[] {
  return [{ title: ONLY_SCRIPT, code: () => code, hasCode: true, purposes: PURPOSES }];
}

function jsonScripts(path: string, json: unknown): Script[] {
  const root = asObject(json) ?? {};
  const validators =
    asArray(root.validators)
      ?.map(asObject)
      .filter((validator) => validator !== undefined) ?? [];
  if (root.preamble || validators.some((validator) => "compiledCode" in validator)) {
    return blueprintScripts(path, root, validators);
  }
  const hex = asString(root.cborHex ?? root.rawHex);
  return hex === undefined ? embeddedScripts(path, json) : [envelopeScript(path, ONLY_SCRIPT, root, hex)];
}

/** Under one of these keys, a script is described by the fields beside it, such as `hash` and `type`. */
const CODE_KEYS = ["cborHex", "compiledCode", "script", "validator", "cbor", "code", "bytes"];

/** CBOR byte-string heads, then version 1.0.0 or 1.1.0. */
const SCRIPT_HEX = /^(0x)?(4.|5[0-7]|58..|59....|5a.{8}){0,2}010[01]00[0-9a-f]+$/i;

function isScriptHex(json: unknown): json is string {
  return typeof json === "string" && SCRIPT_HEX.test(json);
}

/** Finds the scripts in a project's own JSON, and titles each by the keys that lead to it. */
function embeddedScripts(path: string, root: unknown): Script[] {
  const scripts: Script[] = [];
  const add = (title: string, holder: JsonObject, hex: string) =>
    scripts.push(envelopeScript(`${path}, "${title}"`, title, holder, hex));
  const pending = [{ json: root, prefix: "" }];
  for (const { json, prefix } of pending) {
    if (typeof json !== "object" || json === null) continue;
    const holder = json as JsonObject;
    const hex = CODE_KEYS.map((key) => holder[key]).find(isScriptHex);
    if (hex) {
      add(asString(holder.title ?? holder.name) ?? (prefix.slice(0, -1) || ONLY_SCRIPT), holder, hex);
      continue;
    }
    for (const [key, value] of Object.entries(holder)) {
      if (isScriptHex(value)) add(prefix + key, {}, value);
      else pending.push({ json: value, prefix: `${prefix}${key}.` });
    }
  }
  return scripts;
}

function withUniqueTitles(scripts: readonly Script[]): Script[] {
  const counts = new Map<string, number>();
  return scripts.map((script) => {
    const count = (counts.get(script.title) ?? 0) + 1;
    counts.set(script.title, count);
    return count === 1 ? script : { ...script, title: `${script.title}#${count}` };
  });
}
