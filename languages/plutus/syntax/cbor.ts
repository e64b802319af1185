import { concatBytes, fromBigEndian, toBigEndian } from "../bytes.ts";
import { reject } from "../errors.ts";

// CBOR at the level of item heads. Hashes depend on choices that general libraries make for themselves or hide:
// definite or indefinite lengths, the chunks of a byte string, and repeated map keys.

export const Major = { natural: 0, negative: 1, bytes: 2, array: 4, map: 5, tag: 6 } as const;

export const BREAK = Uint8Array.of(0xff);

const INDEFINITE = 31;

export interface Head {
  readonly major: number;
  /** The number, length or tag. Absent for an indefinite length. */
  readonly argument?: bigint;
}

/** The shortest head for an argument below 2^64, or the head of an indefinite length. */
export function encodeHead(major: number, argument?: bigint | number): Uint8Array {
  if (argument === undefined || argument < 24) return Uint8Array.of((major << 5) | Number(argument ?? INDEFINITE));
  const size = argument < 2 ** 8 ? 0 : argument < 2 ** 16 ? 1 : argument < 2 ** 32 ? 2 : 3;
  return Uint8Array.of((major << 5) | (24 + size), ...toBigEndian(BigInt(argument), 1 << size));
}

export function encodeByteString(bytes: Uint8Array): Uint8Array {
  return concatBytes([encodeHead(Major.bytes, bytes.length), bytes]);
}

export class CborReader {
  private readonly bytes: Uint8Array;
  private offset = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  fail(cause: string): never {
    return reject(`invalid CBOR at byte ${this.offset}: ${cause}.`);
  }

  take(length: bigint | number): Uint8Array {
    if (length > this.remaining) this.fail(`it is cut short, with ${this.remaining} of ${length} bytes left`);
    const start = this.offset;
    this.offset += Number(length);
    return this.bytes.slice(start, this.offset);
  }

  head(): Head {
    const [initial] = this.take(1);
    const major = initial >> 5;
    const info = initial & 31;
    if (info < 24) return { major, argument: BigInt(info) };
    if (info < 28) return { major, argument: fromBigEndian(this.take(1 << (info - 24))) };
    if (info === INDEFINITE && major >= Major.bytes && major <= Major.map) return { major };
    return this.fail(`no item starts with 0x${initial.toString(16)}`);
  }

  /** Whether the collection that `head` opened goes on after `count` items. Consumes the break that ends it. */
  hasMore(head: Head, count: number): boolean {
    if (head.argument !== undefined) return count < head.argument;
    if (this.bytes[this.offset] !== BREAK[0]) return true;
    this.offset++;
    return false;
  }
}
