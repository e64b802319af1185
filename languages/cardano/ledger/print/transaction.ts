import type { Row, TransactionView } from "../../../../src/analysis/result.ts";
import { toHex } from "../../../plutus/bytes.ts";
import type { Schema } from "../../../plutus/files/schema.ts";
import type { Data } from "../../../plutus/syntax/constant.ts";
import type { ConfirmedRun } from "../confirm.ts";
import { type Item, itemsOf, samePurpose } from "../items.ts";
import type { Credential, Input, Output, Purpose, Read, Transaction } from "../transaction.ts";
import { printData } from "./data.ts";
import { datumAt } from "./datum-at.ts";
import { type Givens, Names } from "./names.ts";
import * as say from "./phrases.ts";

export interface Showing {
  /** What the scripts and clauses read. Without it, everything shows. */
  readonly read?: Read<Transaction>;
  /** The run that the property speaks of. */
  readonly purpose?: Purpose;
  readonly runs?: readonly ConfirmedRun[];
  /** Those that are `Data`, to be shown in their schema's names. */
  readonly parameters?: readonly { readonly name: string; readonly value: Data; readonly schema: Schema }[];
}

/** A value with more parts than this has one to a line. */
const MOST_ASSETS_IN_A_LINE = 3;

export function printTransaction(tx: Transaction, givens: Givens, showing: Showing = {}): TransactionView {
  const { read = tx, purpose, runs = [], parameters = [] } = showing;
  const names = new Names(tx, givens);
  const printer = new Printer(tx, read, givens, names);
  const sections = Object.entries({
    parameters: parameters.map(({ name, value, schema }) => row([name], printData(value, value, schema, names))),
    ...printer.sections(),
    redeemers: printer.redeemers(purpose),
  }).flatMap(([title, rows]) => (rows.length > 0 ? { title, rows } : []));
  return {
    replaces: ["tx", "purpose", "redeemer", ...parameters.map(({ name }) => name)],
    sections,
    runs: runs.map((run) => ({
      script: run.title,
      purpose: say.purpose(run.purpose, names),
      accepted: run.outcome === "accepted",
      cpu: Number(run.cpu),
      memory: Number(run.memory),
      traces: run.traces,
    })),
    names: names.inUse(),
  };
}

/** The last cell may go on for several lines. */
function row(cells: readonly string[], [last, ...more]: readonly string[] = []): Row {
  return { cells: last === undefined ? cells : [...cells, last], more };
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => `${index === 0 ? label : " ".repeat(label.length)} ${line}`);
}

class Printer {
  private readonly tx: Transaction;
  private readonly read: NonNullable<Read<Transaction>>;
  private readonly givens: Givens;
  private readonly names: Names;
  private readonly items: readonly Item[];
  private readonly datumsShown = new Set<Data>();

  constructor(tx: Transaction, read: Printer["read"], givens: Givens, names: Names) {
    this.tx = tx;
    this.read = read;
    this.givens = givens;
    this.names = names;
    this.items = itemsOf(tx);
  }

  sections(): Record<string, Row[]> {
    const { tx, read, names } = this;
    // What a script must approve shows, even where none looked at it.
    const matters = (seen: unknown, kind?: Purpose["kind"]): boolean =>
      seen !== undefined || this.items.some((item) => item.purpose.kind === kind && item.authority?.kind === "Script");
    const when = (shown: boolean, rows: () => Row[]): Row[] => (shown ? rows() : []);
    const amount = (field: "fee" | "treasury" | "donation"): Row[] =>
      read[field] === undefined || tx[field] === null ? [] : [row([say.ada(tx[field])])];
    const outputs = tx.outputs.map((output, index) => {
      const seen = read.outputs?.[index];
      return seen && this.output(`#${index}`, output, seen);
    });
    return {
      inputs: fold(this.inputs(tx.inputs, read.inputs, true), "only to pay for the rest"),
      references: fold(this.inputs(tx.referenceInputs, read.referenceInputs, false), "which no script looks at"),
      outputs: fold(outputs, "only to take the change"),
      mint: say.tokens(tx.mint.policies, names).map((token) => row([token])),
      withdrawals: when(matters(read.withdrawals, "Withdrawing"), () =>
        tx.withdrawals.map(([owner, lovelace]) => row([names.credential(owner), say.ada(lovelace)])),
      ),
      certificates: when(matters(read.certificates, "Publishing"), () =>
        tx.certificates.map((certificate, index) => row([`#${index}`, say.certificate(certificate, names)])),
      ),
      votes: when(matters(read.votes, "Voting"), () => this.votes()),
      proposals: when(matters(read.proposals, "Proposing"), () => this.proposals()),
      signers: when(matters(read.signatories) && tx.signatories.length > 0, () => [
        row([tx.signatories.map((hash) => names.credential({ kind: "Key", hash })).join(", ")]),
      ]),
      validity: this.validity(),
      fee: amount("fee"),
      treasury: amount("treasury"),
      donation: amount("donation"),
      datums: tx.datums.flatMap(([hash, data], index) => {
        const seen = this.datumsShown.has(data) ? undefined : read.datums?.[index]?.[1];
        return seen ? row([names.hash(hash)], printData(data, seen, undefined, names)) : [];
      }),
      id: when(matters(read.id), () => [row([names.hash(tx.id)])]),
    };
  }

