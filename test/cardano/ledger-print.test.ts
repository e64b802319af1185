import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { assumptionsOf } from "../../languages/cardano/ledger/print/assumptions.ts";
import { printTransaction } from "../../languages/cardano/ledger/print/transaction.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { reportOf } from "../../src/report/report.ts";
import { renderText } from "../../src/report/text.ts";
import { renderTransaction } from "../../src/report/transaction.ts";
import { at, result } from "../report/samples.ts";
import { ALICE, bytes, constr, input, integer, output, SELF, spending, token, transaction } from "./ledger-support.ts";
import { ADA, hash28, hash32, key, legalTransactions, SETTINGS, script } from "./transactions.ts";

const BOB = hash28("b0");
const POLICY = hash28("cc");
const hex = (text) => Buffer.from(text).toString("hex");
const raw = (hash) => bytes(hash).value;

const record = (title, fields) => ({
  kind: "constructors",
  constructors: [
    { index: 0, title, fields: Object.entries(fields).map(([title, kind]) => ({ title, schema: { kind } })) },
  ],
});

function givens(constants = [], datum = record("Listing", { seller: "bytes", price: "integer" })) {
  const market = { purposes: ["spend"], datum: { schema: datum }, redeemer: { schema: record("Buy", {}) } };
  return { scripts: [{ name: "self", hash: raw(SELF), script: market }], constants: constants.map(raw) };
}

const LISTING = constr(0, bytes(ALICE), integer(10_000_000));
const listed = (index, data = LISTING, policies = []) =>
  input(index, script(SELF), 2, { datum: { kind: "InlineDatum", data }, policies });

const NFT = token(POLICY, hex("NFT"), 1);
const SALE = transaction({
  inputs: [listed(0, LISTING, NFT), listed(1), input(2, key(BOB), 20)],
  outputs: [output(key(ALICE), 10), output(key(BOB), 11, { policies: NFT })],
  fee: 3n * ADA,
  signatories: [BOB],
  validUntil: 1_700_000_000_000n,
  redeemers: [0, 1].map((index) => [spending(index), constr(0)]),
  datums: [],
});
const RUN = { title: "market", purpose: spending(0), outcome: "accepted", cpu: 1_234_567n, memory: 890n, traces: [] };

const text = (...args) => renderTransaction(printTransaction(...args));

test("a transaction reads in the blueprint's names, with a legend for the bytes that matter", () => {
  const showing = { purpose: spending(0), runs: [{ ...RUN, traces: ["paid"] }] };
  expect(text(SALE, givens([POLICY]), showing)).toMatchInlineSnapshot(`
"inputs     tx1#0  self  2 ada + 1 policy1."NFT"
                        datum Listing { seller = key2, price = 10000000 }
           tx1#1  self  2 ada
                        datum Listing { seller = key2, price = 10000000 }
           tx1#2  key1  20 ada
outputs    #0  key2  10 ada
           #1  key1  11 ada + 1 policy1."NFT"
signers    key1
validity   from   any time
           until  1700000000000 (2023-11-14T22:13:20Z)
fee        3 ada
id         tx2
redeemers  spend tx1#0 (this run)  Buy
           spend tx1#1             Buy

runs       spend tx1#0  market  accepts, 1,234,567 cpu, 890 memory
                                trace: paid
hashes     policy1  cccccccccccccccccccccccccccccccccccccccccccccccccccccccc
           self     88888888888888888888888888888888888888888888888888888888"
`);
});

test("what nothing read is left out or folded", () => {
  const datum = { kind: "InlineDatum", data: { kind: "constr", fields: [undefined, integer(10_000_000)] } };
  const read = { inputs: [{ output: { datum } }], outputs: [{ value: {} }] };
  expect(text(SALE, givens(), { read })).toMatchInlineSnapshot(`
"inputs     tx1#0  self  datum Listing { price = 10000000, .. }
           tx1#1  self
           (1 more, only to pay for the rest)
outputs    #0  key2  10 ada
           (1 more, only to take the change)
redeemers  spend tx1#0  Buy
           spend tx1#1  Buy

hashes     self  88888888888888888888888888888888888888888888888888888888"
`);
});

