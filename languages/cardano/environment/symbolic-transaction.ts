import type { Subject } from "../../../src/analysis/subject.ts";
import { asData, type DataInstance, type Type } from "../../../src/core/type.ts";
import type { Formula } from "../../../src/smt/formula.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { Input } from "../../../src/symeval/input.ts";
import { sortOf } from "../../../src/symeval/literal.ts";
import { unionOf } from "../../../src/symeval/merge.ts";
import { type Arm, Constructed, type Value } from "../../../src/symeval/value.ts";
import { DATA } from "../../plutus/datatypes.ts";
import { solverSort } from "../../plutus/evaluation/terms.ts";
import { PURPOSE_WORDS } from "../ledger/print/phrases.ts";
import type { Purpose } from "../ledger/transaction.ts";
import type { Setting } from "../setting.ts";

/** The lengths that the rules demand anyway, by the end of a part's name. Known at once, they fold comparisons. */
const LENGTHS: readonly (readonly [RegExp, number])[] = [
  [/\.(Key|Script|Minting|policies\[\]\.id|signatories\[\]|referenceScript\.Just)$/, 28],
  [/(\.txId|\.DatumHash|^tx\.id|\.datums\[\]\.0)$/, 32],
];

/** The lists that the rules do not allow to be empty. */
const NEVER_EMPTY = /^tx\.inputs$|\.tokens$|^tx\.votes\[\]\.1$/;

/** In these lists the simplest constructor may be out of order, a repeat, or one that the language does not have. */
const CONSTRUCTORS_MATTER = /^tx\.(certificates|withdrawals|redeemers|votes|proposals)\[\]/;

/** A property's inputs: a shaped transaction, and opaque parameters, datums and redeemers. */
export class SymbolicTransaction {
  readonly inputs: readonly Value[];
  private readonly run: Evaluator;
  private readonly position: number;
  private readonly tx: Constructed;

  constructor(subject: Subject, setting: Setting, run: Evaluator) {
    const { pool } = run;
    const special = (type: Type, name: string): Value | undefined => {
      if (asData(type)?.datatype === DATA) return pool.variable(solverSort({ kind: "data" }));
      const length =
        sortOf(type) === "Bytes" && /^(tx|purpose)\./.test(name)
          ? LENGTHS.find(([pattern]) => pattern.test(name))?.[1]
          : undefined;
      return length === undefined ? undefined : pool.variable("Bytes", length);
    };
    const inputs = subject.symbolicInputs(run, special);
    const positions = subject.property.inputs;
    const purposes = armsOf(run, inputs[positions.indexOf(setting.run)] as Input);
    const purpose = purposes.find(
      ({ shape }) => PURPOSE_WORDS[shape.variant.name as Purpose["kind"]] === setting.purpose,
    ) as Arm;
    this.run = run;
    this.position = positions.indexOf(setting.tx);
    this.tx = armsOf(run, inputs[this.position] as Input)[0].shape;
    this.inputs = inputs.with(positions.indexOf(setting.run), purpose.shape).with(this.position, this.tx);
  }

  /**
   * The inputs, with each part of the transaction that nothing has read so far at its simplest, wherever that keeps
   * true every rule that speaks of one field. It changes nothing that was computed.
   */
  asRead(): readonly Value[] {
    const prune = (value: Value): Value => {
      if (value instanceof Constructed) return new Constructed(value.variant, value.fields.map(prune));
      if (!(value instanceof Input)) return value;
      if (value.arms)
        return unionOf(value.arms.map(({ guard, shape }) => ({ guard, shape: prune(shape) as Constructed })));
      if (mustStayOpen(value)) return value;
      const variants = value.preview();
      return prune(variants[value.isFirstCell && NEVER_EMPTY.test(value.name) ? 1 : 0]);
    };
    return this.inputs.with(this.position, prune(this.tx));
  }

  /** The fields of the transaction that nothing has read so far. */
  unread(): string[] {
    const { fields, variant } = this.tx;
    return variant.fields.flatMap(({ name }, index) => (isUnread(fields[index]) ? [name as string] : []));
  }

  /** That a field is empty, or `Nothing`. For a `Value`, that it has no tokens. */
  isEmpty(name: string): Formula {
    const emptiness = (value: Value): Formula => {
      const [first, ...others] = armsOf(this.run, value as Input);
      return others.length > 0 ? first.guard : emptiness(first.shape.fields.at(-1) as Value);
    };
    return emptiness(this.tx.fields[this.tx.variant.fields.findIndex((field) => field.name === name)]);
  }
}

function mustStayOpen({ type, name }: Input): boolean {
  const { datatype } = asData(type) as DataInstance;
  return CONSTRUCTORS_MATTER.test(name) && datatype.constructors.length > 1 && datatype.notation !== "list";
}

function isUnread(value: Value): boolean {
  return value instanceof Input && !value.arms;
}

function armsOf(run: Evaluator, input: Input): readonly Arm<Constructed>[] {
  run.force(input);
  return input.arms as Arm<Constructed>[];
}
