import { expect, test } from "@jest/globals";
import { eval_phase_two_raw } from "@lucid-evolution/uplc";
import fc from "fast-check";
import { bodyFields, encodeOutput, encodeTransaction, witnessFields } from "../../languages/cardano/ledger/cbor.ts";
import * as cbor from "../../languages/cardano/ledger/cbor-items.ts";
import { COST_MODELS } from "../../languages/cardano/ledger/cost-models.ts";
import { MOST_UNITS, SHELLEY } from "../../languages/cardano/ledger/parameters.ts";
import { dataListOf, dataOf, partsRead } from "../../languages/cardano/ledger/plain.ts";
import { blake2b256 } from "../../languages/plutus/builtins/hashes.ts";
import { readHex, toHex } from "../../languages/plutus/bytes.ts";
import { scriptHash } from "../../languages/plutus/files/code.ts";
import { decodeData } from "../../languages/plutus/syntax/data-cbor.ts";
import { ALICE, bytes, call, compiled, constr, integer, SELF, transaction } from "./ledger-support.ts";
import { hash28, key, legalTransactions, SETTINGS, script } from "./transactions.ts";

const MARK = bytes("c0ffee");
const SCRIPT_FIELDS = { 1: 3, 2: 6, 3: 7 };

const builtin = (name, forces, ...args) =>
  `[${"(force ".repeat(forces)}(builtin ${name})${")".repeat(forces)} ${args.join(" ")}]`;
const branch = (condition, yes, no) =>
  `(force ${builtin("ifThenElse", 1, condition, `(delay ${yes})`, `(delay ${no})`)})`;
const ifMarked = (data, yes, no) => branch(builtin("equalsData", 0, data, "(con data (B #c0ffee))"), yes, no);
const int = (value) => `(con integer ${value})`;

/** Traces the CBOR of a list of these values in the letters `a` to `p`, and fails. */
function dump(...values) {
  const list = values.reduceRight((rest, value) => builtin("mkCons", 1, value, rest), "(con (list data) [])");
  const letter = (operation, rest) => {
    const half = builtin(operation, 0, builtin("indexByteString", 0, "all", "at"), int(16));
    return builtin("consByteString", 0, builtin("addInteger", 0, int(97), half), rest);
  };
  const rest = `[loop loop ${builtin("addInteger", 0, "at", int(1))}]`;
  const isDone = builtin("equalsInteger", 0, "at", builtin("lengthOfByteString", 0, "all"));
  const loop = `(lam loop (lam at ${branch(isDone, "(con bytestring #)", letter("divideInteger", letter("modInteger", rest)))}))`;
  const text = `[(lam all [(lam f [f f ${int(0)}]) ${loop}]) ${builtin("serialiseData", 0, builtin("listData", 0, list))}]`;
  return `(force ${builtin("trace", 1, builtin("decodeUtf8", 0, text), "(delay (error))")})`;
}

/** Accepts, except that it dumps its arguments when its redeemer is the mark. */
function reporter(version) {
  if (version < 3) {
    const third = `(lam c ${ifMarked("b", dump("a", "b", "c"), "c")})`;
    return compiled(`(lam a (lam b ${ifMarked("a", dump("a", "b"), third)}))`);
  }
  const fields = builtin("sndPair", 2, builtin("unConstrData", 0, "a"));
  const redeemer = builtin("headList", 1, builtin("tailList", 1, fields));
  return compiled(`(lam a ${ifMarked(redeemer, dump("a"), "(con unit ())")})`);
}

/** The arguments that the independent implementation builds from the transaction's CBOR, and the real id. */
function independently(tx, version, scripts) {
  const body = bodyFields(tx, scripts);
  const witnesses = {
    ...witnessFields(tx, () => MOST_UNITS),
    [SCRIPT_FIELDS[version]]: cbor.array(...[...scripts.values()].map((it) => cbor.bytes(toHex(it.bytes)))),
  };
  const utxos = [...tx.inputs, ...tx.referenceInputs];
  try {
    eval_phase_two_raw(
      encodeTransaction(body, witnesses),
      utxos.map(({ ref }) => cbor.reference(ref)),
      utxos.map(({ output }) => encodeOutput(output, scripts)),
      cbor.record({ [version - 1]: cbor.array(...COST_MODELS[`V${version}`].map(cbor.integer)) }),
      10n ** 14n,
      10n ** 12n,
      SHELLEY.time,
      SHELLEY.slot,
      1000,
      11,
    );
  } catch (error) {
    const [letters] = /[a-p]{100,}/.exec(error) ?? [];
    if (!letters) throw new Error(error);
    const hex = letters.replace(/./g, (letter) => (letter.charCodeAt(0) - 97).toString(16));
    return { id: toHex(blake2b256(cbor.record(body))), expected: decodeData(readHex(hex)).items };
  }
  throw new Error("The marked run did not happen.");
}

