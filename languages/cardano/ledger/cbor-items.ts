import { concatBytes } from "../../plutus/bytes.ts";
import { encodeByteString, encodeHead, Major } from "../../plutus/syntax/cbor.ts";
import type { Accounts, Credential, Hex, OutputRef } from "./transaction.ts";

// The small items that a transaction's CBOR is made of, each in its shortest form.

/** One encoded item. */
export type Cbor = Uint8Array;

/** The fields of a map with numbers for keys. An absent one is left out. */
export type Fields = Readonly<Record<number, Cbor | undefined>>;

export const NULL: Cbor = Uint8Array.of(0xf6);
export const TRUE: Cbor = Uint8Array.of(0xf5);
export const EMPTY_TEXT: Cbor = Uint8Array.of(0x60);

const MAINNET = 1;

export function integer(value: bigint | number): Cbor {
  return value < 0 ? encodeHead(Major.negative, -1n - BigInt(value)) : encodeHead(Major.natural, value);
}

export function bytes(hex: Hex): Cbor {
  return encodeByteString(Buffer.from(hex, "hex"));
}

export function array(...items: readonly Cbor[]): Cbor {
  return concatBytes([encodeHead(Major.array, items.length), ...items]);
}

export function map(entries: readonly (readonly [Cbor, Cbor])[]): Cbor {
  return concatBytes([encodeHead(Major.map, entries.length), ...entries.flat()]);
}

export function tagged(tag: number, item: Cbor): Cbor {
  return concatBytes([encodeHead(Major.tag, tag), item]);
}

/** One alternative of a sum. */
export function variant(tag: number, ...fields: readonly Cbor[]): Cbor {
  return array(integer(tag), ...fields);
}

export function record(fields: Fields): Cbor {
  return map(Object.entries(fields).flatMap(([key, item]) => (item ? [[integer(Number(key)), item] as const] : [])));
}

export function fraction(numerator: bigint, denominator: bigint): Cbor {
  return tagged(30, array(integer(numerator), integer(denominator)));
}

export function reference({ txId, index }: OutputRef): Cbor {
  return array(bytes(txId), integer(index));
}

export function scriptBit({ kind }: Credential): number {
  return kind === "Script" ? 1 : 0;
}

export function credential(value: Credential): Cbor {
  return variant(scriptBit(value), bytes(value.hash));
}

/** `form` is the upper half of the first byte, which says what `payload` holds. */
export function address(form: number, payload: Hex): Cbor {
  return bytes(`${form.toString(16)}${MAINNET}${payload}`);
}

export function rewardAddress(owner: Credential): Cbor {
  return address(14 + scriptBit(owner), owner.hash);
}

export function payments(accounts: Accounts): Cbor {
  return map(accounts.map(([owner, amount]) => [rewardAddress(owner), integer(amount)]));
}
