import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { pir } from "../../languages/pir/index.ts";
import { subterms } from "../../src/core/term.ts";
import { load, read, refused, run, write } from "./support.ts";

// Patterns and values of `(T, T)`, as a name and its parts.
const TYPES = "data T = A | B Bool | C (Maybe Bool) Bool\n";
const BOOLS = [["True"], ["False"]];
const TS = [
  ["A"],
  ...BOOLS.map((b) => ["B", b]),
  ...[["Nothing"], ...BOOLS.map((b) => ["Just", b])].flatMap((m) => BOOLS.map((b) => ["C", m, b])),
];
const VALUES = TS.flatMap((a) => TS.map((b) => ["Pair", a, b]));

const show = ([name, ...parts]) => `(${[name, ...parts.map(show)].join(" ")})`;
const matches = ([name, ...parts], [actual, ...fields]) =>
  name === "_" || (name === actual && parts.every((part, index) => matches(part, fields[index])));

const blurred = ([name, ...parts]) =>
  fc.tuple(fc.constant(name), ...parts.map((part) => fc.oneof(fc.constant(["_"]), blurred(part))));
const arms = fc.array(fc.constantFrom(...VALUES).chain(blurred), { minLength: 1, maxLength: 8 });
const caseOf = (patterns) =>
  `${TYPES}f : (T, T) -> Integer\nf p = case p of\n${patterns.map((p, i) => `  ${show(p)} -> ${i}\n`).join("")}`;

test("a case takes the first arm that matches, and is refused exactly when a value has none", () => {
  const agrees = fc.property(arms, (written) => {
    const missed = VALUES.filter((value) => !written.some((pattern) => matches(pattern, value)));
    if (missed.length > 0) expect(refused(pir.load(write(caseOf(written)))).message).toContain("does not handle");
    const patterns = missed.length > 0 ? [...written, ["_"]] : written;
    const taken = VALUES.map((value) => patterns.findIndex((pattern) => matches(pattern, value)));
    expect(run(load(caseOf(patterns)), `map f [${VALUES.map(show).join(", ")}]`)).toBe(`[${taken.join(", ")}]`);
  });
  fc.assert(agrees, { seed: 3, numRuns: 100 });
});

test("variables are bound in every row that shares a test", () => {
  const program = load("f p = case p of { (Just a, 0) -> a ; (Just b, c) -> b * c ; (_, d) -> d }");
  expect(run(program, "map f [(Just 2, 0), (Just 2, 3), (Nothing, 4)]")).toBe("[2, 6, 4]");
});

test("arms that test different columns do not multiply", () => {
  const size = (term) => subterms(term).reduce((sum, part) => sum + size(part), 1);
  const columns = Array.from({ length: 40 }, (_, index) => index);
  const arm = (row) => `(${columns.map((column) => (column >> 1 === row ? "True" : "_"))}) -> ${row}`;
  const text = `\\p -> case p of { ${columns.slice(0, 20).map(arm).join(" ; ")} ; _ -> -1 }`;
  expect(size(read(load(""), text))).toBeLessThan(400);
});
