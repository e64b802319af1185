import { itemsOf, signingKeys } from "../items.ts";
import type { Hex, Input, Read, Transaction } from "../transaction.ts";
import { datumAt } from "./datum-at.ts";
import { type Givens, Names } from "./names.ts";
import * as say from "./phrases.ts";

/** What must be so outside the transaction for the ledger to take it, in the names that `printTransaction` uses. */
export function assumptionsOf(tx: Transaction, givens: Givens, read: Read<Transaction> = tx): string[] {
  const names = new Names(tx, givens);
  return [
    ...foreignScripts(tx, names),
    ...signingKeys(tx).flatMap((key) => (names.isGiven(key) ? `The fixed key ${inFull(key, names)} signs.` : [])),
    ...existingOutputs(tx, read, names),
    ...tx.withdrawals.map(
      ([owner, amount]) => `The reward account of ${names.credential(owner)} is registered, with ${say.ada(amount)}.`,
    ),
  ];
}

function foreignScripts(tx: Transaction, names: Names): string[] {
  const sentences = itemsOf(tx).flatMap(({ authority, redeemer }) => {
    if (authority?.kind !== "Script" || names.isKnownScript(authority.hash)) return [];
    const { hash } = authority;
    const demand = redeemer ? "a Plutus script that accepts" : "a native script that is satisfied";
    if (names.isGiven(hash)) return `The fixed hash ${inFull(hash, names)} is ${demand}.`;
    return `${names.hash(hash)} is ${demand}; it may be the author's own.`;
  });
  return [...new Set(sentences)];
}

/** Anyone can create an output with any datum, but only with tokens that they hold. */
function existingOutputs(tx: Transaction, read: Read<Transaction>, names: Names): string[] {
  const leanedOn = (inputs: readonly Input[], seenInputs: Read<readonly Input[]>): Holding[] =>
    inputs.map(({ ref, output }, index) => {
      const seen = seenInputs?.[index]?.output;
      const policies = output.value.policies.filter(({ id }, at) => names.isGiven(id) || seen?.value?.policies?.[at]);
      const hasDatum = datumAt(output, seen, tx, read)?.read !== undefined;
      return { place: say.reference(ref, names), tokens: say.tokens(policies, names), hasDatum };
    });
  const holdings = [...leanedOn(tx.inputs, read?.inputs), ...leanedOn(tx.referenceInputs, read?.referenceInputs)];
  const bare = holdings.flatMap(({ place, tokens, hasDatum }) => (hasDatum && tokens.length === 0 ? place : []));
  const sentences = holdings.flatMap(({ place, tokens, hasDatum }) =>
    tokens.length > 0 ? `${place} exists with ${tokens.join(" + ")}${hasDatum ? " and the datum shown" : ""}.` : [],
  );
  if (bare.length > 0) {
    sentences.push(`${bare.join(", ")} ${bare.length > 1 ? "exist with the datums" : "exists with the datum"} shown.`);
  }
  return [...new Set(sentences)];
}

interface Holding {
  readonly place: string;
  readonly tokens: readonly string[];
  readonly hasDatum: boolean;
}

function inFull(hash: Hex, names: Names): string {
  return `${names.hash(hash)} (${hash})`;
}
