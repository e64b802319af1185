import { concreteOf } from "../../languages/cardano/ledger/plain.ts";
import { ledgerDatatype, ledgerDefinition } from "../../languages/cardano/library/modules.ts";
import { PIR_BUILTINS } from "../../languages/pir/builtins.ts";
import { codeOf } from "../../languages/plutus/files/code.ts";
import { parseUplc } from "../../languages/plutus/syntax/text.ts";
import { concreteEvaluator } from "../../src/analysis/replay.ts";
import { dataType, reduce } from "../../src/core/type.ts";
import { ConcreteInput, displayValue } from "../../src/symeval/concrete-value.ts";
import { Eraser } from "../../src/symeval/erase.ts";
import { Meter } from "../../src/symeval/meter.ts";
import { ADA, hash28, hash32, key, script } from "./transactions.ts";

/** A plain value as a `Concrete` of the library's type of this name, such as `Tx`, `Purpose` or `Data`. */
export function concreteAs(typeName, value) {
  return concreteOf(value, dataType(ledgerDatatype(typeName)));
}

const eraser = new Eraser(PIR_BUILTINS);

/** Calls a function of the Cardano library on plain values. Gives its result, and what it read of each argument. */
export function call(name, ...values) {
  const definition = ledgerDefinition(name);
  let type = definition.type;
  const inputs = values.map((value) => {
    const { from, to } = reduce(type);
    type = to;
    return new ConcreteInput(concreteOf(value, from));
  });
  const run = concreteEvaluator(new Meter(Number.POSITIVE_INFINITY));
  const fn = run.enter(eraser.open(name, [], { kind: "global", definition }), [], [], undefined, undefined);
  const result = displayValue(run, run.apply(fn, inputs), Number.POSITIVE_INFINITY);
  return { result, read: inputs.map((input) => input.partsRead()) };
}

export const holds = (name, ...values) => call(name, ...values).result.value;

export const compiled = (term) => codeOf(parseUplc({ path: "test.uplc", text: `(program 1.0.0 ${term})` }));

export const integer = (value) => ({ kind: "integer", value: BigInt(value) });
export const bytes = (hex) => ({ kind: "bytes", value: new Uint8Array(Buffer.from(hex, "hex")) });
export const constr = (tag, ...fields) => ({ kind: "constr", tag: BigInt(tag), fields });

export const SELF = hash28("88");
export const ALICE = hash28("01");

export function output(payment, ada, more = {}) {
  const { policies = [], stake = null, ...rest } = more;
  const value = { lovelace: BigInt(ada) * ADA, policies };
  return { address: { payment, stake }, value, datum: { kind: "NoDatum" }, referenceScript: null, ...rest };
}

export const ref = (index) => ({ txId: hash32("00"), index: BigInt(index) });
export const input = (index, ...rest) => ({ ref: ref(index), output: output(...rest) });
export const spending = (index) => ({ kind: "Spending", ref: ref(index) });
export const token = (id, name, quantity) => [{ id, tokens: [[name, BigInt(quantity)]] }];

/** A small legal transaction, which spends 10 ada from `SELF`, with some fields changed. */
export function transaction(changes = {}) {
  return {
    inputs: [input(0, script(SELF), 10, { datum: { kind: "DatumHash", hash: hash32("d0") } })],
    referenceInputs: [],
    outputs: [output(key(ALICE), 8)],
    fee: 2n * ADA,
    mint: { lovelace: 0n, policies: [] },
    certificates: [],
    withdrawals: [],
    validFrom: null,
    validUntil: null,
    signatories: [],
    redeemers: [[spending(0), integer(0)]],
    datums: [[hash32("d0"), integer(42)]],
    id: hash32("5a"),
    votes: [],
    proposals: [],
    treasury: null,
    donation: null,
    ...changes,
  };
}
