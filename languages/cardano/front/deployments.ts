import { clash, errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import { didYouMean, listNames } from "../../../src/core/suggest.ts";
import type { Binder, Term } from "../../../src/core/term.ts";
import { BYTES } from "../../../src/core/type.ts";
import { variable } from "../../pir/elaborate/build.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { Module, type Typed } from "../../pir/module.ts";
import type { Argument, ClauseSyntax, ParameterName, Word } from "../../pir/syntax/tree.ts";
import { defineConversions } from "../../pir/views/conversions.ts";
import { viewAs } from "../../pir/views/decode.ts";
import type { SpecialLayouts } from "../../pir/views/type-layout.ts";
import { ledgerLayouts } from "../library/conversions.ts";
import { hashTerm } from "../running.ts";
import type { Deployment } from "../setting.ts";
import type { Lets } from "./lets.ts";
import { fixedValue, type Parameter, parametersOf } from "./parameters.ts";
import { type Run, requireAvailable, runOf } from "./run.ts";
import type { ScriptFile } from "./script-file.ts";
import { bodiesOf, titleIn } from "./stated.ts";
import { oneScript, sameCode, scriptsTitled } from "./titles.ts";

interface Slot extends Parameter {
  /** An input, until a `param` clause makes it a let. */
  binder: Binder;
  fixedBy?: ClauseSyntax;
}

interface InPlay {
  readonly run: Run;
  readonly slots: readonly Slot[];
  readonly hash: Binder;
  readonly deployment: () => Deployment;
}

/** The scripts of one property, with their parameters and hashes. */
export class Deployments {
  /** The file's names, and those that depend on no transaction: the parameters, `self`, `hashOf` and `param`. */
  readonly module: Module;
  private readonly file: ScriptFile;
  private readonly lets: Lets;
  private readonly special: SpecialLayouts;
  /** The subject comes first. */
  private readonly inPlay: InPlay[] = [];

  constructor(file: ScriptFile, outer: Module, lets: Lets, subject: Run, clauses: readonly ClauseSyntax[]) {
    this.file = file;
    this.lets = lets;
    this.special = ledgerLayouts(() => subject.version);
    this.module = new Module(outer.path, [outer]);
    this.add(subject, "");
    for (const body of bodiesOf(clauses, "with")) this.addCompanion(requireTitle("with", body, body.span));
    for (const clause of clauses) if (clause.parameter) this.fix(clause.parameter, clause);
    this.defineNames();
  }

  /** The subject's, then its companions'. */
  all(): Deployment[] {
    return this.inPlay.map(({ deployment }) => deployment());
  }

  inputs(): Binder[] {
    return this.inPlay.flatMap(({ slots }) => slots.filter(({ fixedBy }) => !fixedBy).map(({ binder }) => binder));
  }

  assumptions(): string[] {
    return this.inPlay.flatMap(({ run }) => run.assumptions);
  }

  private add(run: Run, prefix: string): void {
    const { script, version } = run;
    const slots = parametersOf(this.file.types, run.parameters).map(
      (parameter): Slot => ({ ...parameter, binder: { name: prefix + parameter.name, type: parameter.type } }),
    );
    const deployment = lazy((): Deployment => {
      const parameters = slots.map(({ argument, binder, type }) => {
        return { name: binder.name, schema: argument.schema, type, term: this.lets.close(variable(binder)) };
      });
      return { script, version, parameters };
    });
    const hash = this.lets.define("hash", BYTES, () => hashTerm(deployment()));
    this.inPlay.push({ run, slots, hash, deployment });
  }

  private addCompanion(title: Word): void {
    const script = this.scriptTitled(title);
    // Another handler of a script in play is that same script.
    if (this.inPlay.some(({ run }) => sameCode(run.script, script))) return;
    const run = runOf(script, { plutus: this.inPlay[0].run.version });
    requireAvailable(this.file, run, title);
    this.add(run, `${title.text}.`);
  }

  private scriptTitled(word: Word): Run["script"] {
    const title = { text: word.text, at: word };
    const [first, ...others] = scriptsTitled(this.file, title);
    return others.every((other) => sameCode(first, other)) ? first : oneScript(this.file, [first, ...others], title);
  }

  private titled(title: Word | undefined): InPlay {
    if (!title) return this.inPlay[0];
    const script = this.scriptTitled(title);
    const found = this.inPlay.find(({ run }) => sameCode(run.script, script));
    if (found) return found;
    throw errorAt(title, `"${title.text}" is not in play in this property.`, `Add the clause: with "${title.text}"`);
  }

  private slot({ title, name }: ParameterName): Slot {
    const { slots, run } = this.titled(title);
    const found = /^\d+$/.test(name.text)
      ? slots[Number(name.text) - 1]
      : (slots.find((slot) => slot.name === name.text) ?? slots.find(({ argument }) => argument.name === name.text));
    if (found) return found;
    const names = slots.map((slot) => slot.name);
    const listed = names.length > 0 ? `Its parameters are ${listNames(names)}, at positions from 1.` : "It takes none.";
    throw errorAt(
      name,
      `"${run.script.title}" has no parameter \`${name.text}\`.`,
      didYouMean(name.text, names) ?? listed,
    );
  }

  private fix(parameter: ParameterName, clause: ClauseSyntax): void {
    const slot = this.slot(parameter);
    const { name } = slot.binder;
    if (slot.fixedBy) throw clash(slot.fixedBy.body.span, clause.body.span, `\`${name}\` is fixed twice.`);
    let started = false;
    slot.fixedBy = clause;
    slot.binder = this.lets.define(name, slot.type, () => {
      if (started) throw cycle(name, clause.body.span);
      started = true;
      return fixedValue(this.module, slot, clause.body, this.special);
    });
  }

  private defineNames(): void {
    const { module, inPlay, file } = this;
    const hashOf = ({ hash }: InPlay, span: Span): Typed => ({ term: variable(hash, span), type: BYTES });
    for (const slot of inPlay[0].slots)
      module.define("value", slot.name, { kind: "term", refer: (span) => viewed(slot, span) });
    module.define("value", "self", { kind: "term", refer: (span) => hashOf(inPlay[0], span) });
    module.define("value", "hashOf", {
      kind: "word",
      expand: (operand, span) => hashOf(this.titled(requireTitle("hashOf", operand, span)), span),
    });
    module.define("value", "param", {
      kind: "word",
      expand: (operand, span) => viewed(this.slot(requireParameter(operand, span)), span),
    });
    const isLibrarys = (name: string): boolean => file.host.libraries.includes(module.definers("value", name)[0]);
    if (["fromData", "toData"].every(isLibrarys)) defineConversions(module, this.special);
    for (const [name, datatype] of file.types.plainNames(inPlay[0].run.script)) {
      if (module.lookup("type", name).length === 0) module.define("type", name, { type: { kind: "data", datatype } });
    }
  }
}

function viewed({ binder, layout, name }: Slot, span: Span): Typed {
  const term: Term = variable(binder, span);
  if (!layout) return { term, type: binder.type };
  return { term: viewAs(layout, () => term, { name: `the parameter \`${name}\``, span }), type: layout.type };
}

function cycle(name: string, span: Span): Error {
  const help =
    "A script's hash is made from its parameters, so no such script can be built. Leave one of them unfixed.";
  return errorAt(span, `\`${name}\` depends on itself, directly or through a script's hash.`, help);
}

function requireTitle(word: string, operand: Argument | undefined, span: Span): Word {
  const title = operand && titleIn(operand);
  if (title) return title;
  throw errorAt(operand?.span ?? span, `\`${word}\` takes a script's title in quotes.`);
}

function requireParameter(operand: Argument | undefined, span: Span): ParameterName {
  const title = operand?.kind === "project" ? titleIn(operand.subject) : undefined;
  if (title && operand?.kind === "project") return { title, name: operand.field };
  const help = 'Write `param "title".NAME`, and put that in parentheses to read a field of it.';
  throw errorAt(operand?.span ?? span, "`param` takes a script's title and a parameter's name.", help);
}
