import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { encodeOutput } from "../../languages/cardano/ledger/cbor.ts";
import { confirm, explainShortfall } from "../../languages/cardano/ledger/confirm.ts";
import { minAdaOfSize, minFee } from "../../languages/cardano/ledger/parameters.ts";
import { codeOf } from "../../languages/plutus/files/code.ts";
import { ALICE, bytes, call, compiled, integer, output, SELF, spending, transaction } from "./ledger-support.ts";
import { hash28, hash32, key, legalTransactions, SETTINGS } from "./transactions.ts";

const run = (body, version = "V3") => ({
  title: "test",
  purpose: spending(0),
  version,
  code: compiled(`(lam context ${body})`),
  arguments: [integer(0)],
});

const UNIT = "(con unit ())";
const CONS_256 = `[(lam x ${UNIT}) [(builtin consByteString) (con integer 256) (con bytestring #)]]`;
const RIPEMD = `[(lam x ${UNIT}) [(builtin ripemd_160) (con bytestring #)]]`;

function countdown(steps) {
  const again = "(delay [loop loop [(builtin subtractInteger) n (con integer 1)]])";
  const step = `(force [(force (builtin ifThenElse)) [(builtin equalsInteger) n (con integer 0)] (delay ${UNIT}) ${again}])`;
  return `[(lam f [f f (con integer ${steps})]) (lam loop (lam n ${step}))]`;
}

const shortfallsOf = (changes, runs = [run(UNIT)]) => confirm(transaction(changes), runs, 11).shortfalls;

test.each([
  [UNIT, "V3", 11, "accepted"],
  ["(con bool False)", "V2", 11, "accepted"],
  ["(lam more more)", "V1", 11, "accepted"],
  ["(con bool True)", "V3", 11, "not-unit"],
  ["(con data (Constr 0 []))", "V3", 11, "not-unit"],
  ["(error)", "V2", 11, "failed"],
  [CONS_256, "V2", 11, "accepted"],
  [CONS_256, "V3", 11, "failed"],
  [RIPEMD, "V3", 10, "accepted"],
  [RIPEMD, "V3", 9, "failed"],
  ["[(lam f [f f]) (lam f [f f])]", "V3", 11, "over-budget"],
])("%s under %s at protocol %i is %s", (body, version, protocol, outcome) => {
  const { runs, accepted } = confirm(transaction(), [run(body, version)], protocol);
  expect([runs[0].outcome, accepted]).toEqual([outcome, outcome === "accepted"]);
});

test("a program that the evaluator cannot take is refused, with the reason", () => {
  const call = run(UNIT, "V2");
  const code = codeOf({ ...call.code.program, version: [1, 1, 0] });
  expect(confirm(transaction(), [{ ...call, code }], 10).runs[0]).toMatchObject({
    outcome: "refused",
    reason: expect.stringContaining("1.1.0"),
  });
});

test("a run has its budget and traces", () => {
  const traced = `[(force (builtin trace)) (con string "hello") ${UNIT}]`;
  const { runs } = confirm(transaction(), [run(UNIT), run(traced)], 11);
  // Four steps of the machine, and its start.
  expect(runs[0]).toMatchObject({ cpu: 64_100n, memory: 500n, traces: [] });
  expect(runs[1].traces).toEqual(["hello"]);
});

test("runs that each fit the budget may exceed it together", () => {
  const heavy = run(countdown(4000));
  expect(shortfallsOf({}, [heavy])).toEqual([]);
  const { accepted, shortfalls } = confirm(transaction(), [heavy, heavy], 11);
  expect([accepted, shortfalls[0].kind, shortfalls[0].available]).toEqual([true, "memory", 16_500_000n]);
});

test("min-ada is exact, and allows for the bytes of the amount that it asks for", () => {
  const holding = (lovelace) => ({ outputs: [{ ...output(key(ALICE), 0), value: { lovelace, policies: [] } }] });
  expect(shortfallsOf(holding(849_070n))).toEqual([]);
  expect(shortfallsOf(holding(1n))).toEqual([{ kind: "min-ada", output: 0, needed: 849_070n, available: 1n }]);
  expect(shortfallsOf(holding(849_069n)).map(explainShortfall)).toEqual([
    "Output 0 needs 849,070 lovelace, and has 849,069.",
  ]);
});

test("the fee, the size and a value's size are each held to their limit", () => {
  const kinds = (changes) => shortfallsOf(changes).map(({ kind }) => kind);
  const tokens = Array.from({ length: 150 }, (_, index) => [index.toString(16).padStart(64, "0"), 1n]);
  expect(kinds({ fee: 160_000n })).toEqual(["fee"]);
  expect(kinds({ fee: shortfallsOf({ fee: 160_000n })[0].needed })).toEqual([]);
  expect(kinds({ redeemers: [[spending(0), bytes("00".repeat(16_000))]] })).toEqual(["size"]);
  expect(kinds({ outputs: [output(key(ALICE), 50, { policies: [{ id: SELF, tokens }] })] })).toEqual(["value-size"]);
});

test("the fee prices bytes, units and tiers of reference scripts", () => {
  const none = { cpu: 0n, memory: 0n };
  expect(minFee(100, { cpu: 1_000_000n, memory: 10_000n }, 0)).toBe(155_381n + 4400n + 73n + 577n);
  expect(minFee(0, none, 2 * 25_600 + 10)).toBe(155_381n + 25_600n * (15n + 18n) + 216n);
});

test("the search aid's min-ada is enough for the largest output that it speaks of", () => {
  const most = 2n ** 64n - 1n;
  const policies = [hash28("01"), hash28("02")].map((id) => ({ id, tokens: [[hash32("ff"), most]] }));
  const stake = { kind: "Staked", credential: key(ALICE) };
  const datums = [
    { kind: "NoDatum" },
    { kind: "DatumHash", hash: hash32("00") },
    { kind: "InlineDatum", data: bytes("00".repeat(132)) },
  ];
  for (const datum of datums) {
    for (const count of [0, 1, 2]) {
      const largest = output(key(ALICE), 10 ** 9, { stake, datum, policies: policies.slice(0, count) });
      const exact = minAdaOfSize(encodeOutput(largest, new Map()).length);
      expect(call("safeMinAda", largest).result.value).toBeGreaterThanOrEqual(exact);
    }
  }
});

test.each(SETTINGS)("a legal V$version transaction for $kind fits every limit", ({ version, kind }) => {
  const property = fc.property(legalTransactions({ version, kind }), ({ tx, purpose }) => {
    expect(confirm(tx, [{ ...run(UNIT, `V${version}`), purpose }], 11).shortfalls).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 10 });
});
