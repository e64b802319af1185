import { toHex } from "../../plutus/bytes.ts";
import { scriptHash } from "../../plutus/files/code.ts";
import {
  BODY,
  bodyFields,
  encodeOutput,
  encodeTransaction,
  encodeValue,
  type Scripts,
  SIGNATURES,
  witnessFields,
} from "./cbor.ts";
import { array, bytes, type Cbor, integer, reference } from "./cbor-items.ts";
import { type Call, type Evaluation, evaluateIndependently } from "./evaluate.ts";
import { itemsOf, samePurpose, signingKeys } from "./items.ts";
import { MOST_BYTES, MOST_COLLATERAL_INPUTS, MOST_UNITS, minAdaOfSize, minFee, type Units } from "./parameters.ts";
import type { Hex, Output, Purpose, Transaction } from "./transaction.ts";

export interface Run extends Call {
  readonly title: string;
  readonly purpose: Purpose;
}

export interface ConfirmedRun extends Evaluation, Pick<Run, "title" | "purpose"> {}

/** A limit that the transaction misses: `needed` is more than `available`. */
export interface Shortfall {
  readonly kind: keyof typeof SHORTFALLS;
  /** Which output, under `min-ada` and `value-size`. */
  readonly output?: number;
  readonly needed: bigint;
  readonly available: bigint;
}

export interface Confirmation {
  readonly runs: readonly ConfirmedRun[];
  /** Whether every run accepts. */
  readonly accepted: boolean;
  /** Empty where the transaction fits every limit. */
  readonly shortfalls: readonly Shortfall[];
  /** From above, but for the code and execution of scripts that are not among the runs. */
  readonly size: number;
  readonly minFee: bigint;
}

const SHORTFALLS = {
  cpu: "CPU units",
  memory: "memory units",
  size: "bytes",
  "reference-scripts": "bytes of reference scripts",
  fee: "lovelace of fee",
  "min-ada": "lovelace",
  "value-size": "bytes for its value",
} as const;

/** Runs the scripts independently, and holds the transaction to the limits that depend on its real bytes. */
export function confirm(tx: Transaction, runs: readonly Run[], protocol: number): Confirmation {
  const confirmed = runs.map((run) => ({
    title: run.title,
    purpose: run.purpose,
    ...evaluateIndependently(run, protocol),
  }));
  const scripts: Scripts = new Map(
    runs.map(({ code, version }) => [toHex(scriptHash(code, version)), { version, bytes: code.bytes }]),
  );
  const total = (unit: keyof Units): bigint => confirmed.reduce((sum, run) => sum + run[unit], 0n);
  const units = { cpu: total("cpu"), memory: total("memory") };
  const held = [...tx.inputs, ...tx.referenceInputs].flatMap(({ output }) => output.referenceScript ?? []);
  const lacking = witnessedScripts(tx).filter((hash) => !held.includes(hash));
  const referenced = [...held, ...lacking].reduce((sum, hash) => sum + (scripts.get(hash)?.bytes.length ?? 0), 0);
  const size = estimatedSize(tx, scripts, confirmed, lacking.length);
  const fee = minFee(size, units, referenced);
  const limits = [
    limit("cpu", units.cpu, MOST_UNITS.cpu),
    limit("memory", units.memory, MOST_UNITS.memory),
    limit("size", size, MOST_BYTES.transaction),
    limit("reference-scripts", referenced, MOST_BYTES.referenceScripts),
    limit("fee", fee, tx.fee),
    ...tx.outputs.flatMap((output, index) => [
      { ...limit("min-ada", minAda(output, scripts), output.value.lovelace), output: index },
      { ...limit("value-size", encodeValue(output.value).length, MOST_BYTES.value), output: index },
    ]),
  ];
  return {
    runs: confirmed,
    accepted: confirmed.every(({ outcome }) => outcome === "accepted"),
    shortfalls: limits.filter(({ needed, available }) => needed > available),
    size,
    minFee: fee,
  };
}

export function explainShortfall({ kind, output, needed, available }: Shortfall): string {
  const subject = output === undefined ? "The transaction" : `Output ${output}`;
  const [wanted, given] = [needed, available].map((amount) => amount.toLocaleString("en-US"));
  return `${subject} needs ${wanted} ${SHORTFALLS[kind]}, and has ${given}.`;
}

/** A larger amount may take more bytes, and so need more again. */
export function minAda(output: Output, scripts: Scripts = new Map()): bigint {
  const needed = minAdaOfSize(encodeOutput(output, scripts).length);
  if (needed <= output.value.lovelace) return needed;
  return minAda({ ...output, value: { ...output.value, lovelace: needed } }, scripts);
}

function limit(kind: Shortfall["kind"], needed: bigint | number, available: bigint | number): Shortfall {
  return { kind, needed: BigInt(needed), available: BigInt(available) };
}

function witnessedScripts(tx: Transaction): Hex[] {
  return [...new Set(itemsOf(tx).flatMap(({ authority }) => (authority?.kind === "Script" ? authority.hash : [])))];
}

/** With all the collateral that is allowed, and one more reference input for each script that no input holds. */
function estimatedSize(tx: Transaction, scripts: Scripts, runs: readonly ConfirmedRun[], lacking: number): number {
  const blank = (length: number): Cbor => bytes("00".repeat(length));
  const repeated = (count: number, item: Cbor): Cbor => array(...Array<Cbor>(count).fill(item));
  const references = (count: number): Cbor => repeated(count, reference({ txId: "00".repeat(32), index: 0xffffn }));
  const amount = integer(2n ** 63n);
  const body = {
    ...bodyFields(tx, scripts),
    [BODY.scriptDataHash]: blank(32),
    [BODY.collateral]: references(MOST_COLLATERAL_INPUTS),
    [BODY.collateralReturn]: array(blank(57), amount),
    [BODY.totalCollateral]: amount,
    [BODY.references]: references(tx.referenceInputs.length + lacking),
  };
  const witnesses = {
    ...witnessFields(tx, (purpose) => runs.find((run) => samePurpose(run.purpose, purpose)) ?? MOST_UNITS),
    // One more key owns the collateral.
    [SIGNATURES]: repeated(signingKeys(tx).length + 1, array(blank(32), blank(64))),
  };
  return encodeTransaction(body, witnesses).length;
}
