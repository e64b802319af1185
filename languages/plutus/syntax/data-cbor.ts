import { concatBytes, fromBigEndian, toBigEndian } from "../bytes.ts";
import { type Recursion, run } from "../recursion.ts";
import { BREAK, CborReader, encodeByteString, encodeHead, type Head, Major } from "./cbor.ts";
import type { Data } from "./constant.ts";

const MAX_CHUNK = 64;
const POSITIVE_BIGNUM = 2n;
const NEGATIVE_BIGNUM = 3n;
const GENERAL_CONSTRUCTOR = 102n;

/** Constructors `from` up to `to` have a CBOR tag each, starting at `base`. */
const COMPACT_CONSTRUCTORS = [
  { from: 0n, to: 7n, base: 121n },
  { from: 7n, to: 128n, base: 1280n },
];

/** The bytes that `serialiseData` gives. */
export function encodeData(data: Data): Uint8Array {
  const parts: Uint8Array[] = [];

  function* writeList(items: readonly Data[]): Recursion<void> {
    parts.push(encodeHead(Major.array, items.length === 0 ? 0 : undefined));
    for (const item of items) yield write(item);
    if (items.length > 0) parts.push(BREAK);
  }

  function* write(item: Data): Recursion<void> {
    switch (item.kind) {
      case "constr":
        parts.push(encodeConstructorTag(item.tag));
        return yield writeList(item.fields);
      case "list":
        return yield writeList(item.items);
      case "map":
        parts.push(encodeHead(Major.map, item.entries.length));
        for (const part of item.entries.flat()) yield write(part);
        return;
      case "integer":
        parts.push(encodeInteger(item.value, encodeChunked));
        return;
      case "bytes":
        parts.push(encodeChunked(item.value));
    }
  }

  run(write(data));
  return concatBytes(parts);
}

function encodeConstructorTag(tag: bigint): Uint8Array {
  const compact = COMPACT_CONSTRUCTORS.find(({ from, to }) => from <= tag && tag < to);
  if (compact) return encodeHead(Major.tag, compact.base + tag - compact.from);
  // Plutus does not chunk a tag that is too large for the ledger to read back.
  const index = encodeInteger(tag, encodeByteString);
  return concatBytes([encodeHead(Major.tag, GENERAL_CONSTRUCTOR), encodeHead(Major.array, 2), index]);
}

function encodeInteger(value: bigint, encodeDigits: (bytes: Uint8Array) => Uint8Array): Uint8Array {
  const magnitude = value < 0n ? -1n - value : value;
  if (magnitude < 2n ** 64n) return encodeHead(value < 0n ? Major.negative : Major.natural, magnitude);
  const tag = encodeHead(Major.tag, value < 0n ? NEGATIVE_BIGNUM : POSITIVE_BIGNUM);
  return concatBytes([tag, encodeDigits(toBigEndian(magnitude))]);
}

function encodeChunked(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= MAX_CHUNK) return encodeByteString(bytes);
  const parts = [encodeHead(Major.bytes)];
  for (let at = 0; at < bytes.length; at += MAX_CHUNK) parts.push(encodeByteString(bytes.subarray(at, at + MAX_CHUNK)));
  return concatBytes([...parts, BREAK]);
}

/** Accepts what the ledger accepts: any length form, and byte strings in chunks of at most 64 bytes. */
export function decodeData(bytes: Uint8Array): Data {
  const reader = new CborReader(bytes);
  const data = run(readData(reader));
  if (reader.remaining > 0) reader.fail("there are bytes after the Data");
  return data;
}

function* readData(reader: CborReader): Recursion<Data> {
  const head = reader.head();
  const argument = head.argument ?? 0n;
  switch (head.major) {
    case Major.natural:
      return { kind: "integer", value: argument };
    case Major.negative:
      return { kind: "integer", value: -1n - argument };
    case Major.bytes:
      return { kind: "bytes", value: readChunked(reader, head) };
    case Major.array:
      return { kind: "list", items: yield* readItems(reader, head) };
    case Major.map: {
      const entries: [Data, Data][] = [];
      while (reader.hasMore(head, entries.length)) entries.push([yield readData(reader), yield readData(reader)]);
      return { kind: "map", entries };
    }
    case Major.tag:
      return yield readTagged(reader, argument);
    default:
      return reader.fail("Data holds no text, floats or simple values");
  }
}

function* readTagged(reader: CborReader, tag: bigint): Recursion<Data> {
  if (tag === POSITIVE_BIGNUM || tag === NEGATIVE_BIGNUM) {
    const magnitude = fromBigEndian(readChunked(reader, reader.head()));
    return { kind: "integer", value: tag === POSITIVE_BIGNUM ? magnitude : -1n - magnitude };
  }
  const compact = COMPACT_CONSTRUCTORS.find(({ from, to, base }) => base <= tag && tag < base + to - from);
  if (compact) {
    return { kind: "constr", tag: tag - compact.base + compact.from, fields: yield* readItems(reader, reader.head()) };
  }
  if (tag !== GENERAL_CONSTRUCTOR) reader.fail(`tag ${tag} is not a constructor`);
  const misshapen = (): never => reader.fail(`tag ${tag} needs a constructor index and a list of fields`);
  const pair = reader.head();
  if (pair.major !== Major.array || (pair.argument ?? 2n) !== 2n) misshapen();
  const index = reader.head();
  if (index.major !== Major.natural) misshapen();
  const fields = yield* readItems(reader, reader.head());
  if (reader.hasMore(pair, 2)) misshapen();
  return { kind: "constr", tag: index.argument ?? 0n, fields };
}

function* readItems(reader: CborReader, head: Head): Generator<Recursion<Data>, Data[], Data> {
  if (head.major !== Major.array) reader.fail("a constructor's fields are not a list");
  const items: Data[] = [];
  while (reader.hasMore(head, items.length)) items.push(yield readData(reader));
  return items;
}

function readChunked(reader: CborReader, head: Head): Uint8Array {
  const readChunk = ({ major, argument }: Head): Uint8Array => {
    if (major !== Major.bytes || argument === undefined) return reader.fail("a byte string is missing");
    if (argument > MAX_CHUNK) reader.fail(`a byte string has more than ${MAX_CHUNK} bytes in one chunk`);
    return reader.take(argument);
  };
  if (head.major !== Major.bytes || head.argument !== undefined) return readChunk(head);
  const chunks: Uint8Array[] = [];
  while (reader.hasMore(head, chunks.length)) chunks.push(readChunk(reader.head()));
  return concatBytes(chunks);
}
