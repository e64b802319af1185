import { concatBytes } from "../bytes.ts";
import { reject } from "../errors.ts";

// The primitives of the flat format, most significant bit first. A natural number is groups of 7 bits, least
// significant first, each behind a bit that says whether more follow. Padding is zeros and then a one that ends a byte.

const MAX_BLOCK = 255;

export class BitReader {
  private readonly bytes: Uint8Array;
  private position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** The byte that holds the next bit. */
  get offset(): number {
    return this.position >> 3;
  }

  fail(cause: string): never {
    return reject(`invalid flat encoding at byte ${this.offset}: ${cause}.`);
  }

  /** At most 8 bits. */
  bits(count: number): number {
    const start = this.position;
    if (start + count > this.bytes.length * 8) this.fail("the script is cut short");
    this.position += count;
    const window = (this.bytes[start >> 3] << 8) | this.bytes[(start >> 3) + 1];
    return (window >> (16 - (start & 7) - count)) & ((1 << count) - 1);
  }

  /** For indices and versions, where a huge number is wrong whatever its exact value. */
  smallNatural(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 64; scale *= 128) {
      const group = this.bits(8);
      value += (group & 127) * scale;
      if (group < 128) return value;
    }
    return this.fail("a number does not fit 64 bits");
  }

  natural(): bigint {
    const groups: string[] = [];
    for (let group = 128; group >= 128; ) {
      group = this.bits(8);
      groups.push((group | 128).toString(2).slice(1));
    }
    return BigInt(`0b${groups.reverse().join("")}`);
  }

  integer(): bigint {
    const zigzag = this.natural();
    return zigzag & 1n ? ~(zigzag >> 1n) : zigzag >> 1n;
  }

  padding(): void {
    while (this.bits(1) === 0);
    if (this.position & 7) this.fail("padding does not end on a byte boundary");
  }

  byteString(): Uint8Array {
    this.padding();
    const blocks: Uint8Array[] = [];
    for (let length = this.bits(8); length > 0; length = this.bits(8)) {
      if (this.offset + length > this.bytes.length) this.fail("the script is cut short inside a byte string");
      blocks.push(this.bytes.subarray(this.offset, this.offset + length));
      this.position += length * 8;
    }
    return concatBytes(blocks);
  }
}

export class BitWriter {
  private readonly written: number[] = [];
  /** Bits still free in the last byte. */
  private free = 0;

  /** At most 8 bits. */
  bits(count: number, value: number): void {
    const spill = count - this.free;
    const last = this.written.length - 1;
    if (this.free > 0) this.written[last] |= spill > 0 ? value >> spill : value << -spill;
    if (spill > 0) this.written.push((value << (8 - spill)) & 255);
    this.free = -spill & 7;
  }

  natural(value: bigint | number): void {
    const digits = value.toString(2);
    for (let end = digits.length; end > 0; end -= 7) {
      this.bits(8, Number.parseInt(digits.slice(Math.max(0, end - 7), end), 2) | (end > 7 ? 128 : 0));
    }
  }

  integer(value: bigint): void {
    this.natural(value < 0n ? ~(value << 1n) : value << 1n);
  }

  padding(): void {
    this.bits(this.free || 8, 1);
  }

  byteString(bytes: Uint8Array): void {
    this.padding();
    for (let start = 0; start < bytes.length; start += MAX_BLOCK) {
      const block = bytes.subarray(start, start + MAX_BLOCK);
      this.written.push(block.length, ...block);
    }
    this.written.push(0);
  }

  toBytes(): Uint8Array {
    return Uint8Array.from(this.written);
  }
}
