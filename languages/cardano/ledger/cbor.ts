import { toHex } from "../../plutus/bytes.ts";
import { encodeByteString } from "../../plutus/syntax/cbor.ts";
import { encodeData } from "../../plutus/syntax/data-cbor.ts";
import { PLUTUS_VERSIONS, type PlutusVersion } from "../../plutus/versions.ts";
import { encodeCertificate, encodeProposal, encodeVotes } from "./cbor-governance.ts";
import {
  address,
  array,
  bytes,
  type Cbor,
  type Fields,
  integer,
  map,
  NULL,
  payments,
  record,
  reference,
  scriptBit,
  TRUE,
  tagged,
  variant,
} from "./cbor-items.ts";
import { itemsOf } from "./items.ts";
import { SHELLEY, type Units } from "./parameters.ts";
import type { Address, Hex, Output, OutputDatum, Policy, Purpose, Transaction, Value } from "./transaction.ts";

// A transaction in Conway's CBOR. Its body and witnesses come as fields, since a caller adds those that no script sees.

/** The scripts whose code is known, by hash. `bytes` is what the ledger stores. */
export type Scripts = ReadonlyMap<Hex, { readonly version: PlutusVersion; readonly bytes: Uint8Array }>;

export const BODY = { scriptDataHash: 11, collateral: 13, collateralReturn: 16, totalCollateral: 17, references: 18 };

export const SIGNATURES = 0;

const REDEEMER_TAGS = { Spending: 0, Minting: 1, Publishing: 2, Withdrawing: 3, Voting: 4, Proposing: 5 } as const;

/** Stands in for a reference script whose code is not known: the native script that asks for nothing. */
const SMALLEST_SCRIPT = variant(0, variant(1, array()));

export function encodeTransaction(body: Fields, witnesses: Fields): Cbor {
  return array(record(body), record(witnesses), TRUE, NULL);
}

export function bodyFields(tx: Transaction, scripts: Scripts): Fields {
  const amount = (value: bigint | null): Cbor | undefined => (value === null ? undefined : integer(value));
  return {
    0: array(...tx.inputs.map(({ ref }) => reference(ref))),
    1: array(...tx.outputs.map((output) => encodeOutput(output, scripts))),
    2: integer(tx.fee),
    3: amount(slotAt(tx.validUntil)),
    4: listed(tx.certificates.map(encodeCertificate)),
    5: unlessEmpty(tx.withdrawals, payments),
    8: amount(slotAt(tx.validFrom)),
    9: unlessEmpty(tx.mint.policies, encodeTokens),
    14: listed(tx.signatories.map(bytes)),
    [BODY.references]: listed(tx.referenceInputs.map(({ ref }) => reference(ref))),
    19: unlessEmpty(tx.votes, encodeVotes),
    20: listed(tx.proposals.map(encodeProposal)),
    21: amount(tx.treasury),
    22: amount(tx.donation),
  };
}

export function witnessFields(tx: Transaction, unitsOf: (purpose: Purpose) => Units): Fields {
  const redeemers = itemsOf(tx).flatMap(({ purpose, position, redeemer }) => {
    if (!redeemer) return [];
    const { memory, cpu } = unitsOf(purpose);
    const pointer = variant(REDEEMER_TAGS[purpose.kind], integer(position));
    return [[pointer, array(encodeData(redeemer), array(integer(memory), integer(cpu)))] as const];
  });
  return { 4: listed(tx.datums.map(([, datum]) => encodeData(datum))), 5: unlessEmpty(redeemers, map) };
}

/** In the older, shorter form wherever that can hold it. */
export function encodeOutput(output: Output, scripts: Scripts): Cbor {
  const { datum, referenceScript } = output;
  const [owner, value] = [encodeAddress(output.address), encodeValue(output.value)];
  if (referenceScript === null && datum.kind !== "InlineDatum") {
    return array(owner, value, ...(datum.kind === "DatumHash" ? [bytes(datum.hash)] : []));
  }
  const script = referenceScript === null ? undefined : embedded(encodeScript(referenceScript, scripts));
  return record({ 0: owner, 1: value, 2: encodeDatum(datum), 3: script });
}

export function encodeValue({ lovelace, policies }: Value): Cbor {
  return policies.length === 0 ? integer(lovelace) : array(integer(lovelace), encodeTokens(policies));
}

function encodeTokens(policies: readonly Policy[]): Cbor {
  return map(policies.map(({ id, tokens }) => [bytes(id), map(tokens.map(([name, n]) => [bytes(name), integer(n)]))]));
}

function encodeAddress({ payment, stake }: Address): Cbor {
  const form = scriptBit(payment);
  if (stake === null) return address(form + 6, payment.hash);
  if (stake.kind === "Staked") {
    return address(form + 2 * scriptBit(stake.credential), payment.hash + stake.credential.hash);
  }
  return address(form + 4, payment.hash + [stake.slot, stake.transaction, stake.certificate].map(septets).join(""));
}

/** Seven bits to a byte, most significant first. The top bit says that more follow. */
function septets(natural: bigint): Hex {
  const digits = [Number(natural & 127n)];
  for (let rest = natural >> 7n; rest > 0n; rest >>= 7n) digits.unshift(128 + Number(rest & 127n));
  return toHex(Uint8Array.from(digits));
}

function encodeDatum(datum: OutputDatum): Cbor | undefined {
  if (datum.kind === "NoDatum") return undefined;
  return datum.kind === "DatumHash" ? variant(0, bytes(datum.hash)) : variant(1, embedded(encodeData(datum.data)));
}

function encodeScript(hash: Hex, scripts: Scripts): Cbor {
  const script = scripts.get(hash);
  if (!script) return SMALLEST_SCRIPT;
  return variant(PLUTUS_VERSIONS.indexOf(script.version) + 1, encodeByteString(script.bytes));
}

function embedded(item: Cbor): Cbor {
  return tagged(24, encodeByteString(item));
}

function slotAt(time: bigint | null): bigint | null {
  if (time === null) return null;
  return time < SHELLEY.time ? 0n : SHELLEY.slot + (time - SHELLEY.time) / 1000n;
}

function unlessEmpty<T>(items: readonly T[], encode: (items: readonly T[]) => Cbor): Cbor | undefined {
  return items.length > 0 ? encode(items) : undefined;
}

function listed(items: readonly Cbor[]): Cbor | undefined {
  return unlessEmpty(items, () => array(...items));
}
