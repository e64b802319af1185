import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { itemsOf } from "../../languages/cardano/ledger/items.ts";
import { partsRead, transactionOf } from "../../languages/cardano/ledger/plain.ts";
import {
  ALICE,
  call,
  concreteAs,
  constr,
  holds,
  input,
  integer,
  output,
  ref,
  SELF,
  spending,
  token,
  transaction,
} from "./ledger-support.ts";
import { ADA, hash28, hash32, key, legalTransactions, SETTINGS, script } from "./transactions.ts";

const FIELD_RULES = {
  validInputs: ["inputs"],
  validReferenceInputs: ["referenceInputs"],
  validOutputs: ["outputs"],
  validFee: ["fee"],
  validMint: ["mint"],
  validCertificates: ["certificates"],
  validWithdrawals: ["withdrawals"],
  validRange: ["validFrom", "validUntil"],
  validSignatories: ["signatories"],
  validRedeemers: ["redeemers"],
  validDatums: ["datums"],
  validId: ["id"],
  validVotes: ["votes"],
  validProposals: ["proposals"],
  validTreasury: ["treasury", "donation"],
};
const GUARANTEES = [...Object.keys(FIELD_RULES), "referencesAgree", "redeemersMatch", "datumsMatch", "balanced"];

const broken = (tx, version, protocol) => GUARANTEES.filter((rule) => !holds(rule, version, protocol, tx));

describe.each([9, 10, 11])("at protocol %i", (protocol) => {
  test.each(SETTINGS)("a legal V$version transaction for $kind meets every guarantee", ({ version, kind }) => {
    const property = fc.property(legalTransactions({ version, protocol, kind }), ({ tx, purpose }) => {
      expect(broken(tx, version, protocol)).toEqual([]);
      expect(holds("canRun", version, tx, purpose)).toBe(true);
      expect(holds("alwaysRuns", tx, SELF)).toBe(true);
      expect(holds("affordable", tx)).toBe(true);
      expect(holds("mainnetDeposits", tx)).toBe(true);
      expect(transactionOf(concreteAs("Tx", tx))).toEqual(tx);
    });
    fc.assert(property, { seed: protocol, numRuns: 8 });
  });
});

