import { expect, test } from "@jest/globals";
import { plutusIr } from "../../languages/cardano/front/plutus-ir.ts";
import { showType } from "../../src/core/show-type.ts";
import { accepted, run, write } from "../pir/support.ts";

const load = (program, props = "") => accepted(plutusIr.load(write({ "main.props": props, "main.pir": program })));

const TYPES = `let
  data (Maybe :: * -> *) a | Maybe_match where
    Just : a -> Maybe a
    Nothing : Maybe a
  data Action | Action_match where
    Pay : Maybe integer -> Action
  !amount : Action -> integer = \\(action : Action) ->
    Action_match action {integer} (\\(m : Maybe integer) -> Maybe_match {integer} m {integer} (\\(n : integer) -> n) 0)
in`;

test("a validator of `Unit` accepts by returning, over its own types and parameter names", () => {
  const props = "necessity n of main\n  requires amount action >= 0";
  const [property] = load(`${TYPES} \\(action : Action) (context : data) -> ()`, props).properties;
  expect(property.inputs.map(({ name, type }) => `${name} : ${showType(type)}`)).toEqual([
    "action : Action",
    "context : Data",
  ]);
  expect([property.expected.text, property.assumptions]).toEqual(["()", []]);
});

test("a declared `Maybe` is Pir's own, though its constructors come in the other order", () => {
  expect(run(load(`${TYPES} amount`), "map (\\m -> amount (Pay m)) [at 0 [4], at 1 [4]]")).toBe("[4, 0]");
});

test("the old spelling of the unit type can be an input", () => {
  const program = load("(program (lam u (all a (type) (fun a a)) [{ u (con integer) } (con integer 3)]))");
  expect([program.outline().entries[0].type, run(program, "main ()")]).toEqual(["() -> Integer", "3"]);
});

const SHADOWED = (dead) => `\\(n : integer) -> let
  !same : integer -> integer = \\(m : integer) -> m
  ${dead}
  !x : integer = same 1
  !x : integer = (\\(m : integer) -> 2) x
in (same x, (same x, same x))`;

test("a shadowed name means the innermost binding while every binding has a use", () => {
  const program = load(SHADOWED(""), "witness w of main\n  when result.0 > 0");
  expect(run(program, "main 0")).toBe("(2, (2, 2))");
  expect(program.properties[0].assumptions).toEqual([expect.stringContaining("in 3 places")]);
});

test("once a binding would be dead, the last uses go to those that the compiler would not have kept", () => {
  const dead = "!same : integer -> integer = \\(m : integer) -> m";
  expect(run(load(SHADOWED(dead)), "main 0")).toBe("(2, (2, 1))");
});
