import type { Program } from "../core/language.ts";
import type { Clause, Property } from "../core/property.ts";
import { mentions, type Term } from "../core/term.ts";
import { Datatypes } from "../symeval/datatypes.ts";
import { Eraser } from "../symeval/erase.ts";
import type { Evaluator } from "../symeval/evaluator.ts";
import { FieldNames } from "../symeval/field-names.ts";
import { type InputContext, symbolicInput } from "../symeval/input.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { Computed, type Evaluated, type Value, type Want } from "../symeval/value.ts";

const erasers = new WeakMap<Program<Primitive>, Eraser>();

/** Stands in for the result in terms that are evaluated before there is one, and so do not mention it. */
const NO_RESULT: Value = new Computed(() => {
  throw new Error("The result was read before the entry ran.");
});

/** A property of a program, with what every evaluation of it shares. */
export class Subject {
  readonly program: Program<Primitive>;
  readonly property: Property;
  readonly datatypes = new Datatypes();
  readonly names: FieldNames;
  private readonly eraser: Eraser;

  constructor(program: Program<Primitive>, property: Property) {
    this.program = program;
    this.property = property;
    this.names = new FieldNames([
      property.call,
      ...[...property.premises, ...property.conclusions].map(({ term }) => term),
    ]);
    this.eraser = erasers.get(program) ?? new Eraser(program.builtins);
    erasers.set(program, this.eraser);
  }

  symbolicInputs(run: Evaluator, special?: InputContext["special"]): Value[] {
    const context = { run, datatypes: this.datatypes, names: this.names, special };
    return this.property.inputs.map(({ type, name }) => symbolicInput(context, type, name));
  }

  /** Evaluates a term over the property's inputs and its result. */
  evaluate(run: Evaluator, term: Term, inputs: readonly Value[], result: Value = NO_RESULT, want?: Want): Evaluated {
    const { property } = this;
    const code = this.eraser.open(property.name, [...property.inputs, property.result], term);
    return run.enter(code, [], [...inputs, result], undefined, want);
  }

  speaksOfResult(clause: Clause): boolean {
    return mentions(clause.term, this.property.result);
  }
}
