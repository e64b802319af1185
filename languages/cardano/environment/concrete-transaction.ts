import type { Values } from "../../../src/analysis/environment.ts";
import { concreteEvaluator, type Replay } from "../../../src/analysis/replay.ts";
import type { Result } from "../../../src/analysis/result.ts";
import type { Subject } from "../../../src/analysis/subject.ts";
import type { Concrete } from "../../../src/core/concrete.ts";
import type { Binder, Term } from "../../../src/core/term.ts";
import { ConcreteInput, displayValue } from "../../../src/symeval/concrete-value.ts";
import type { Evaluator } from "../../../src/symeval/evaluator.ts";
import { Meter } from "../../../src/symeval/meter.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { toHex } from "../../plutus/bytes.ts";
import { scriptHash } from "../../plutus/files/code.ts";
import type { Data } from "../../plutus/syntax/constant.ts";
import { type Confirmation, confirm, explainShortfall, type Run } from "../ledger/confirm.ts";
import { itemsOf, samePurpose } from "../ledger/items.ts";
import { concreteOf, dataListOf, partsRead, purposeOf, transactionOf } from "../ledger/plain.ts";
import { assumptionsOf } from "../ledger/print/assumptions.ts";
import type { Givens } from "../ledger/print/names.ts";
import { printTransaction } from "../ledger/print/transaction.ts";
import type { Setting } from "../setting.ts";
import { givenBytes } from "./given-bytes.ts";
import { appliedCode } from "./script-hash.ts";
import type { RunTerms } from "./terms.ts";
import { balancings } from "./wallet.ts";

/** A transaction's id is its own hash, so a candidate that needs the one that the solver chose must not replay. */
const UNCHOSEN_ID = "9d3b6c51e07a48f2b5c81d94a6e3702fc45b19e8d2a7f6035e8c4b71a90d26f3";

/** Concrete inputs of a property: whether the ledger would take them, by our model and by an independent evaluator. */
export class ConcreteTransaction {
  private readonly subject: Subject;
  private readonly setting: Setting;
  private readonly terms: RunTerms;
  private readonly values: Values;
  private readonly run: Evaluator;
  private readonly inputs: readonly ConcreteInput[];

  constructor(
    subject: Subject,
    setting: Setting,
    terms: RunTerms,
    values: Values,
    meter: Meter = new Meter(Number.POSITIVE_INFINITY),
  ) {
    this.subject = subject;
    this.setting = setting;
    this.terms = terms;
    this.values = values;
    this.run = concreteEvaluator(meter);
    this.inputs = values.map((value) => new ConcreteInput(value));
  }

  meets(rules: readonly Term[]): boolean {
    const { run } = this;
    return rules.every(
      (rule) =>
        run.path.isolate(run.pool.true, () => this.subject.evaluate(run, rule, this.inputs)).value === run.pool.true,
    );
  }

  /** The same inputs, with the transaction balanced in each way that a wallet might. */
  *balanced(): Iterable<Values> {
    const { setting, subject } = this;
    const spare = this.run.scalar(subject.evaluate(this.run, this.terms.spareAda(), this.inputs), "Int")
      .value as bigint;
    for (const tx of balancings({ ...transactionOf(this.input(setting.tx)), id: UNCHOSEN_ID }, spare)) {
      yield this.values.with(subject.property.inputs.indexOf(setting.tx), concreteOf(tx, setting.tx.type));
    }
  }

  /** `accepted` is what our evaluator made of the run that the property speaks of. */
  objection(accepted: boolean): string | undefined {
    const { terms } = this;
    if (!this.meets([terms.coherent(), terms.balanced()])) return "It breaks a rule of the ledger.";
    if (!this.meets([terms.hashesAreReal()])) return "A datum in it does not have the hash that it stands under.";
    if (!this.meets([terms.keysAreNotScripts()])) return "A key that must sign it has the hash of a script.";
    if (!this.meets([terms.withinSupply()])) return "It needs more ada than there is.";
    if (!this.meets([terms.othersAccept()])) return "Another run in it fails.";
    const { runs, shortfalls } = this.confirmation();
    const purpose = purposeOf(this.input(this.setting.run));
    for (const { title, outcome, reason, purpose: its } of runs) {
      const expected = accepted
        ? outcome === "accepted"
        : !samePurpose(purpose, its) || outcome === "failed" || outcome === "not-unit";
      if (!expected)
        return `The independent evaluator's run of ${title} was \`${outcome}\`${reason ? `: ${reason}` : ""}.`;
    }
    return shortfalls[0] && explainShortfall(shortfalls[0]);
  }