test("the model and the replay agree on which script governs each item", () => {
  const property = fc.property(legalTransactions({ version: 3, kind: "Publishing" }), ({ tx }) => {
    for (const { purpose, authority } of itemsOf(tx)) {
      const [hash] = call("scriptFor", tx, purpose).result.fields;
      expect(hash && Buffer.from(hash.value).toString("hex")).toBe(
        authority?.kind === "Script" ? authority.hash : undefined,
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(Object.entries(FIELD_RULES))("%s reads only its own field", (rule, fields) => {
  const read = partsRead(call(rule, 3, 11, transaction()).read[2]);
  expect(Object.keys(read).filter((field) => read[field] !== undefined)).toEqual(fields);
});

const OTHER = hash28("cc");
const {
  inputs: [OWN],
  redeemers: [SPEND],
  datums: [DATUM],
} = transaction();
const INLINE = { datum: { kind: "InlineDatum", data: integer(1) } };
const HASHED = { datum: { kind: "DatumHash", hash: hash32("d1") } };
const EXTRA_DATUMS = ["d1", "d2"].map((byte) => [hash32(byte), integer(42)]);
const MINT = [{ kind: "Minting", policy: SELF }, integer(0)];
const WITHDRAW = [{ kind: "Withdrawing", credential: script(SELF) }, integer(0)];
const PUBLISH = [{ kind: "Publishing", index: 0n }, integer(0)];
const BALLOT = [[ref(9), { kind: "VoteYes" }]];

const pays = (ada, more) => ({ outputs: [output(key(ALICE), ada, more)] });
const mints = (policies) => ({ mint: { lovelace: 0n, policies }, ...pays(8, { policies }) });
const named = (...names) => mints([{ id: OTHER, tokens: names.map((name) => [name, 1n]) }]);
const spends = (...more) => ({ inputs: [OWN, input(1, ...more)], ...pays(10) });
const withdraws = (...owners) => ({ withdrawals: owners.map((owner) => [owner, 0n]) });
const certifies = (kind, more, credential = key(ALICE)) => ({ certificates: [{ kind, credential, ...more }] });
const votes = (...owners) => ({ votes: owners.map((credential) => [{ kind: "DRepVoter", credential }, BALLOT]) });
const proposes = (action) => ({ proposals: [{ deposit: ADA, returnTo: key(ALICE), action }], ...pays(7) });

const ALLOWED = {
  "scripts before keys in withdrawals": withdraws(script(OTHER), key(ALICE)),
  "scripts before keys in votes": votes(script(OTHER), key(ALICE)),
  "a spend's redeemer before a mint's": { ...mints(token(SELF, "", 1)), redeemers: [SPEND, MINT] },
  "a certificate's redeemer before a withdrawal's": {
    ...certifies("UpdateDRep", {}, script(SELF)),
    ...withdraws(script(SELF)),
    redeemers: [SPEND, PUBLISH, WITHDRAW],
  },
  "a longer name before a shorter": named("aa", "aa00", "b0"),
  "a withdrawal that pays for an output": { withdrawals: [[key(ALICE), ADA]], ...pays(9) },
  "a stated deposit": { ...certifies("Register", { deposit: 2n * ADA }), ...pays(6) },
  "a hidden deposit of any size": { ...certifies("Register", { deposit: null }), ...pays(3) },
  "a hidden refund of any size": { ...certifies("Unregister", { deposit: null }), ...pays(30) },
  "a legacy registration of a Plutus script, which does not run": certifies(
    "Register",
    { deposit: null },
    script(SELF),
  ),
  "a donation": { donation: ADA, ...pays(7) },
  "a proposal's deposit": proposes({ kind: "InfoAction" }),
  "a native script's input with no redeemer or datum": spends(script(OTHER), 2),
  "a key's input with no signatory, and an unknown datum": spends(key(ALICE), 2, HASHED),
  "an output to a script with no datum": { outputs: [output(script(SELF), 8)] },
  "an output below min-ada": { outputs: [output(key(ALICE), 8), output(key(ALICE), 0)] },
  "no output": { outputs: [], fee: 10n * ADA },
  "the datum of the collateral return": { datums: [DATUM, EXTRA_DATUMS[0]] },
  "the datum of a reference input, and one more": {
    referenceInputs: [input(5, key(ALICE), 2, HASHED)],
    datums: [DATUM, ...EXTRA_DATUMS],
  },
  "a redeemer of any shape": { redeemers: [[spending(0), constr(999, integer(-1))]] },
};

test.each(Object.entries(ALLOWED))("allows %s", (_, changes) => {
  expect(broken(transaction(changes), 3, 11)).toEqual([]);
});

const REFUSED = [
  ["no input", "validInputs", { inputs: [] }],
  ["a repeated input", "validInputs", { inputs: [OWN, OWN] }],
  ["indices in the order of text", "validInputs", { inputs: [10, 2].map((at) => input(at, key(ALICE), 5)) }],
  ["an index past 16 bits", "validReferenceInputs", { referenceInputs: [input(65_536, key(ALICE), 2)] }],
  ["keys before scripts in withdrawals", "validWithdrawals", withdraws(key(ALICE), script(OTHER))],
  ["keys before scripts in votes", "validVotes", votes(key(ALICE), script(OTHER))],
  ["a voter with no vote", "validVotes", { votes: [[{ kind: "PoolVoter", pool: ALICE }, []]] }],
  ["a mint's redeemer before a spend's", "validRedeemers", { redeemers: [MINT, SPEND] }],
  ["a withdrawal's redeemer before a certificate's", "validRedeemers", { redeemers: [WITHDRAW, PUBLISH] }],
  ["names in order of length", "validMint", named("b0", "aa00")],
  ["a name of 33 bytes", "validMint", named("00".repeat(33))],
  ["a policy with no token", "validMint", named()],
  ["a zero quantity", "validMint", mints(token(OTHER, "", 0))],
  ["a mint past 63 bits", "validMint", mints(token(OTHER, "", 2n ** 63n))],
  ["minted ada", "validMint", { mint: { lovelace: 1n, policies: [] } }],
  ["a negative quantity in an output", "validOutputs", mints(token(OTHER, "", -1))],
  ["a quantity past 64 bits", "validOutputs", mints(token(OTHER, "", 2n ** 64n))],
  ["a short key hash", "validOutputs", { outputs: [output(key("01"), 8)] }],
  ["a negative fee", "validFee", { fee: -1n }],
  ["an empty range", "validRange", { validFrom: 5000n, validUntil: 5000n }],
  ["a repeated signatory", "validSignatories", { signatories: [ALICE, ALICE] }],
  ["datums out of order", "validDatums", { datums: [EXTRA_DATUMS[0], DATUM] }],
  ["a short id", "validId", { id: ALICE }],
  ["a donation of nothing", "validTreasury", { donation: 0n }],
  [
    "a repeated certificate",
    "validCertificates",
    { certificates: Array(2).fill({ kind: "Register", credential: key(ALICE), deposit: null }) },
  ],
  ["its own id among its inputs", "referencesAgree", { id: ref(0).txId }],
  ["an input that is also a reference input", "referencesAgree", { referenceInputs: [OWN] }],
  ["a second input at the script with no run", "redeemersMatch", spends(script(SELF), 2, INLINE)],
  ["a mint under the script with no run", "redeemersMatch", mints(token(SELF, "", 1))],
  ["a withdrawal from the script with no run", "redeemersMatch", withdraws(script(SELF))],
  ["a vote by the script with no run", "redeemersMatch", votes(script(SELF))],
  ["a redeemer for nothing", "redeemersMatch", { redeemers: [SPEND, MINT] }],
  ["a redeemer for a key", "redeemersMatch", { ...spends(key(ALICE), 2), redeemers: [[spending(1), integer(0)]] }],
  ["a spent datum hash with no preimage", "datumsMatch", { datums: [] }],
  ["two stray datums", "datumsMatch", { datums: [DATUM, ...EXTRA_DATUMS] }],
  [
    "a key input's datum, and a stray",
    "datumsMatch",
    { ...spends(key(ALICE), 2, HASHED), datums: [DATUM, ...EXTRA_DATUMS] },
  ],
  ["invented ada", "balanced", pays(9)],
  ["lost ada", "balanced", pays(7)],
  ["ada invented beside a hidden deposit", "balanced", { ...certifies("Register", { deposit: null }), ...pays(9) }],
  ["an invented token", "balanced", pays(8, { policies: token(OTHER, "", 1) })],
  ["a lost token", "balanced", spends(key(ALICE), 2, { policies: token(OTHER, "", 1) })],
  ["a burn of what no input holds", "balanced", { mint: { lovelace: 0n, policies: token(OTHER, "", -1) } }],
];

test.each(REFUSED)("refuses %s", (_, rule, changes) => {
  expect(broken(transaction(changes), 3, 11)).toContain(rule);
});

test.each([
  ["an inline datum on an output", pays(8, INLINE), [2, 3], [9, 10, 11]],
  ["an inline datum on a reference input", { referenceInputs: [input(5, key(ALICE), 2, INLINE)] }, [2, 3], [9, 10, 11]],
  ["a reference script", pays(8, { referenceScript: OTHER }), [1, 2, 3], [9, 10, 11]],
  ["a vote", votes(key(ALICE)), [3], [9, 10, 11]],
  ["a treasury amount", { treasury: ADA }, [3], [9, 10, 11]],
  ["a DRep's certificate", certifies("UpdateDRep"), [3], [9, 10, 11]],
  ["a motion of no confidence", proposes({ kind: "NoConfidence", previous: null }), [3], [10, 11]],
  ["an input that is also a reference input", { referenceInputs: [OWN] }, [1, 2], [11]],
  ["one reference to two outputs", { referenceInputs: [input(0, key(ALICE), 2)] }, [], []],
])("%s is legal only in some versions", (_, changes, versions, protocols) => {
  const settings = (some, others) => some.flatMap((version) => others.map((protocol) => [version, protocol]));
  const legal = settings([1, 2, 3], [9, 10, 11]).filter((it) => broken(transaction(changes), ...it).length === 0);
  expect(legal).toEqual(settings(versions, protocols));
});

test.each([
  ["no datum", {}, [3]],
  ["an inline datum", INLINE, [2, 3]],
  ["a datum hash and its preimage", { datum: OWN.output.datum }, [1, 2, 3]],
  ["a datum hash alone", HASHED, []],
])("an input with %s can be spent only by some versions", (_, more, versions) => {
  const tx = transaction({ inputs: [input(0, script(SELF), 10, more)] });
  expect([1, 2, 3].filter((version) => holds("canRun", version, tx, spending(0)))).toEqual(versions);
});

test.each([
  ["affordable", "an output below min-ada", { outputs: [output(key(ALICE), 8), output(key(ALICE), 0)] }],
  ["affordable", "no fee", { fee: 0n, ...pays(10) }],
  ["realistic", "a time inside a slot", { validFrom: 1_700_000_000_001n }],
  ["realistic", "a time before Shelley", { validUntil: 1000n }],
  ["realistic", "a pointer", pays(8, { stake: { kind: "Pointer", slot: 1n, transaction: 0n, certificate: 0n } })],
  ["realistic", "another deposit than mainnet's", { ...certifies("Register", { deposit: 5n * ADA }), ...pays(3) }],
  ["realistic", "a stray datum", { datums: [DATUM, EXTRA_DATUMS[0]] }],
])("only the search aid %s refuses %s", (aid, _, changes) => {
  expect([holds(aid, transaction()), holds(aid, transaction(changes))]).toEqual([true, false]);
  expect(broken(transaction(changes), 3, 11)).toEqual([]);
});