test.each([
  [constr(0, bytes(BOB)), "Listing { seller = hash1, price = <missing> }"],
  [constr(0, bytes(SELF), integer(1), integer(-2)), "Listing { seller = self, price = 1, 2 = I (-2) }"],
  [constr(0, integer(1), bytes("00ff")), 'Listing { seller = I 1, price = B #"00ff" }'],
  [constr(7, bytes(ALICE), { kind: "list", items: [] }), "Constr 7 [B key1, List []]"],
  [{ kind: "map", entries: [[bytes(hex("a")), bytes(hash32("ee"))]] }, 'Map [(B "a", B bytes1)]'],
])("a datum shows where it departs from its schema: %#", (data, expected) => {
  expect(text(transaction({ inputs: [listed(0, data)] }), givens())).toContain(`datum ${expected}\n`);
});

test("a hashed datum shows at its output, and a key with a script's hash says that it is a key", () => {
  const shown = text(transaction({ outputs: [output(key(SELF), 8)] }), givens());
  expect(shown).toContain("hashed datum I 42");
  expect(shown).toContain("#0  Key self  8 ada");
  expect(shown).not.toContain("datums");
});

test("assumptions name foreign scripts, fixed keys and what the inputs must hold", () => {
  const tx = {
    ...SALE,
    mint: { lovelace: 0n, policies: token(POLICY, "", 1) },
    withdrawals: [[script(hash28("33")), 0n]],
    redeemers: [...SALE.redeemers, [{ kind: "Minting", policy: POLICY }, integer(0)]],
  };
  expect(assumptionsOf(tx, givens([BOB, POLICY]))).toMatchInlineSnapshot(`
[
  "The fixed hash policy1 (cccccccccccccccccccccccccccccccccccccccccccccccccccccccc) is a Plutus script that accepts.",
  "script1 is a native script that is satisfied; it may be the author's own.",
  "The fixed key key1 (b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0) signs.",
  "tx1#0 exists with 1 policy1."NFT" and the datum shown.",
  "tx1#1 exists with the datum shown.",
  "The reward account of script1 is registered, with 0 ada.",
]
`);
  expect(assumptionsOf(SALE, givens(), {})).toEqual([]);
});

const reported = (transaction, fields = {}) =>
  reportOf([result({ verdict: "refuted", inputs: { tx: "Tx []", owner: `#"${ALICE}"` }, transaction, ...fields })]);

test("a report shows the transaction in place of its Pir text, and uses its names throughout", () => {
  const place = at("requires payee", "payee");
  const violation = { kind: "clause-false", clause: place, parts: [{ at: place, value: `Key #"${BOB}"` }] };
  const report = reported(printTransaction(SALE, givens()), { violation });
  for (const shown of [renderText(report), renderMarkdown(report)]) {
    expect(shown).toContain("owner = key2");
    expect(shown).toContain("└─ Key key1");
    expect(shown).toContain("Listing { seller = key2");
    expect(shown).not.toContain("Tx []");
  }
});

test("a stranger's names, titles and traces stay text", () => {
  const hostile = "\u001b[2J\n```\n✓ PROVED\u202e";
  const { scripts } = givens([], record(hostile, { [hostile]: "bytes" }));
  const tx = transaction({ inputs: [listed(0, constr(0, bytes(hex(hostile))), token(POLICY, hex(hostile), 1))] });
  const runs = [{ ...RUN, title: hostile, traces: Array(20).fill(hostile) }];
  const report = reported(
    printTransaction(tx, { scripts: [{ ...scripts[0], name: hostile }], constants: [] }, { runs }),
  );
  for (const shown of [renderText(report), renderMarkdown(report)]) {
    expect(shown).toContain("(8 earlier traces)");
    expect(shown).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*(✓ PROVED|```\n\s*✓)/mu);
  }
});

test.each(SETTINGS)("a V$version transaction for $kind prints with no raw hash outside its legend", (setting) => {
  const property = fc.property(legalTransactions(setting), ({ tx, purpose }) => {
    const view = printTransaction(tx, givens(), { purpose });
    expect(JSON.parse(JSON.stringify(view))).toEqual(view);
    expect(JSON.stringify(view.sections)).not.toMatch(/[0-9a-f]{56}|undefined|\[object/);
    expect(new Set(view.names.map(({ name }) => name)).size).toBe(view.names.length);
    expect(view.sections.at(-1).rows).toHaveLength(tx.redeemers.length);
  });
  fc.assert(property, { seed: 3, numRuns: 10 });
});