  redeemers(subject: Purpose | undefined): Row[] {
    const { names } = this;
    return this.items.flatMap(({ purpose, authority, redeemer }) => {
      if (!redeemer) return [];
      const mark = this.tx.redeemers.length > 1 && samePurpose(purpose, subject) ? " (this run)" : "";
      const schema = this.schema("redeemer", authority, purpose.kind);
      return row([say.purpose(purpose, names) + mark], printData(redeemer, redeemer, schema, names));
    });
  }

  private inputs(inputs: readonly Input[], read: Read<readonly Input[]>, spent: boolean): (Row | undefined)[] {
    return inputs.map(({ ref, output }, index) => {
      const seen = read?.[index];
      if (!seen && !(spent && output.address.payment.kind === "Script")) return undefined;
      return this.output(say.reference(ref, this.names), output, seen?.output);
    });
  }

  private output(place: string, output: Output, seen: Read<Output>): Row {
    const { names } = this;
    const { address, value, referenceScript } = output;
    const stake = seen?.address?.stake && address.stake ? `, ${say.stake(address.stake, names)}` : "";
    const assets = seen?.value ? say.value(value, names) : [];
    const lines = [
      ...(assets.length > MOST_ASSETS_IN_A_LINE ? assets.join("\n+ ").split("\n") : [assets.join(" + ")]),
      ...this.datum(output, seen),
      seen?.referenceScript && referenceScript ? `reference script ${names.hash(referenceScript)}` : "",
    ];
    return row([place, names.credential(address.payment) + stake], lines.filter(Boolean));
  }

  private datum(output: Output, seen: Read<Output>): string[] {
    const { address, datum } = output;
    if (!seen?.datum) return [];
    if (datum.kind === "NoDatum") return address.payment.kind === "Script" ? ["no datum"] : [];
    const found = datumAt(output, seen, this.tx, this.read);
    if (datum.kind === "DatumHash" && !found?.read) return [`datum hash ${this.names.hash(datum.hash)}`];
    if (!found) return [];
    this.datumsShown.add(found.data);
    const schema = this.schema("datum", address.payment, "Spending");
    const label = datum.kind === "DatumHash" ? "hashed datum" : "datum";
    return labelled(label, printData(found.data, found.read, schema, this.names));
  }

  private schema(part: "datum" | "redeemer", owner: Credential | undefined, kind: Purpose["kind"]): Schema | undefined {
    if (owner?.kind !== "Script") return undefined;
    const handler = this.givens.scripts.find(
      ({ hash, script }) => toHex(hash) === owner.hash && script.purposes.includes(say.PURPOSE_WORDS[kind]),
    );
    return handler?.script[part]?.schema;
  }

  private validity(): Row[] {
    const end = (word: string, field: "validFrom" | "validUntil"): Row[] => {
      const time = this.tx[field];
      return this.read[field] === undefined ? [] : [row([word, time === null ? "any time" : say.time(time)])];
    };
    return [...end("from", "validFrom"), ...end("until", "validUntil")];
  }

  private votes(): Row[] {
    return this.tx.votes.flatMap(([voter, ballot]) =>
      ballot.map(([action, vote]) => row([say.voter(voter, this.names), say.reference(action, this.names), vote.kind])),
    );
  }

  private proposals(): Row[] {
    const { names } = this;
    return this.tx.proposals.map(({ deposit, returnTo, action }, index) =>
      row(
        [`#${index}`],
        [
          say.action(action, names),
          ...("changes" in action ? printData(action.changes, action.changes, undefined, names) : []),
          `deposit ${say.ada(deposit)}, back to ${names.credential(returnTo)}`,
        ],
      ),
    );
  }
}

/** The rows that are left out become one. */
function fold(rows: readonly (Row | undefined)[], why: string): Row[] {
  const shown = rows.filter((it) => it !== undefined);
  const hidden = rows.length - shown.length;
  return hidden === 0 ? shown : [...shown, row([`(${hidden}${shown.length > 0 ? " more" : ""}, ${why})`])];
}
