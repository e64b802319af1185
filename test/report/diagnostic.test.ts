import { expect, test } from "@jest/globals";
import { renderDiagnostic } from "../../src/report/diagnostic.ts";
import { at } from "./samples.ts";

const marked = (text, part) =>
  renderDiagnostic({ message: "Bad.", labels: [{ at: at(text, part) }] })
    .split("\n")
    .slice(2)
    .map((line) => line.slice(line.indexOf("│") + 2));

test("shows the file, line, caret and help, for each label", () => {
  const source = `f x = 1${"\n".repeat(11)}f y = 2`;
  const labels = [
    { at: at(source, "f y", "a.pir"), text: "again here" },
    { at: at(source, "f x", "a.pir"), text: "first here" },
  ];
  expect(renderDiagnostic({ message: "Defined twice.", labels, help: "Rename one." })).toBe(`error: Defined twice.
     ┌─ a.pir:12:1
  12 │ f y = 2
     │ ^^^ again here
     ┌─ a.pir:1:1
   1 │ f x = 1
     │ ^^^ first here
  help: Rename one.`);
});

test.each([
  ["tabs", "\ta\tbad", ["    a    bad", "         ^^^"]],
  ["wide and combining characters", '"漢😀e\u0301" bad', ['"漢😀e\u0301" bad', "        ^^^"]],
  ["control codes", "\u001b[2J bad", ["\\u001b[2J bad", "          ^^^"]],
])("the caret lines up after %s", (_, line, expected) => {
  expect(marked(line, "bad")).toEqual(expected);
});

test("a span over several lines is marked on its first, and an empty one still gets a caret", () => {
  expect(marked("a (b\n c)", "(b\n c)")).toEqual(["a (b", "  ^^"]);
  expect(marked("", "")).toEqual(["", "^"]);
});

test("a very long line is cut down around the span", () => {
  const [line, carets] = marked(`${"a ".repeat(50_000)}bad${" z".repeat(50_000)}`, "bad");
  expect(line).toMatch(/^….{110}…$/);
  expect(carets).toBe(`${" ".repeat(line.indexOf("bad"))}^^^`);
});
