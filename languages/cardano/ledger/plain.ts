import type { Concrete } from "../../../src/core/concrete.ts";
import type { Literal } from "../../../src/core/term.ts";
import { asData, type Constructor, fieldTypes, type Type } from "../../../src/core/type.ts";
import { fromHex } from "../../../src/smt/formula.ts";
import { toHex } from "../../plutus/bytes.ts";
import { DATA, LIST, PAIR } from "../../plutus/datatypes.ts";
import type { Value as BuiltinValue, Data } from "../../plutus/syntax/constant.ts";
import type { Hex, Policy, Purpose, Read, Transaction } from "./transaction.ts";

/** What the plain types call the fields that Pir knows only by position. */
const FIELD_NAMES: Readonly<Record<string, readonly string[]>> = {
  Constr: ["tag", "fields"],
  Map: ["entries"],
  List: ["items"],
  I: ["value"],
  B: ["value"],
  Key: ["hash"],
  Script: ["hash"],
  Staked: ["credential"],
  Pointer: ["slot", "transaction", "certificate"],
  DatumHash: ["hash"],
  InlineDatum: ["data"],
  DRep: ["credential"],
  ToPool: ["pool"],
  ToDRep: ["drep"],
  ToBoth: ["pool", "drep"],
  Register: ["credential", "deposit"],
  Unregister: ["credential", "deposit"],
  Delegate: ["credential", "to"],
  RegisterAndDelegate: ["credential", "to", "deposit"],
  RegisterDRep: ["credential", "deposit"],
  UpdateDRep: ["credential"],
  UnregisterDRep: ["credential", "deposit"],
  RegisterPool: ["pool", "vrf"],
  RetirePool: ["pool", "epoch"],
  AuthorizeCommittee: ["credential", "hot"],
  ResignCommittee: ["credential"],
  CommitteeVoter: ["credential"],
  DRepVoter: ["credential"],
  PoolVoter: ["pool"],
  ChangeParameters: ["previous", "changes", "guardrail"],
  HardFork: ["previous", "major", "minor"],
  WithdrawTreasury: ["payees", "guardrail"],
  NoConfidence: ["previous"],
  UpdateCommittee: ["previous", "removed", "added", "numerator", "denominator"],
  NewConstitution: ["previous", "guardrail"],
  Spending: ["ref"],
  Minting: ["policy"],
  Publishing: ["index"],
  Withdrawing: ["credential"],
  Voting: ["voter"],
  Proposing: ["index"],
};

/** By the tag of each of `Data`'s constructors. */
const DATA_KINDS: readonly Data["kind"][] = ["constr", "map", "list", "integer", "bytes"];

export const transactionOf = (value: Concrete): Transaction => plain(value) as Transaction;

export const purposeOf = (value: Concrete): Purpose => plain(value) as Purpose;

export const dataOf = (value: Concrete): Data => plain(value) as Data;

/** For a `List Data`, such as the arguments of a run. */
export const dataListOf = (value: Concrete): Data[] => plain(value) as Data[];

/** For the list of policies inside Plutus's builtin `value`. */
export function builtinValueOf(policies: Concrete): BuiltinValue {
  const entries = plain(policies) as readonly (readonly [Hex, Policy["tokens"]])[];
  return entries.map(([id, tokens]) => [fromHex(id), tokens.map(([name, amount]) => [fromHex(name), amount])]);
}

/** For a `Tx` in which the parts that no code read are omitted. */
export const partsRead = (value: Concrete): Read<Transaction> => plain(value) as Read<Transaction>;

function plain(value: Concrete, inData = false): unknown {
  if (value.kind === "literal") return value.value instanceof Uint8Array && !inData ? toHex(value.value) : value.value;
  if (value.kind !== "construct") return undefined;
  const { name, datatype, tag } = value.variant;
  if (datatype === LIST) return itemsOf(value).map((item) => plain(item));
  const fields = value.fields.map((field) => plain(field, datatype === DATA));
  if (datatype === PAIR) return fields;
  // A `Just` that was read must not look unread because its content was.
  if (datatype.name === "Maybe") return name === "Just" ? (fields[0] ?? {}) : null;
  const entries = value.variant.fields.map((field, at) => [field.name ?? FIELD_NAMES[name][at], fields[at]]);
  const kind = datatype === DATA ? DATA_KINDS[tag] : name;
  return Object.fromEntries(datatype.constructors.length === 1 ? entries : [["kind", kind], ...entries]);
}

function itemsOf(list: Concrete): Concrete[] {
  const items: Concrete[] = [];
  for (let rest = list; rest.kind === "construct" && rest.fields.length > 0; rest = rest.fields[1]) {
    items.push(rest.fields[0]);
  }
  return items;
}

/** The inverse of the conversions above, at one of the library's types. */
export function concreteOf(value: unknown, type: Type): Concrete {
  const instance = asData(type);
  if (!instance) {
    const literal = typeof value === "string" ? fromHex(value) : typeof value === "number" ? BigInt(value) : value;
    return { kind: "literal", value: literal as Literal };
  }
  const { datatype, typeArguments } = instance;
  const build = (tag: number, fields: readonly unknown[]): Concrete => {
    const variant = datatype.constructors[tag];
    const types = fieldTypes(variant, typeArguments);
    return { kind: "construct", variant, fields: fields.map((field, index) => concreteOf(field, types[index])) };
  };
  if (Array.isArray(value)) {
    if (datatype === PAIR) return build(0, value);
    if (datatype === LIST) return value.length === 0 ? build(0, []) : build(1, [value[0], value.slice(1)]);
  }
  if (datatype.name === "Maybe") return value === null ? build(0, []) : build(1, [value]);
  const record = value as Readonly<Record<string, unknown>>;
  const isIt = ({ name, tag }: Constructor): boolean =>
    record.kind === undefined || record.kind === (datatype === DATA ? DATA_KINDS[tag] : name);
  const { name, tag, fields } = datatype.constructors.find(isIt) as Constructor;
  return build(
    tag,
    fields.map((field, index) => record[field.name ?? FIELD_NAMES[name][index]]),
  );
}
