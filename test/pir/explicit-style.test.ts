/** The fully annotated style of Pirouette's example language. */
import { expect, test } from "@jest/globals";
import { load, read, refusal, run } from "./support.ts";

const TREES = String.raw`
      data Tree a
        = Leaf : Tree a
        | Node : Tree a -> a -> Tree a -> Tree a

      nonrec root :
           forall a . a -- the default

        -> Tree a -> a
      root @b d t =
        match_Tree @b t @b
      	d
          (\(l : Tree b) (x : b) (r : Tree b) .x)

      data Wrap (f : Type -> Type) a = Wrap : f a -> Wrap f a destructor unwrap

      inner : forall (f : Type -> Type) . Wrap f Integer -> f Integer
      inner = /\ g : (Type -> Type) . \w : Wrap g Integer . unwrap @g @Integer w @(g Integer) (id @(g Integer))

      pick : Integer -> forall a . a -> forall b . b -> a
      pick n @b x @a y = if @b n < 0 then bottom @b else x

      one : Tree Integer
      one = Node @Integer (Leaf @Integer) 1 (bottom @(Tree Integer))
`;

test.each([
  ["root @Integer 0 one", "1"],
  [String.raw`inner @(\t : Type . t) (Wrap @(\t . t) @Integer 7)`, "7"],
  ["inner @Maybe (Wrap (Just 1))", "Just 1"],
  ["pick 0 @Bool True @Integer 1", "True"],
  ["pick (0 - 1) @Bool True @Integer 1", "fails"],
  ["case @Integer @(Tree Integer) one of { Leaf -> 0 ; Node _ x _ -> x }", "1"],
  ["(let m = match_Maybe @Integer (Just 1) @Integer 0 in m negate)", "-1"],
  ["match_Maybe @Integer (Just @Integer 1) @(Integer -> Integer) id (\\(x : Integer) (y : Integer) . x + y) 2", "3"],
  ["match_Tree one 0 (\\l -> const)", "1"],
  ["(\\n : Integer . /\\ r . \\y : r . n) 3 @Bool True", "3"],
  ["(\\n : Integer . id) 3 @Bool True", "True"],
  ["id @(forall a . a -> a) (/\\ a . \\x : a . x) @Integer 1", "1"],
  ["negate if @Integer True then 1 else 2", "-1"],
  [String.raw`"\"\\\n\955\x3bb\o101\SOH\SO\&H\^A\DEL\1\&2a\   \b"`, String.raw`"\"\\\nλλA\1\14H\1\127\1\&2ab"`],
])("%s is %s", (text, value) => {
  expect(run(load(TREES), text)).toBe(value);
});

test("a saturated destructor is a match that keeps the user's names", () => {
  const term = read(load(TREES), "match_Tree one 0 (\\left item right -> item)");
  expect(term.kind).toBe("match");
  expect(term.arms[1].fields.map(({ name }) => name)).toEqual(["left", "item", "right"]);
});

test.each([
  ["database", "IntegerBox", "TrueX"],
  ["_call!!TyA_TyB", "Closure!!TyA", "Closure!!TyA_ctor_0"],
  ["first<TyA$List<TyB>>", "List<Integer>", "Cons<Integer>"],
  ["η", "Δ", "Ωμέγα"],
  ["iffy", "Typed", "Falsehood"],
])("%s, %s and %s are ordinary names", (name, type, variant) => {
  const program = load(`data ${type} = ${variant} : ${type}\n${name} : ${type}\n${name} = ${variant}`);
  expect(run(program, `match_${type} ${name} @${type} ${name}`)).toBe(variant);
});

const ADDED_WORDS = "let in is import use type result when requires assume ensures necessity sufficiency witness";

test.each(ADDED_WORDS.split(" "))("`%s` can name a definition, a parameter and a type variable", (word) => {
  const uses = [
    `${word} : Integer -> Integer\n${word} x = x\nmain : Integer\nmain = ${word} (${word} 1)`,
    `f : Integer -> Integer\nf ${word} = id ${word}\nmain : Integer\nmain = f 1`,
    `main : Integer\nmain = (/\\ ${word} . \\(${word} : ${word}) . ${word}) @Integer 1`,
  ];
  for (const text of uses) expect(run(load(text), "main")).toBe("1");
});

test("a constructor builds its datatype whatever its signature ends in", () => {
  expect(run(load("data Box a = Box : a -> Box"), "[Box 1]")).toBe("[Box 1]");
});

test("a library datatype that is declared again identically stays the library's", () => {
  const program = load("data List e = Nil : List e | Cons : e -> List e -> List e\nxs : List Integer\nxs = Cons 1 Nil");
  expect(run(program, "(length xs, xs)")).toBe("(1, [1])");
});

test("a different declaration shadows the library's, which keeps its own", () => {
  const shadowing = "data Maybe a = Just a | Nothing\nnot x = 0\n";
  expect(run(load(shadowing), "(not 1, distinct [1], isJust (Just 1), match_Maybe (Just 1) id 0)")).toBe(
    "(0, True, True, 1)",
  );
  expect(refusal(`${shadowing}m : Maybe Bool\nm = Nothing\nbad = isJust m`).help).toMatch(/types are called `Maybe`/);
});
