import { minAda } from "../ledger/confirm.ts";
import type { Hex, Input, Output, Policy, Transaction, Value } from "../ledger/transaction.ts";

// Balancing is most of the cost of asking a solver for a transaction, and seldom matters to a script. So the solver
// leaves it out, and it is done here as a wallet would, with one more input and a change output.

const WALLET: Output["address"] = { payment: { kind: "Key", hash: "fe".repeat(28) }, stake: null };
/** It sorts last, so no other input changes its position. */
const WALLET_REF: Input["ref"] = { txId: "ff".repeat(32), index: 0n };

/** Signed amounts, by policy and then name. */
type Tokens = Map<Hex, Map<Hex, bigint>>;

/** Ways to balance a transaction, the least intrusive first. `spareAda` is what it has too much, or too little. */
export function* balancings(tx: Transaction, spareAda: bigint): Iterable<Transaction> {
  const lacking = tx.outputs
    .map((output) => minAda(output) - output.value.lovelace)
    .map((amount) => (amount > 0n ? amount : 0n));
  const most = largest(lacking);
  const toppedUp = { ...tx, outputs: tx.outputs.map((output, index) => withMore(output, ada(lacking[index]))) };
  yield* placements(
    toppedUp,
    lacking.reduce((spare, amount) => spare - amount, spareAda),
  );
  if (most === 0n) return;
  // A script often ties an output's ada to an input's, and raising them all keeps the differences.
  const inputs = tx.inputs.map((input) => ({ ...input, output: withMore(input.output, ada(most)) }));
  const outputs = tx.outputs.map((output) => withMore(output, ada(most)));
  yield* placements({ ...tx, inputs, outputs }, spareAda + most * BigInt(inputs.length - outputs.length));
}

function* placements(tx: Transaction, spareAda: bigint): Iterable<Transaction> {
  const spare: Tokens = new Map();
  for (const { output } of tx.inputs) add(spare, output.value, 1n);
  add(spare, tx.mint, 1n);
  for (const { value } of tx.outputs) add(spare, value, -1n);
  const [deficit, surplus] = [partOf(spare, -spareAda, -1n), partOf(spare, spareAda, 1n)];
  if (isNothing(deficit) && isNothing(surplus)) return yield tx;

  // `undefined` stands for a new input or output.
  const funders = isNothing(deficit) ? [undefined] : [undefined, ...[...tx.inputs.keys()].reverse()];
  const receivers = isNothing(surplus) ? [undefined] : [undefined, ...[...tx.outputs.keys()].reverse()];
  for (const funder of funders) for (const receiver of receivers) yield placed(tx, deficit, surplus, funder, receiver);
}

function placed(
  tx: Transaction,
  deficit: Value,
  surplus: Value,
  funder: number | undefined,
  receiver: number | undefined,
): Transaction {
  let [funds, change] = [deficit, surplus];
  const shortOf = (value: Value): bigint => (isNothing(value) ? 0n : minAda(walletOutput(value)) - value.lovelace);
  // What the wallet's own input and output lack of min-ada goes in by one and out by the other.
  for (let extra = 1n; extra > 0n; ) {
    const needs = [funder === undefined ? shortOf(funds) : 0n, receiver === undefined ? shortOf(change) : 0n];
    extra = largest(needs);
    if (extra > 0n) [funds, change] = [funds, change].map((value) => sum(value, ada(roundedUp(extra))));
  }
  const inputs =
    funder === undefined
      ? [...tx.inputs, ...(isNothing(funds) ? [] : [{ ref: WALLET_REF, output: walletOutput(funds) }])]
      : tx.inputs.with(funder, { ...tx.inputs[funder], output: withMore(tx.inputs[funder].output, funds) });
  const outputs =
    receiver === undefined
      ? [...tx.outputs, ...(isNothing(change) ? [] : [walletOutput(change)])]
      : tx.outputs.with(receiver, withMore(tx.outputs[receiver], change));
  return { ...tx, inputs, outputs };
}

function largest(amounts: readonly bigint[]): bigint {
  return BigInt(Math.max(0, ...amounts.map(Number)));
}

function roundedUp(lovelace: bigint): bigint {
  return ((lovelace + 999_999n) / 1_000_000n) * 1_000_000n;
}

function walletOutput(value: Value): Output {
  return { address: WALLET, value, datum: { kind: "NoDatum" }, referenceScript: null };
}

function ada(lovelace: bigint): Value {
  return { lovelace, policies: [] };
}

function isNothing({ lovelace, policies }: Value): boolean {
  return lovelace === 0n && policies.length === 0;
}

function withMore(output: Output, more: Value): Output {
  return { ...output, value: sum(output.value, more) };
}

function sum(a: Value, b: Value): Value {
  const tokens: Tokens = new Map();
  for (const value of [a, b]) add(tokens, value, 1n);
  return partOf(tokens, a.lovelace + b.lovelace, 1n);
}

function add(total: Tokens, { policies }: Value, sign: bigint): void {
  for (const { id, tokens } of policies) {
    const amounts = total.get(id) ?? new Map<Hex, bigint>();
    total.set(id, amounts);
    for (const [name, amount] of tokens) amounts.set(name, (amounts.get(name) ?? 0n) + sign * amount);
  }
}

/** The amounts that have this sign, made positive and put in the ledger's order. */
function partOf(total: Tokens, lovelace: bigint, sign: bigint): Value {
  const sorted = <T>(entries: Map<Hex, T>): [Hex, T][] => [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  const policies = sorted(total).flatMap(([id, amounts]): Policy[] => {
    const tokens = sorted(amounts).flatMap(([name, amount]): [Hex, bigint][] =>
      amount * sign > 0n ? [[name, amount * sign]] : [],
    );
    return tokens.length > 0 ? [{ id, tokens }] : [];
  });
  return { lovelace: lovelace > 0n ? lovelace : 0n, policies };
}
