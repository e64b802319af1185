import { dirname } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { pir } from "../../languages/pir/index.ts";
import { load, refusal, refused, run, write } from "./support.ts";

describe("imports", () => {
  test("are relative to the importing file, and a diamond shares one module", () => {
    const program = load({
      "main.pir": 'import "lib/left.pir"\nimport "lib/right.pir"\nimport Prelude\nmain = left == right',
      "lib/left.pir": 'import "../base.pir"\nleft = Token',
      "lib/right.pir": 'import "./../lib/../base.pir"\nright = Token',
      "base.pir": "data Token = Token",
    });
    expect(run(program, "(main, Token)")).toBe("(True, Token)");
  });

  test("an importer's definition shadows the imported one, which shadows the library's", () => {
    const program = load({
      "main.pir": 'import "a.pir"\nimport "b.pir"',
      "a.pir": 'import "b.pir"\nx = 1',
      "b.pir": "x = 2\nsum = x",
    });
    expect(run(program, "(x, sum)")).toBe("(1, 2)");
  });

  test("a name from two files is an error only where it is used", () => {
    const files = { "a.pir": "x = 1\ndata A = Same", "b.pir": "x = 2\ndata B = Same" };
    const main = (text) => ({ "main.pir": `import "a.pir"\nimport "b.pir"\n${text}`, ...files });
    expect(run(load(main("b : B\nb = Same")), "(Same == b, A.Same)")).toBe("(True, Same)");
    expect(refusal(main("y = x")).message).toMatch(/defined in .*a\.pir and in .*b\.pir/);
    expect(refusal(main("y = Same")).help).toBe("Write one of `A.Same`, `B.Same`.");
  });

  test("a cycle is named", () => {
    const { message, file } = refusal({ "a.pir": 'import "b.pir"', "b.pir": 'import "a.pir"' });
    expect(message).toMatch(/cycle: .*a\.pir -> .*b\.pir -> .*a\.pir/);
    expect(file).toMatch(/b\.pir$/);
  });

  test("a missing file or library is shown where it is named", () => {
    expect(refusal('import "gone.pir"')).toMatchObject({
      message: expect.stringContaining("no such file"),
      marked: ['"gone.pir"'],
    });
    expect(refusal("import Prelud").help).toBe("Did you mean `Prelude`?");
  });
});

describe("reading", () => {
  const clean = 'f x =\n        case x of\n                0 -> "a"\n                _ -> "b" -- note\n';

  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR alone", clean.replaceAll("\n", "\r")],
    ["a byte-order mark", `\ufeff${clean}`],
    ["tabs", clean.replace(" ".repeat(16), "\t\t").replace(" ".repeat(8), "\t")],
    ["trailing blank lines", `${clean}\n  \n\t\n`],
    ["no last newline", clean.trimEnd()],
  ])("%s changes nothing", (_, text) => {
    expect(run(load(text), "(f 0, f 1)")).toBe('("a", "b")');
    expect(refusal(text.replace('"b"', "oops"))).toMatchObject({ marked: ["oops"], lines: [4] });
  });

  test("what is not a text file is refused by name", () => {
    const path = write({ "main.pir": Uint8Array.of(0xff, 0xfe, 0x78, 0) });
    expect(refused(pir.load(path)).message).toBe(`Cannot read ${path}: it is not UTF-8 text.`);
    expect(refused(pir.load(dirname(path))).message).toMatch(/is a directory/);
    expect(refused(pir.load(`${path}.gone`)).message).toMatch(/no such file/);
  });
});

describe("property files", () => {
  test("see the program beside them, and offer its entry points", () => {
    const program = load({ "f.props": "big x = x > 9\nwitness w of f x\n  when big x", "f.pir": "f x = x > 1" });
    expect(program.outline()).toMatchObject({
      entries: [{ name: "f", isDefault: true }],
      properties: [{ name: "w", kind: "witness", entry: "f" }],
    });
  });

  test("`use` names another target, whose own properties stay its own", () => {
    const program = load({ "p.props": 'use "src/g.pir"\nwitness w of g', "src/g.pir": "g = True\nwitness own of g" });
    expect(program.properties.map(({ name }) => name)).toEqual(["w"]);
  });

  test("need exactly one target", () => {
    expect(refusal({ "p.props": "witness w of g" }).help).toContain('use "contract.pir"');
    expect(refusal({ "p.props": 'use "a.pir"\nuse "a.pir"', "a.pir": "" }).lines).toEqual([2, 1]);
  });
});

test("the outline gives types in Pir's syntax", () => {
  const types = [
    "data Tx a = Tx { mint : List (String, a), fee : Integer } | Burn (Maybe a) (a -> a)",
    "data Fix (f : Type -> Type) = Fix (f (Fix f))",
    "data Void",
    "type Table k = List (k, ())",
  ];
  const outline = load(`${types.join("\n")}\nlimit = 1\npick (a, b) f x = f x`).outline();
  expect(outline.types.map(({ declaration }) => declaration)).toEqual(types);
  expect(outline.entries).toMatchObject([
    { name: "limit", type: "Integer", parameters: [], isDefault: false },
    {
      name: "pick",
      type: "forall a b c d . (a, b) -> (c -> d) -> c -> d",
      parameters: [{ name: "arg1", type: "(a, b)" }, { name: "f" }, { name: "x" }],
      result: "d",
      isDefault: true,
      at: { line: 6 },
    },
  ]);
});
