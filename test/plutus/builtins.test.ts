import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { blsLibrary, ed25519Library, secp256k1Library } from "../../languages/plutus/builtins/curves.ts";
import { BUILTINS, builtinNamed, builtinTagged } from "../../languages/plutus/builtins/table.ts";
import { concatBytes } from "../../languages/plutus/bytes.ts";
import { callUnder, FAILS, VARIANTS } from "./calls.ts";
import { anyBytes, hex, SEEDED } from "./support.ts";

const call = (name, ...args) => callUnder(VARIANTS.E, name, ...args);
const underEach = (name, ...args) => Object.values(VARIANTS).map((semantics) => callUnder(semantics, name, ...args));
const value = (...policies) =>
  policies.map(([policy, ...tokens]) => [hex(policy), tokens.map(([name, n]) => [hex(name), n])]);

test("the tags run from 0 without a gap, and a builtin has a force for each type variable", () => {
  expect(Array.from({ length: BUILTINS.size }, (_, tag) => builtinTagged(tag))).not.toContain(undefined);
  const forces = ["addInteger", "trace", "indexArray", "fstPair", "chooseList"].map(
    (name) => builtinNamed(name).forces,
  );
  expect(forces).toEqual([0, 1, 1, 2, 2]);
});

test.each([
  ["divideInteger", [-7n, 2n], -4n],
  ["quotientInteger", [-7n, 2n], -3n],
  ["modInteger", [7n, -2n], -1n],
  ["remainderInteger", [7n, 0n], FAILS],
  ["equalsInteger", [2n ** 262_143n, 0n], false],
  ["sliceByteString", [-5n, 2n, hex("010203")], hex("0102")],
  ["sliceByteString", [1n, -1n, hex("010203")], hex("")],
  ["sliceByteString", [0n, 2n ** 63n, hex("01")], FAILS],
  ["indexByteString", [hex("01"), 1n], FAILS],
  ["lessThanByteString", [hex("aa"), hex("aa00")], true],
  ["decodeUtf8", [hex("efbbbf")], "\ufeff"],
  ["decodeUtf8", [hex("eda080")], FAILS],
  ["integerToByteString", [false, 3n, 258n], hex("020100")],
  ["integerToByteString", [true, 1n, 256n], FAILS],
  ["integerToByteString", [true, 0n, 0n], hex("")],
  ["andByteString", [true, hex("0f"), hex("3355")], hex("0355")],
  ["xorByteString", [false, hex("0f"), hex("3355")], hex("3c")],
  ["readBit", [hex("0100"), 8n], true],
  ["writeBits", [hex("ffff"), [0n, 15n], false], hex("7ffe")],
  ["shiftByteString", [hex("8001"), -1n], hex("4000")],
  ["rotateByteString", [hex("8001"), -17n], hex("c000")],
  ["findFirstSetBit", [hex("0000")], -1n],
  ["expModInteger", [3n, -1n, 7n], 5n],
  ["expModInteger", [2n, -1n, 4n], FAILS],
  ["insertCoin", [hex("01"), hex(""), 0n, value(["01", ["", 5n]])], []],
  ["insertCoin", [new Uint8Array(33), hex(""), 0n, []], []],
  ["insertCoin", [new Uint8Array(33), hex(""), 1n, []], FAILS],
  [
    "unionValue",
    [value(["02", ["aa", 1n], ["bb", 2n]]), value(["01", ["", 1n]], ["02", ["aa", -1n]])],
    value(["01", ["", 1n]], ["02", ["bb", 2n]]),
  ],
  ["scaleValue", [2n, value(["", ["", 2n ** 126n]])], FAILS],
  ["valueContains", [value(["", ["", -1n]]), []], FAILS],
])("case %#: %s", (name, args, expected) => {
  expect(underEach(name, ...args)).toEqual(Array(4).fill(expected));
});

test("consByteString wraps before V3", () => {
  expect(underEach("consByteString", -1n, hex("00"))).toEqual([hex("ff00"), FAILS, hex("ff00"), FAILS]);
});

test.each([
  ["sha2_256", [new Uint8Array(65_537)]],
  ["writeBits", [new Uint8Array(4097), [], true]],
  ["shiftByteString", [hex("01"), 2n ** 63n]],
  ["consByteString", [0n, new Uint8Array(65_537)]],
  ["addInteger", [2n ** 262_143n, 0n]],
  ["constrData", [-1n, []]],
])("%s caps its operands from protocol version 11", (name, args) => {
  expect(underEach(name, ...args).map((result) => result === FAILS)).toEqual([false, false, true, true]);
});

test("hashes agree with OpenSSL", () => {
  const agrees = (bytes) => {
    for (const [name, algorithm] of Object.entries({
      sha2_256: "sha256",
      sha3_256: "sha3-256",
      ripemd_160: "ripemd160",
    })) {
      expect(call(name, bytes)).toEqual(new Uint8Array(createHash(algorithm).update(bytes).digest()));
    }
  };
  fc.assert(fc.property(anyBytes, agrees), SEEDED);
});

describe("signatures", () => {
  const message = new Uint8Array(32).fill(7);
  const other = new Uint8Array(32).fill(8);

  test("Ed25519 accepts OpenSSL's signature, for its message only", () => {
    const { publicKey, privateKey } = generateKeyPairSync("ed25519");
    const key = publicKey.export({ format: "der", type: "spki" }).subarray(-32);
    const signature = sign(null, message, privateKey);
    const verify = (...args) => call("verifyEd25519Signature", ...args);
    expect([verify(key, message, signature), verify(key, other, signature)]).toEqual([true, false]);
    expect(verify(key.subarray(1), message, signature)).toBe(FAILS);
  });

  test("Ed25519 rejects a key of small order, under which one signature fits every message", () => {
    const { Point } = ed25519Library().ed25519;
    const signature = concatBytes([Point.BASE.toBytes(), hex(`01${"00".repeat(31)}`)]);
    expect(call("verifyEd25519Signature", Point.ZERO.toBytes(), message, signature)).toBe(false);
  });

  test("ECDSA takes only the low form of a signature, and fails on a malformed key", () => {
    const { secp256k1 } = secp256k1Library();
    const key = secp256k1.getPublicKey(other);
    const low = secp256k1.sign(message, other);
    const high = new secp256k1.Signature(low.r, secp256k1.Point.Fn.ORDER - low.s);
    const verify = (signer, signature) => call("verifyEcdsaSecp256k1Signature", signer, message, signature.toBytes());
    expect([verify(key, low), verify(key, high), verify(new Uint8Array(33), low)]).toEqual([true, false, FAILS]);
  });
});

test("the BLS12-381 pairing is bilinear, zero included", () => {
  const { G1, G2 } = blsLibrary().bls12_381;
  const pair = (left, right) =>
    call(
      "bls12_381_millerLoop",
      call("bls12_381_G1_scalarMul", left, G1.Point.BASE.toBytes()),
      call("bls12_381_G2_scalarMul", right, G2.Point.BASE.toBytes()),
    );
  const same = (left, right) => call("bls12_381_finalVerify", left, right);
  expect([same(pair(6n, 1n), pair(-2n, -3n)), same(pair(6n, 1n), pair(2n, 2n))]).toEqual([true, false]);
  expect(same(call("bls12_381_mulMlResult", pair(2n, 1n), pair(-1n, 2n)), pair(0n, 5n))).toBe(true);
});
