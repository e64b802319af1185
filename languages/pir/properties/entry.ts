import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import { counted, didYouMean, listNames } from "../../../src/core/suggest.ts";
import type { Binder, Definition, Term } from "../../../src/core/term.ts";
import { instantiate, reduce, type Type } from "../../../src/core/type.ts";
import { apply, typeApply, variable } from "../elaborate/build.ts";
import { checkComparisons } from "../elaborate/comparisons.ts";
import { requireDistinct } from "../elaborate/distinct.ts";
import { findGlobal, topScope } from "../elaborate/scope.ts";
import { defaultType } from "../elaborate/solver.ts";
import { checkType } from "../elaborate/types.ts";
import type { Module } from "../module.ts";
import type { EntrySyntax, Word } from "../syntax/tree.ts";
import { inputProblem } from "./inputs.ts";
import type { Subject } from "./property.ts";

/** The only definition, else `validator`, else `main`, else the only function. */
export function defaultEntry(entries: readonly Definition[]): Definition | undefined {
  const only = (candidates: readonly Definition[]) => (candidates.length === 1 ? candidates[0] : undefined);
  const called = (name: string): Definition | undefined => entries.find((entry) => entry.name === name);
  const isFunction = ({ type }: Definition): boolean => ["function", "forall"].includes(reduce(type).kind);
  return only(entries) ?? called("validator") ?? called("main") ?? only(entries.filter(isFunction));
}

export function requireDefaultEntry(program: Module): EntrySyntax {
  const entries = program.definitions();
  const entry = defaultEntry(entries);
  if (entry?.span) return { name: { ...entry.span, text: entry.name }, typeArguments: [] };
  if (entries.length === 0) throw errorAt(undefined, `${program.path} defines nothing to check.`);
  const help = `Name one with --entry: ${listNames(namesOf(entries), 60)}.`;
  throw errorAt(undefined, `${program.path} has several entry points, and none is \`validator\` or \`main\`.`, help);
}

function namesOf(definitions: readonly Definition[]): string[] {
  return definitions.map(({ name }) => name);
}

function findEntry(module: Module, program: Module, name: Word): Definition {
  const value = findGlobal(module, "value", name.text, name);
  if (value?.kind === "term" && value.definition) return value.definition;
  const choices = namesOf(program.definitions());
  const listed = choices.length > 0 ? `The entry points are ${listNames(choices, 60)}.` : undefined;
  const help = didYouMean(name.text, [...choices, ...module.names("value")]) ?? listed;
  throw errorAt(name, `Unknown entry point \`${name.text}\`.`, help);
}

/** The entry point applied to a variable for each parameter. `program` is the file whose entry points are on offer. */
export function entrySubject(module: Module, program: Module, entry: EntrySyntax, written: readonly Word[]): Subject {
  const definition = findEntry(module, program, entry.name);
  const named = written.filter(({ text }) => text !== "_");
  requireDistinct(named, "names two parameters");
  const reserved = named.find(({ text }) => text === "result");
  if (reserved) throw errorAt(reserved, "`result` names the entry's result.", "Give this parameter another name.");

  const nameAt = parameterNames(
    definition,
    written.map(({ text }) => text),
  );
  const inputs: Binder[] = [];
  const instances: string[] = [];
  let call: Term = { kind: "global", definition, span: entry.name };
  let type = reduce(definition.type);
  while (type.kind === "forall" || type.kind === "function") {
    if (type.kind === "forall") {
      const { name, kind } = type.variable;
      const given = entry.typeArguments.at(instances.length);
      const argument: Type = given ? checkType(topScope(module), given, kind) : defaultType(kind);
      instances.push(`${name} = ${showType(argument)}`);
      call = typeApply(call, [argument], entry.name);
      type = reduce(instantiate(type, argument));
    } else {
      const input = { name: nameAt(inputs.length), type: type.from };
      requireSearchable(input, written.at(inputs.length) ?? entry.name);
      inputs.push(input);
      call = apply(call, variable(input), entry.name);
      type = reduce(type.to);
    }
  }
  const takes = (count: number, noun: string): string => `\`${definition.name}\` takes ${counted(count, noun)}.`;
  const extraType = entry.typeArguments.at(instances.length);
  if (extraType) throw errorAt(extraType.span, takes(instances.length, "type argument"));
  const extra = written.at(inputs.length);
  if (extra) throw errorAt(extra, takes(inputs.length, "parameter"), "Each clause starts on a line of its own.");
  checkComparisons(call);
  return {
    entry: { ...entry.name, text: definition.name },
    inputs,
    visible: written.length === 0 ? inputs : inputs.filter(({ name }) => named.some(({ text }) => text === name)),
    call,
    resultType: type,
    assumptions: instances.length > 0 ? [`${definition.name} is taken at ${instances.join(", ")}`] : [],
  };
}

function requireSearchable({ name, type }: Binder, at: Word): void {
  const problem = inputProblem(type);
  if (!problem) return;
  const help = "Check a definition of your own that supplies this argument.";
  throw errorAt(at, `Cannot search for \`${name} : ${showType(type)}\`: ${problem}.`, help);
}

/** Names parameters in order: as the property does, else as the definition does, else `arg1`, `arg2` and so on. */
export function parameterNames({ body }: Definition, written: readonly string[] = []): (index: number) => string {
  const own: string[] = [];
  for (let term = body; ; ) {
    if (term.kind === "lambda") own.push(term.binder.name);
    if (term.kind === "lambda" || term.kind === "typeLambda") term = term.body;
    else if (term.kind === "match" && term.arms.length === 1 && !term.otherwise) term = term.arms[0].body;
    else break;
  }
  const taken = new Set(["_", "result", ...written]);
  return (index) => {
    if ((written[index] ?? "_") !== "_") return written[index];
    let name = own[index] ?? "_";
    for (let suffix = ""; taken.has(name); suffix += "'") name = `arg${index + 1}${suffix}`;
    taken.add(name);
    return name;
  };
}
