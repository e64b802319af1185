import { compareBytes } from "../bytes.ts";
import { type Data, type Value, valueProblem } from "../syntax/constant.ts";
import { BOOL, type BuiltinRow, BYTES, DATA, Failure, INTEGER, listOf, row, Since, VALUE } from "./row.ts";

const MAX_ASSETS_AS_DATA = 40_000;

interface Asset {
  readonly policy: Uint8Array;
  readonly name: Uint8Array;
  readonly amount: bigint;
}

export const VALUE_BUILTINS: readonly BuiltinRow[] = [
  row("insertCoin", 94, Since.vanRossem, [BYTES, BYTES, INTEGER, VALUE], VALUE, ([policy, name, amount, value]) =>
    total([...assets(value), { policy, name, amount: amount - quantity(value, policy, name) }]),
  ),
  row("lookupCoin", 95, Since.vanRossem, [BYTES, BYTES, VALUE], INTEGER, ([policy, name, value]) =>
    quantity(value, policy, name),
  ),
  row("unionValue", 96, Since.vanRossem, [VALUE, VALUE], VALUE, (values) => total(values.flatMap(assets))),
  row("valueContains", 97, Since.vanRossem, [VALUE, VALUE], BOOL, ([whole, part]) =>
    [whole, part].flatMap(assets).some(({ amount }) => amount < 0n)
      ? new Failure("a quantity is negative")
      : assets(part).every(({ policy, name, amount }) => amount <= quantity(whole, policy, name)),
  ),
  row("valueData", 98, Since.vanRossem, [VALUE], DATA, ([value]) =>
    assets(value).length > MAX_ASSETS_AS_DATA
      ? new Failure("the value has too many assets")
      : toMap(value, (tokens) => toMap(tokens, (amount) => ({ kind: "integer", value: amount }))),
  ),
  row("unValueData", 99, Since.vanRossem, [DATA], VALUE, ([data]) => {
    const value = fromMap(data, (tokens) =>
      fromMap(tokens, (amount) => (amount.kind === "integer" ? amount.value : undefined)),
    );
    return value ? checked(value) : new Failure("the Data is not a map from bytes to maps from bytes to integers");
  }),
  row("scaleValue", 100, Since.vanRossem, [INTEGER, VALUE], VALUE, ([factor, value]) =>
    total(assets(value).map((asset) => ({ ...asset, amount: asset.amount * factor }))),
  ),
  row("policies", 102, Since.never, [VALUE], listOf(BYTES), ([value]) => value.map(([policy]) => policy)),
  row("assetCount", 103, Since.never, [VALUE], INTEGER, ([value]) => BigInt(assets(value).length)),
];

type Keyed<T> = readonly (readonly [Uint8Array, T])[];

function lookup<T>(entries: Keyed<T>, key: Uint8Array): T | undefined {
  return entries.find(([candidate]) => compareBytes(candidate, key) === 0)?.[1];
}

function quantity(value: Value, policy: Uint8Array, name: Uint8Array): bigint {
  return lookup(lookup(value, policy) ?? [], name) ?? 0n;
}

function assets(value: Value): Asset[] {
  return value.flatMap(([policy, tokens]) => tokens.map(([name, amount]) => ({ policy, name, amount })));
}

function compareAssets(left: Asset, right: Asset): number {
  return compareBytes(left.policy, right.policy) || compareBytes(left.name, right.name);
}

/** Adds up the amounts of each asset, and drops those that come to zero. */
function total(parts: readonly Asset[]): Value | Failure {
  const sorted = parts.toSorted(compareAssets);
  const value: [Uint8Array, [Uint8Array, bigint][]][] = [];
  let sum = 0n;
  for (const [index, asset] of sorted.entries()) {
    sum += asset.amount;
    const continues = index + 1 < sorted.length && compareAssets(asset, sorted[index + 1]) === 0;
    if (continues || sum === 0n) continue;
    const last = value.at(-1);
    if (last && compareBytes(last[0], asset.policy) === 0) last[1].push([asset.name, sum]);
    else value.push([asset.policy, [[asset.name, sum]]]);
    sum = 0n;
  }
  return checked(value);
}

function checked(value: Value): Value | Failure {
  const problem = valueProblem(value);
  return problem ? new Failure(problem) : value;
}

function toMap<T>(entries: Keyed<T>, toData: (item: T) => Data): Data {
  return { kind: "map", entries: entries.map(([key, item]) => [{ kind: "bytes", value: key }, toData(item)]) };
}

function fromMap<T>(data: Data, fromData: (item: Data) => T | undefined): Keyed<T> | undefined {
  if (data.kind !== "map") return undefined;
  const entries: [Uint8Array, T][] = [];
  for (const [key, item] of data.entries) {
    const converted = fromData(item);
    if (key.kind !== "bytes" || converted === undefined) return undefined;
    entries.push([key.value, converted]);
  }
  return entries;
}
