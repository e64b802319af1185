import { expect, test } from "@jest/globals";
import { readSExprs } from "../../src/smt/sexpr.ts";

const plain = (e) => (e.kind === "list" ? e.items.map(plain) : e.kind === "string" ? { string: e.text } : e.text);

test("reads atoms, lists, strings, quoted symbols and comments", () => {
  const text = 'sat ; (not this\n((|a (b| (- 1)) (s "say ""hi"" ;)") ())';
  expect(readSExprs(text).map(plain)).toEqual(["sat", [["a (b", ["-", "1"]], ["s", { string: 'say "hi" ;)' }], []]]);
});

test("records where each part is", () => {
  expect(readSExprs(" (a bc)")).toMatchObject([{ start: 1, end: 7, items: [{ start: 2 }, { start: 4, end: 6 }] }]);
});

test("reads nesting far past the call stack", () => {
  expect(readSExprs("(".repeat(200_000) + ")".repeat(200_000))[0].end).toBe(400_000);
});

test.each([
  ["(a (b)", "This `(` is never closed.", 0],
  ["a)", "This `)` closes nothing.", 1],
  ['(a "b""', "This string is never closed.", 3],
  ["|a", "This `|` is never closed.", 0],
])("rejects %s", (text, message, offset) => {
  expect(() => readSExprs(text)).toThrow(expect.objectContaining({ message, offset }));
});
