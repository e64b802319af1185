import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "@jest/globals";
import { topScope } from "../../languages/pir/elaborate/scope.ts";
import { pir } from "../../languages/pir/index.ts";
import { Loader } from "../../languages/pir/loader.ts";
import { typecheck } from "../../src/core/typecheck.ts";
import { concrete, evaluate, Failure } from "./interpreter.ts";

const root = mkdtempSync(join(tmpdir(), "pirou-pir-"));
afterAll(() => rmSync(root, { recursive: true }));

/** Writes the files to a new directory, and gives the first one's path. A lone text is `main.pir`. */
export function write(files) {
  const directory = mkdtempSync(join(root, "case-"));
  const entries = Object.entries(typeof files === "string" ? { "main.pir": files } : files);
  for (const [name, text] of entries) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return join(directory, entries[0][0]);
}

export function accepted(either) {
  if (either._tag === "Left") throw new Error(JSON.stringify(either.left, null, 2));
  return either.right;
}

/** The diagnostic, with the text that each label underlines. */
export function refused(either) {
  if (either._tag === "Right") throw new Error("The input was accepted.");
  const { message, help, labels } = either.left;
  const marked = labels.map(({ at }) => at.text.slice(at.column - 1, at.column - 1 + at.length));
  return { message, help, marked, lines: labels.map(({ at }) => at.line), file: labels[0]?.at.file };
}

/** Loads the files, and passes all that they elaborate to through the core checker. */
export function load(files) {
  const path = write(files);
  const program = accepted(pir.load(path));
  for (const definition of new Loader().load(path).module.definitions()) {
    accepted(typecheck({ kind: "global", definition }, program.builtins));
  }
  for (const property of program.properties) wellTyped(program, property);
  return program;
}

export function wellTyped(program, property) {
  const clauses = [...property.premises, ...property.conclusions].flatMap((clause) => [clause, ...clause.parts]);
  for (const { term } of [{ term: property.call }, ...clauses, ...(property.expected ? [property.expected] : [])]) {
    accepted(typecheck(term, program.builtins, [...property.inputs, property.result]));
  }
  return property;
}

export function refusal(files) {
  return refused(pir.load(write(files)));
}

export function read(program, text, type = topScope(undefined).solver.hole()) {
  const term = accepted(program.parse(text, type, "test"));
  accepted(typecheck(term, program.builtins));
  return term;
}

/** The printed value of an expression, or `fails`. */
export function run(program, text) {
  try {
    return program.print(concrete(evaluate(read(program, text))));
  } catch (error) {
    if (error instanceof Failure) return "fails";
    throw error;
  }
}
