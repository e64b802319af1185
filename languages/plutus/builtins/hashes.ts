import { blake2b } from "@noble/hashes/blake2.js";
import { ripemd160 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { keccak_256, sha3_256 } from "@noble/hashes/sha3.js";
import type { Availability } from "../versions.ts";
import { type BuiltinRow, BYTES, CAPPED_BYTES, row, Since } from "./row.ts";

/** The hash of keys and scripts. */
export function blake2b224(bytes: Uint8Array): Uint8Array {
  return blake2b(bytes, { dkLen: 28 });
}

/** The hash of datums and transactions. */
export function blake2b256(bytes: Uint8Array): Uint8Array {
  return blake2b(bytes, { dkLen: 32 });
}

export const HASH_BUILTINS: readonly BuiltinRow[] = [
  hash("sha2_256", 18, Since.launch, 32, sha256),
  hash("sha3_256", 19, Since.launch, 32, sha3_256),
  hash("blake2b_256", 20, Since.launch, 32, blake2b256),
  hash("keccak_256", 71, Since.chang, 32, keccak_256),
  hash("blake2b_224", 72, Since.chang, 28, blake2b224),
  hash("ripemd_160", 86, Since.plomin, 20, ripemd160),
];

function hash(
  name: string,
  tag: number,
  since: Availability,
  length: number,
  digest: (bytes: Uint8Array) => Uint8Array,
): BuiltinRow {
  return {
    ...row(name, tag, since, [CAPPED_BYTES], BYTES, ([bytes]) => digest(bytes)),
    symbolic: { injective: "assumed", length: (pool) => pool.integer(length) },
  };
}
