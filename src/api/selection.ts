/** Which properties a command means, and how to find one again. Runs in a worker. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Program } from "../core/language.ts";
import type { Property, PropertyText } from "../core/property.ts";
import { excerpt } from "../core/source.ts";
import type { Origin, Subject } from "../report/report.ts";
import type { Primitive } from "../symeval/primitive.ts";
import { isPropertyFile, propertyFileBeside } from "./file-kinds.ts";
import { mistake } from "./mistake.ts";
import { loadProgram, orThrow } from "./programs.ts";

export async function declaredIn(file: string): Promise<Subject[]> {
  const { properties } = await loadProgram(file);
  return properties.map((property) => subject(property, { file, directory: process.cwd(), property: property.name }));
}

/** The saved properties that the flags select, else the one property that the flags spell out. */
export async function meantBy(file: string, flags: PropertyText): Promise<Subject[]> {
  const saved = asksItsOwnQuestion(flags) ? [] : await savedFor(file, flags);
  if (saved.length > 0) return saved;
  const property = orThrow((await loadProgram(file)).propertyFrom(flags));
  return [subject(property, { file, directory: process.cwd(), flags })];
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

async function savedFor(file: string, flags: PropertyText): Promise<Subject[]> {
  const program = await loadProgram(file);
  const saved = await declaredIn(file);
  const beside = propertyFileBeside(file);
  if (beside !== file && existsSync(beside) && shareEntries(program, await loadProgram(beside))) {
    saved.push(...(await declaredIn(beside)));
  }
  const ofKind = saved.filter(({ kind }) => kind === flags.kind);
  if (ofKind.length === 0) return [];
  const entry = flags.entry ?? (isPropertyFile(file) ? undefined : defaultEntry(program));
  const ofEntry = ofKind.filter((property) => entry === undefined || property.entry === entry);
  return flags.kind === "necessity" ? ofEntry.filter((property) => isAbout(flags.result, property, program)) : ofEntry;
}

/** With `use`, a property file may be about another program than the one beside it. */
function shareEntries(program: Program<Primitive>, propertyFile: Program<Primitive>): boolean {
  const [own, seen] = [program, propertyFile].map((each) =>
    each.outline().entries.map(({ at }) => at && resolve(at.file)),
  );
  return own.length === 0 || own.some((file) => seen.includes(file));
}

function defaultEntry(program: Program<Primitive>): string | undefined {
  return program.outline().entries.find(({ isDefault }) => isDefault)?.name;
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
