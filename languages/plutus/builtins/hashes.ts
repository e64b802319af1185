import { blake2b } from "@noble/hashes/blake2.js";
import { ripemd160 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { keccak_256, sha3_256 } from "@noble/hashes/sha3.js";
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
  row("sha2_256", 18, Since.launch, [CAPPED_BYTES], BYTES, ([bytes]) => sha256(bytes)),
  row("sha3_256", 19, Since.launch, [CAPPED_BYTES], BYTES, ([bytes]) => sha3_256(bytes)),
  row("blake2b_256", 20, Since.launch, [CAPPED_BYTES], BYTES, ([bytes]) => blake2b256(bytes)),
  row("keccak_256", 71, Since.chang, [CAPPED_BYTES], BYTES, ([bytes]) => keccak_256(bytes)),
  row("blake2b_224", 72, Since.chang, [CAPPED_BYTES], BYTES, ([bytes]) => blake2b224(bytes)),
  row("ripemd_160", 86, Since.plomin, [CAPPED_BYTES], BYTES, ([bytes]) => ripemd160(bytes)),
];
