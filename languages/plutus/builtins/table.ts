import { BITWISE_BUILTINS } from "./bitwise.ts";
import { BLS_BUILTINS } from "./bls.ts";
import { CONVERSION_BUILTINS } from "./conversions.ts";
import { HASH_BUILTINS } from "./hashes.ts";
import { INTEGER_BUILTINS } from "./integers.ts";
import type { BuiltinRow } from "./row.ts";
import { SIGNATURE_BUILTINS } from "./signatures.ts";
import { STRING_BUILTINS } from "./strings.ts";
import { STRUCTURAL_BUILTINS } from "./structural.ts";
import { TEXT_BUILTINS } from "./text.ts";
import { VALUE_BUILTINS } from "./values.ts";

const ROWS: readonly BuiltinRow[] = [
  ...INTEGER_BUILTINS,
  ...STRING_BUILTINS,
  ...TEXT_BUILTINS,
  ...CONVERSION_BUILTINS,
  ...BITWISE_BUILTINS,
  ...STRUCTURAL_BUILTINS,
  ...VALUE_BUILTINS,
  ...HASH_BUILTINS,
  ...SIGNATURE_BUILTINS,
  ...BLS_BUILTINS,
];

export const BUILTINS: ReadonlyMap<string, BuiltinRow> = new Map(ROWS.map((row) => [row.name, row]));

const BY_TAG: ReadonlyMap<number, BuiltinRow> = new Map(ROWS.map((row) => [row.tag, row]));

export function builtinTagged(tag: number): BuiltinRow | undefined {
  return BY_TAG.get(tag);
}

/** For a name that a reader has already accepted. */
export function builtinNamed(name: string): BuiltinRow {
  const row = BUILTINS.get(name);
  if (!row) throw new Error(`No builtin is named ${name}.`);
  return row;
}