  describe(replay: Replay): Partial<Result> {
    const { setting, subject } = this;
    const tx = transactionOf(this.input(setting.tx));
    const scripts = this.scripts();
    const givens: Givens = {
      scripts: scripts.map(({ deployment: { script }, hash }, index) => ({
        name: index === 0 ? "self" : script.title,
        hash,
        script,
      })),
      constants: givenBytes(subject.property, this.terms.scripts()),
    };
    // What another run read is not tracked, so nothing is left out where there is one.
    const { runs } = this.confirmation();
    const tracked = runs.length === 1 ? replay.partsRead()[subject.property.inputs.indexOf(setting.tx)] : undefined;
    const read = tracked && partsRead(tracked);
    const parameters = scripts.flatMap(({ deployment, parameters: values }) =>
      deployment.parameters.map(({ name, schema }, index) => ({ name, schema, value: values[index] })),
    );
    return {
      transaction: printTransaction(tx, givens, {
        read,
        runs,
        parameters,
        purpose: purposeOf(this.input(setting.run)),
      }),
      assumptions: [
        ...subject.property.assumptions,
        ...assumptionsOf(tx, givens, read),
        ...this.departuresFromMainnet(),
      ],
    };
  }

  private departuresFromMainnet(): string[] {
    const { terms } = this;
    const departures: [Term, string][] = [
      [terms.mainnetTimes(), "The network has slots that start at these times, which mainnet has not since Shelley."],
      [terms.mainnetDeposits(), "The network asks for these deposits, which are not mainnet's."],
    ];
    return departures.flatMap(([usual, sentence]) => (this.meets([usual]) ? [] : sentence));
  }

  private readonly scripts = lazy(() =>
    this.terms.deployments.map((deployment, index) => {
      const parameters = this.dataList(this.terms.parts()[index].parameters, this.inputs);
      const code = appliedCode(deployment, parameters);
      return {
        deployment,
        parameters,
        code,
        hash: scriptHash(code, deployment.version),
        arguments: this.terms.parts()[index].arguments,
      };
    }),
  );

  /** Every redeemer under a known hash runs. */
  private readonly confirmation: () => Confirmation = lazy(() => {
    const { setting, subject } = this;
    const whole = this.input(setting.tx);
    const tx = transactionOf(whole);
    const [purposeAt, redeemerAt] = [setting.run, setting.redeemer].map((binder) =>
      subject.property.inputs.indexOf(binder),
    );
    const runs = entriesOf(fieldOf(whole, "redeemers")).flatMap(([concretePurpose, redeemer]): Run[] => {
      const purpose = purposeOf(concretePurpose);
      const authority = itemsOf(tx).find((item) => samePurpose(item.purpose, purpose))?.authority;
      const script = this.scripts().find(({ hash }) => authority?.kind === "Script" && toHex(hash) === authority.hash);
      if (!script) return [];
      const inputs = this.inputs
        .with(purposeAt, new ConcreteInput(concretePurpose))
        .with(redeemerAt, new ConcreteInput(redeemer));
      const { version, script: file } = script.deployment;
      return [
        { title: file.title, purpose, version, code: script.code, arguments: this.dataList(script.arguments, inputs) },
      ];
    });
    return confirm(tx, runs, setting.protocol);
  });

  private input(binder: Binder): Concrete {
    return this.values[this.subject.property.inputs.indexOf(binder)];
  }

  private dataList(term: Term, inputs: readonly ConcreteInput[]): Data[] {
    return dataListOf(displayValue(this.run, this.subject.evaluate(this.run, term, inputs), Number.POSITIVE_INFINITY));
  }
}

function fieldsOf(value: Concrete): readonly Concrete[] {
  return value.kind === "construct" ? value.fields : [];
}

function fieldOf(record: Concrete, name: string): Concrete {
  const { variant, fields } = record as Extract<Concrete, { kind: "construct" }>;
  return fields[variant.fields.findIndex((field) => field.name === name)];
}

function entriesOf(list: Concrete): (readonly Concrete[])[] {
  const [entry, rest] = fieldsOf(list);
  return entry ? [fieldsOf(entry), ...entriesOf(rest)] : [];
}