function argumentsOf(tx, version, protocol, purpose, redeemer) {
  const info = dataOf(call("txInfo", version, protocol, tx).result);
  return dataListOf(call("scriptArguments", version, info, tx, purpose, redeemer).result);
}

// The independent implementation departs from the ledger's source in three ways, which are made up for here and
// tested below. It refuses reference inputs and scripts under V1, keeps the ledger's order of withdrawals under V1
// and V2, and hides deposits at every protocol version as the ledger does at 9.

function withoutReferences(tx) {
  const bare = (output) => ({ ...output, referenceScript: null });
  const inputs = tx.inputs.map(({ ref, output }) => ({ ref, output: bare(output) }));
  return { ...tx, inputs, referenceInputs: [], outputs: tx.outputs.map(bare) };
}

function putKeysFirst(context, version) {
  const { items, entries } = context.fields[0].fields[4 + version];
  const tagOf = (entry) => Number((entry.fields ?? entry)[0].fields[0].tag);
  (items ?? entries).sort((a, b) => tagOf(a) - tagOf(b));
}

test.each(SETTINGS)("V$version's arguments for $kind are those of an independent ledger", ({ version, kind }) => {
  const code = reporter(version);
  const self = toHex(scriptHash(code, `V${version}`));
  const scripts = new Map([[self, { version: `V${version}`, bytes: code.bytes }]]);
  const property = fc.property(legalTransactions({ version, kind, self, plutus: [] }), ({ tx, purpose }) => {
    const marked = { ...tx, redeemers: tx.redeemers.map(([key, data]) => [key, key === purpose ? MARK : data]) };
    const { id, expected } = independently(version === 1 ? withoutReferences(marked) : marked, version, scripts);
    if (version < 3) putKeysFirst(expected.at(-1), version);
    expect(argumentsOf({ ...marked, id }, version, 9, purpose, MARK)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

const infoField = (index, version, protocol, changes) =>
  dataOf(call("txInfo", version, protocol, transaction(changes)).result).fields[index];

test("V1 and V2 put keys first among withdrawals, and V3 scripts", () => {
  const owners = [script(SELF), key(ALICE), key(hash28("ee"))];
  const withdrawals = owners.map((owner) => [owner, 0n]);
  const [own, first, second] = [constr(1, bytes(SELF)), constr(0, bytes(ALICE)), constr(0, bytes(hash28("ee")))];
  const legacy = [first, second, own].map((owner) => constr(0, owner));
  expect(infoField(5, 1, 11, { withdrawals }).items.map(({ fields }) => fields[0])).toEqual(legacy);
  expect(infoField(6, 2, 11, { withdrawals }).entries.map(([owner]) => owner)).toEqual(legacy);
  expect(infoField(6, 3, 11, { withdrawals }).entries.map(([owner]) => owner)).toEqual([own, first, second]);
});

test.each([
  ["Register", 0, 9, constr(1)],
  ["Unregister", 1, 9, constr(1)],
  ["Register", 0, 10, constr(0, integer(5))],
  ["Unregister", 1, 11, constr(0, integer(5))],
])("V3 shows the amount of %s (tag %i) at protocol %i as the ledger does", (kind, tag, protocol, amount) => {
  const purpose = { kind: "Publishing", index: 0n };
  const certificates = [{ kind, credential: script(SELF), deposit: 5n }];
  const tx = transaction({ certificates, redeemers: [[purpose, MARK]] });
  const [info, , scriptInfo] = argumentsOf(tx, 3, protocol, purpose, MARK)[0].fields;
  const certificate = constr(tag, constr(1, bytes(SELF)), amount);
  expect(info.fields[5].items).toEqual([certificate]);
  expect([info.fields[9].entries[0][0], scriptInfo]).toEqual(Array(2).fill(constr(3, integer(0), certificate)));
});

test("V1's TxInfo reads neither reference inputs nor redeemers", () => {
  const read = partsRead(call("txInfo", 1, 11, transaction()).read[2]);
  expect([read.referenceInputs, read.redeemers, read.inputs.length]).toEqual([undefined, undefined, 1]);
});
