import fc from "fast-check";
import { blsLibrary } from "../../languages/plutus/builtins/curves.ts";
import { compareBytes } from "../../languages/plutus/bytes.ts";
import { callUnder, signatureOf, VARIANTS } from "./calls.ts";
import { hex, node } from "./support.ts";

// Small operands, which often coincide, with the edges of each limit among them.

const often = (arbitrary, weight = 6) => ({ arbitrary, weight });

const integer = fc.oneof(
  often(fc.bigInt(0n, 4n), 4),
  often(fc.bigInt(-20n, 20n), 3),
  fc.constantFrom(255n, 256n, 65_535n, 8193n),
  fc.constantFrom(2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n) - 1n, 2n ** 64n, 2n ** 127n - 1n, -(2n ** 127n)),
);
const ofLength = (length) => fc.uint8Array({ minLength: Number(length), maxLength: Number(length) });
const key = fc.constantFrom("", "00", "61", "6100", "ff".repeat(32)).map(hex);
const bytes = fc.oneof(
  often(fc.uint8Array({ maxLength: 3 }), 3),
  often(key, 3),
  fc.constantFrom("c3a9", "eda080", "f09f9880", "00".repeat(33)).map(hex),
);
const few = (item, maxLength = 2) => fc.array(item, { maxLength });

const data = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 2 },
    node("integer", { value: integer }),
    node("bytes", { value: bytes }),
    node("list", { items: few(tie("data")) }),
    node("map", { entries: few(fc.tuple(tie("data"), tie("data")), 1) }),
    node("constr", { tag: fc.bigInt(0n, 8n), fields: few(tie("data")) }),
  ),
})).data;

const ascending = (item, minLength) =>
  fc
    .uniqueArray(fc.tuple(key, item), { minLength, maxLength: 2, selector: ([name]) => `${name}` })
    .map((entries) => entries.toSorted(([a], [b]) => compareBytes(a, b)));
const value = ascending(ascending(fc.constantFrom(1n, 1n, 2n, 3n, -1n, 2n ** 127n - 1n), 1), 0);

const mapOf = (item) => node("map", { entries: few(fc.tuple(node("bytes", { value: bytes }), item)) });
const almostValue = mapOf(mapOf(node("integer", { value: integer })));

const point = (group) =>
  fc.constantFrom(0n, 1n, 2n).map((scalar) => {
    const base = blsLibrary().bls12_381[group].Point.BASE.toBytes();
    return callUnder(VARIANTS.E, `bls12_381_${group}_scalarMul`, scalar, base);
  });

const BY_KIND = {
  integer,
  bytes,
  string: fc.constantFrom("", "a", "aa", "é"),
  bool: fc.boolean(),
  unit: fc.constant(null),
  data,
  value,
  g1: point("G1"),
  g2: point("G2"),
  mlResult: fc
    .tuple(point("G1"), point("G2"))
    .map((points) => callUnder(VARIANTS.E, "bls12_381_millerLoop", ...points)),
};

export function constantsOf(type) {
  if (type.element) return few(constantsOf(type.element));
  if (type.kind === "pair") return fc.tuple(constantsOf(type.first), constantsOf(type.second));
  if (type.kind === "bytes" && type.limit?.min > 0n) return fc.oneof(often(ofLength(type.limit.min)), bytes);
  return BY_KIND[type.kind];
}

export function operandsOf(name) {
  const general = fc.tuple(...signatureOf(name).parameters.map(constantsOf));
  if (name === "unValueData") return fc.oneof(general, often(fc.tuple(almostValue)));
  return name.endsWith("_uncompress") ? fc.oneof(general, fc.tuple(point(name.split("_")[2]))) : general;
}
