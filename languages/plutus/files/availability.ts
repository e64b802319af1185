import { Since } from "../builtins/row.ts";
import { builtinNamed } from "../builtins/table.ts";
import { typeTags } from "../syntax/flat-constant.ts";
import { type Uplc, uplcSubterms } from "../syntax/uplc.ts";
import { type Availability, isAvailable, type PlutusVersion, semanticsOf } from "../versions.ts";
import type { Code } from "./code.ts";

const UPLC_VERSIONS: ReadonlyMap<string, Availability> = new Map<string, Availability>([
  ["1.0.0", Since.launch],
  ["1.1.0", Since.chang],
]);

const MAX_CONSTR_FIELDS = 1024;
const MAX_TYPE_SIZE = 32;

/** A sentence for each reason why the ledger would refuse to run the script. Dead code counts. */
export function unavailableFeatures(code: Code, version: PlutusVersion, protocol: number): string[] {
  const reasons = new Set<string>();
  const { capped } = semanticsOf(version, protocol);

  function need(feature: string, since: Availability): void {
    if (isAvailable(since, version, protocol)) return;
    const first = since[version];
    reasons.add(
      first
        ? `${feature} needs protocol version ${first} in Plutus ${version}.`
        : `${feature} is not available in any protocol version.`,
    );
  }

  const uplcVersion = code.program.version.join(".");
  need(`Plutus Core ${uplcVersion}`, UPLC_VERSIONS.get(uplcVersion) ?? Since.never);
  if (code.hasTrailingBytes && version === "V3") reasons.add("Plutus V3 allows no bytes after the script.");
  const pending: Uplc[] = [code.program.term];
  for (const term of pending) {
    if (term.kind === "builtin") need(`\`${term.name}\``, builtinNamed(term.name).since);
    if (capped && term.kind === "constr" && term.fields.length > MAX_CONSTR_FIELDS) {
      reasons.add(`A \`constr\` has more than ${MAX_CONSTR_FIELDS} fields.`);
    }
    if (capped && term.kind === "constant" && typeTags(term.type).length > MAX_TYPE_SIZE) {
      reasons.add(`A constant's type has more than ${MAX_TYPE_SIZE} parts.`);
    }
    for (const part of uplcSubterms(term)) pending.push(part);
  }
  return [...reasons];
}
