/** Which properties a command means, and how to find one again. Runs in a worker. */
import { existsSync, realpathSync } from "node:fs";
import type { Program } from "../core/language.ts";
import type { Property, PropertyText } from "../core/property.ts";
import { excerpt } from "../core/source.ts";
import { isPropertyFile, targetOf } from "../core/target.ts";
import type { Origin, Subject } from "../report/report.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { propertyFileBeside } from "./file-kinds.ts";
import { mistake } from "./mistake.ts";
import { type Loading, loadProgram, orThrow } from "./programs.ts";

export async function declaredIn(loading: Loading): Promise<Subject[]> {
  const { properties } = await loadProgram(loading);
  return properties.map((property) =>
    subject(property, { ...loading, directory: process.cwd(), property: property.name }),
  );
}

/** The saved properties that the flags select, else the one property that the flags spell out. */
export async function meantBy(loading: Loading, flags: PropertyText): Promise<Subject[]> {
  const saved = asksItsOwnQuestion(flags) ? [] : await savedFor(loading, flags);
  if (saved.length > 0) return saved;
  const property = orThrow((await loadProgram(loading)).propertyFrom(flags));
  return [subject(property, { ...loading, directory: process.cwd(), flags })];
}

export function propertyAt(program: Program<Primitive>, origin: Origin): Property {
  if ("flags" in origin) return orThrow(program.propertyFrom(origin.flags));
  const property = program.properties.find(({ name }) => name === origin.property);
  if (property) return property;
  throw mistake(`${origin.file} no longer has a property named \`${origin.property}\`.`);
}

export function needsInference(origin: Origin): boolean {
  return "flags" in origin && origin.flags.kind === "necessity" && origin.flags.conclusion === undefined;
}

function subject({ name, kind, entry, span, expected }: Property, origin: Origin): Subject {
  return { name, kind, entry, at: span && excerpt(span), expected: expected?.text, origin };
}

/** A result alone is a whole sufficiency or witness question, but only half of a necessity. */
function asksItsOwnQuestion({ kind, result, premise, conclusion }: PropertyText): boolean {
  return premise !== undefined || conclusion !== undefined || (kind !== "necessity" && result !== undefined);
}

async function savedFor(loading: Loading, flags: PropertyText): Promise<Subject[]> {
  const { file } = loading;
  const program = await loadProgram(loading);
  const saved = await declaredIn(loading);
  const beside = propertyFileBeside(file);
  if (beside !== file && existsSync(beside) && speaksOf(beside, file)) {
    saved.push(...(await declaredIn({ ...loading, file: beside })));
  }
  const ofKind = saved.filter(({ kind }) => kind === flags.kind);
  if (ofKind.length === 0) return [];
  const entries = flags.entry === undefined && isPropertyFile(file) ? [] : program.entriesMeant(flags.entry);
  const takesAll = flags.entry === undefined && entries.length === 0;
  const ofEntry = ofKind.filter(({ entry }) => takesAll || entries.includes(entry));
  return flags.kind === "necessity" ? ofEntry.filter((property) => isAbout(flags.result, property, program)) : ofEntry;
}

/** With `use`, a property file may be about another program than the one beside it. */
function speaksOf(propertyFile: string, program: string): boolean {
  const { path } = targetOf(propertyFile);
  return !existsSync(path) || realpathSync.native(path) === realpathSync.native(program);
}

/** A property that describes its result in a `when` clause goes with the entry's default result. */
function isAbout(result: string | undefined, { kind, entry, expected }: Subject, program: Program<Primitive>): boolean {
  const byDefault = program.propertyFrom({ kind, entry });
  const defaultResult = byDefault._tag === "Right" ? byDefault.right.expected?.text : undefined;
  const wanted = result ?? defaultResult;
  return wanted === undefined || tokens(wanted) === tokens(expected ?? defaultResult ?? "");
}

/** So that spacing, and parentheses around the whole, do not tell two results apart. */
function tokens(text: string): string {
  const bare = text.trim().replace(/^\(([^,]*)\)$/, "$1");
  return (bare.match(/"(?:[^"\\]|\\.)*"|[\p{L}\p{N}_']+|\S/gu) ?? []).join(" ");
}
