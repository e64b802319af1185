import { createHash } from "node:crypto";
import { describe, expect, test } from "@jest/globals";
import { solverSort } from "../../languages/plutus/evaluation/terms.ts";
import { ConcreteInput } from "../../src/symeval/concrete-value.ts";
import { concreteOf } from "../../src/symeval/literal.ts";
import { useSolver } from "../support/checker.ts";
import { SOLVERS } from "../support/solvers.ts";
import { concreteRun, evaluateUplc, symbolicRun, VARIANTS } from "./calls.ts";
import { uplc } from "./support.ts";
import { solveRefined } from "./symbolic-call.ts";

const call =
  (name) =>
  (...args) =>
    `[(builtin ${name}) ${args.join(" ")}]`;
const bytes = (hex) => `(con bytestring #${hex})`;
const int = (value) => `(con integer ${value})`;
const [TRUE, FALSE] = ["(con bool True)", "(con bool False)"];
const not = (test) => `[(force (builtin ifThenElse)) ${test} ${FALSE} ${TRUE}]`;
const [same, before, equals, less] = ["equalsByteString", "lessThanByteString", "equalsInteger", "lessThanInteger"].map(
  call,
);
const [slice, index, append, length] = ["slice", "index", "append", "lengthOf"].map((it) => call(`${it}ByteString`));
const [toNumber, toBytes, sha256] = ["byteStringToInteger", "integerToByteString", "sha2_256"].map(call);
const [signs, serialise] = ["verifyEd25519Signature", "serialiseData"].map(call);
const hasLength = (string, count) => equals(length(string), int(count));

const INPUTS = { x: "bytes", y: "bytes", z: "bytes", n: "integer", d: "data" };
const DIGEST = createHash("sha256").update("a secret that no search will guess").digest("hex");

const POSSIBLE = {
  "a slice is a prefix": [same(slice(int(0), int(4), "x"), bytes("000de140")), hasLength("x", 32)],
  "a slice at a free offset": [same(slice("n", int(2), bytes("0a0b0c0d0e")), bytes("0c0d"))],
  "two slices overlap": [
    same(slice(int(0), int(2), "x"), bytes("0102")),
    same(slice(int(1), int(2), "x"), bytes("0203")),
  ],
  "one byte is given": [equals(index("x", int(2)), int(200))],
  "an index is free": [equals(index(bytes("0a0b0c0d"), "n"), int(13))],
  "bytes spell a number": [equals(toNumber(TRUE, "x"), int(66_051))],
  "bytes spell a number backwards": [equals(toNumber(FALSE, "x"), int(2n ** 24n + 5n)), hasLength("x", 4)],
  "a number is spelled by bytes": [same(toBytes(TRUE, int(0), "n"), bytes("010203"))],
  "a number fills a width": [same(toBytes(FALSE, int(4), "n"), bytes("01020000"))],
  "a large number has its own width": [same(toBytes(TRUE, int(0), "n"), "x"), less(int(2n ** 200n), "n")],
  "an append is a constant": [same(append("x", "y"), bytes("0102030405")), hasLength("y", 2)],
  "two names share what follows their labels": [
    same(append(bytes("000643b0"), "x"), "y"),
    same(append(bytes("000de140"), "x"), "z"),
    hasLength("x", 28),
    before("y", "z"),
  ],
  "a name is a hash, among constants": [same("y", sha256("x")), before(bytes("40"), "y"), before("y", bytes("c0"))],
  "a name is a label and part of a hash": [
    same("y", append(bytes("000de140"), slice(int(0), int(28), sha256(call("consByteString")("n", "x"))))),
    hasLength("x", 32),
    before(bytes("000de140"), "y"),
  ],
  "a name is the hash of Data": [same("y", sha256(serialise("d"))), less(int(7), call("unIData")("d"))],
  "hashes are chained and ordered": [same("y", sha256("x")), same("z", sha256("y")), before("z", "y")],
  "a free key signs": [signs("x", bytes("cafe"), "y")],
  "a free key signs a hash, and is named by its own": [
    signs("x", sha256(serialise("d")), "y"),
    same("z", call("blake2b_224")("x")),
  ],
  "one key signs two messages": [signs("x", bytes("01"), "y"), signs("x", bytes("02"), "z")],
  "a mask hides a byte": [same(call("xorByteString")(FALSE, "x", bytes("0ff0")), bytes("1234"))],
  "bytes are text": [
    call("equalsString")(call("appendString")(call("decodeUtf8")("x"), '(con string "b")'), '(con string "éb")'),
  ],
};

const IMPOSSIBLE = {
  "a byte is above 255": [less(int(255), index("x", "n"))],
  "a prefix has two values": [
    same(slice(int(0), int(1), "x"), bytes("01")),
    equals(index("x", int(0)), int(2)),
    hasLength("x", 3),
  ],
  "an append is shorter than a part": [less(length(append("x", "y")), length("x"))],
  "hashes collide": [same(sha256("x"), sha256("y")), not(same("x", "y"))],
  "a known digest has another preimage": [same(sha256("x"), sha256(bytes("01"))), hasLength("x", 2)],
  "a number changes on the way to bytes and back": [not(equals(toNumber(TRUE, toBytes(TRUE, int(2), "n")), "n"))],
  "a point changes when compressed again": [
    not(same(call("bls12_381_G1_compress")(call("bls12_381_G1_uncompress")("x")), "x")),
  ],
  "bits are written past the cap": [less(int(4096), length(call("writeBits")("x", "(con (list integer) [0])", TRUE)))],
};

/** True of some inputs, which nobody can find. */
const OUT_OF_REACH = {
  "a fixed digest has a preimage": [same(sha256("x"), bytes(DIGEST))],
  "a fixed key signs": [
    signs(bytes("d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"), bytes("cafe"), "x"),
  ],
};

/** When a run on these inputs passes every test. */
function passes(run, tests, inputs) {
  const body = tests.reduceRight((rest, test) => `(case ${test} (error) ${rest})`, "(con unit ())");
  const { term } = uplc(Object.keys(INPUTS).reduceRight((inner, name) => `(lam ${name} ${inner})`, body));
  return run.path.isolate(run.pool.true, () => evaluateUplc(run, term, VARIANTS.E, inputs)).ok;
}

describe.each(SOLVERS)("with %s", (choice) => {
  const solver = useSolver(choice);

  async function search(tests) {
    const run = symbolicRun(4);
    const inputs = Object.values(INPUTS).map((kind) => run.pool.variable(solverSort({ kind })));
    const { kind, model } = await solveRefined(solver(), run.pool, passes(run, tests, inputs));
    if (kind !== "sat") return kind;
    const replay = concreteRun();
    const found = inputs.map((input) => new ConcreteInput(concreteOf(model.evaluate(input))));
    return passes(replay, tests, found) === replay.pool.true ? "found" : "unconfirmed";
  }

  test.each(Object.entries(POSSIBLE))("real inputs are found where %s", async (_, tests) => {
    expect(await search(tests)).toBe("found");
  });

  test.each(Object.entries(IMPOSSIBLE))("it is proved that never %s", async (_, tests) => {
    expect(await search(tests)).toBe("unsat");
  });

  test.each(Object.entries(OUT_OF_REACH))("it stays open whether %s", async (_, tests) => {
    expect(await search(tests)).toBe("unconfirmed");
  });
});
