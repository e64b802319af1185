import { compareBytes, decodeUtf8, encodeUtf8 } from "../bytes.ts";
import { reject, within } from "../errors.ts";
import {
  type Constant,
  type ConstantType,
  type Data,
  MAX_TYPE_DEPTH,
  type SimpleKind,
  VALUE_LAYOUT,
  type Value,
  valueProblem,
} from "./constant.ts";
import { decodeData, encodeData } from "./data-cbor.ts";
import type { BitReader, BitWriter } from "./flat-bits.ts";
import type { UplcConstant } from "./uplc.ts";

/** A type is a list of these tags, in prefix order. */
const TYPE_TAGS: readonly (SimpleKind | "list" | "array" | "pair" | "apply")[] = [
  ...(["integer", "bytes", "string", "unit", "bool", "list", "pair"] as const),
  ...(["apply", "data", "g1", "g2", "mlResult", "array", "value"] as const),
];

const NO_CURVE_CONSTANTS = "a BLS12-381 constant cannot be part of a serialised script";

export function typeTags(type: ConstantType): number[] {
  const [apply, own] = [TYPE_TAGS.indexOf("apply"), TYPE_TAGS.indexOf(type.kind)];
  if (type.kind === "pair") return [apply, apply, own, ...typeTags(type.first), ...typeTags(type.second)];
  return "element" in type ? [apply, own, ...typeTags(type.element)] : [own];
}

function readType(reader: BitReader, depth: number): ConstantType {
  if (depth > MAX_TYPE_DEPTH) reader.fail(`a constant's type is nested more than ${MAX_TYPE_DEPTH} deep`);
  const next = () => (reader.bits(1) ? TYPE_TAGS[reader.bits(4)] : undefined);
  const kind = next();
  if (kind === "apply") {
    const operator = next();
    if (operator === "list" || operator === "array") return { kind: operator, element: readType(reader, depth + 1) };
    if (operator === "apply" && next() === "pair") {
      return { kind: "pair", first: readType(reader, depth + 1), second: readType(reader, depth + 1) };
    }
  } else if (kind && kind !== "list" && kind !== "array" && kind !== "pair") return { kind };
  return reader.fail("a constant has an unknown type");
}

export function readConstant(reader: BitReader): UplcConstant {
  const cbor: Uint8Array[] = [];
  let isCanonical = true;

  function read(type: ConstantType): Constant {
    switch (type.kind) {
      case "integer":
        return reader.integer();
      case "bytes":
        return reader.byteString();
      case "string":
        return decodeUtf8(reader.byteString()) ?? reader.fail("a string is not UTF-8");
      case "unit":
        return null;
      case "bool":
        return reader.bits(1) === 1;
      case "data": {
        const place = `the Data constant at byte ${reader.offset}`;
        const bytes = reader.byteString();
        const data = within(place, () => decodeData(bytes));
        cbor.push(bytes);
        isCanonical &&= compareBytes(bytes, encodeData(data)) === 0;
        return data;
      }
      case "value": {
        const value = read(VALUE_LAYOUT) as Value;
        const problem = valueProblem(value);
        return problem ? reader.fail(`in a value, ${problem}`) : value;
      }
      case "list":
      case "array": {
        const items: Constant[] = [];
        while (reader.bits(1)) items.push(read(type.element));
        return items;
      }
      case "pair":
        return [read(type.first), read(type.second)];
      case "g1":
      case "g2":
      case "mlResult":
        return reader.fail(NO_CURVE_CONSTANTS);
    }
  }

  const type = readType(reader, 0);
  if (reader.bits(1)) reader.fail("a constant's type has tags left over");
  const value = read(type);
  return isCanonical ? { kind: "constant", type, value } : { kind: "constant", type, value, cbor };
}

export function writeConstant(writer: BitWriter, constant: UplcConstant): void {
  let dataWritten = 0;

  function write(type: ConstantType, value: Constant): void {
    switch (type.kind) {
      case "integer":
        writer.integer(value as bigint);
        break;
      case "bytes":
        writer.byteString(value as Uint8Array);
        break;
      case "string":
        writer.byteString(encodeUtf8(value as string));
        break;
      case "unit":
        break;
      case "bool":
        writer.bits(1, Number(value));
        break;
      case "data":
        writer.byteString(constant.cbor?.[dataWritten++] ?? encodeData(value as Data));
        break;
      case "value":
        write(VALUE_LAYOUT, value);
        break;
      case "list":
      case "array":
        for (const item of value as Constant[]) {
          writer.bits(1, 1);
          write(type.element, item);
        }
        writer.bits(1, 0);
        break;
      case "pair":
        write(type.first, (value as Constant[])[0]);
        write(type.second, (value as Constant[])[1]);
        break;
      default:
        reject(`${NO_CURVE_CONSTANTS}.`, "Write the point as bytes, and uncompress it in the script.");
    }
  }

  for (const tag of typeTags(constant.type)) writer.bits(5, 16 | tag);
  writer.bits(1, 0);
  write(constant.type, constant.value);
}
