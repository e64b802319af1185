import { fromHex, toHex } from "../../src/smt/formula.ts";

export { toHex };

/** `undefined` unless the text is whole bytes of hex digits, in either case. */
export function readHex(text: string): Uint8Array | undefined {
  return text.length % 2 === 0 && !/[^0-9a-f]/i.test(text) ? fromHex(text) : undefined;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  return new Uint8Array(Buffer.concat(parts));
}

/** Lexicographic order, in which a prefix comes first. */
export const compareBytes: (left: Uint8Array, right: Uint8Array) => number = Buffer.compare;

export function fromBigEndian(bytes: Uint8Array): bigint {
  return BigInt(`0x0${toHex(bytes)}`);
}

/** A natural number in as few bytes as it needs, left-padded to `width`. Zero needs none. */
export function toBigEndian(natural: bigint, width = 0): Uint8Array {
  const digits = natural === 0n ? "" : natural.toString(16);
  return fromHex(digits.padStart(2 * Math.max(width, Math.ceil(digits.length / 2)), "0"));
}

export function encodeUtf8(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** `undefined` unless the bytes are valid UTF-8. A byte order mark is a character like any other. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
