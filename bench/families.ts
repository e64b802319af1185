/** Problems that grow with `size`, in the syntax that Pirouette reads too. Each defines `target`, a `Bool` of one input. */
export const FAMILIES = {
  /** A list of exactly this length, with a given sum. */
  "list-sum": (size: number): string[] => [
    total("len", "Integer", "1"),
    total("sum", "Integer", "first"),
    target("List Integer", `and (len x == ${size}) (sum x == 1000)`),
  ],

  /** A list that holds each of this many required signers, in any order. */
  multisig: (size: number): string[] => [
    "required : List Integer",
    `required = ${upTo(size).reduceRight((rest, key) => `(Cons @Integer ${key} ${rest})`, "(Nil @Integer)")}`,
    "signed : List Integer -> List Integer -> Bool",
    "signed keys signers = match_List @Integer keys @Bool True",
    "  (\\(key : Integer) (rest : List Integer) . and (elem @Integer eqInteger key signers) (signed rest signers))",
    target("List Integer", "signed required x"),
  ],

  /** A list of inputs of three kinds, of which this many are scripts. */
  inputs: (size: number): string[] => [
    `data Input = ${["Wallet", "Stake", "Script"].map((name) => `${name} : Integer -> Input`).join(" | ")}`,
    "weight : Input -> Integer",
    `weight input = match_Input input @Integer ${[0, 0, 1].map((weight) => `(\\(n : Integer) . ${weight})`).join(" ")}`,
    total("count", "Input", "weight first"),
    target("List Input", `count x == ${size}`),
  ],

  /** This many independent branches, of which one combination gives `True`. */
  "wide-bug": (size: number): string[] => wide(size, { equal: 0, different: 1, goal: size }),

  /** The same, where no combination does. */
  "wide-safe": (size: number): string[] => wide(size, { equal: 1, different: 0, goal: size + 1 }),
};

export type Family = keyof typeof FAMILIES;

export function generate(family: Family, size: number): string {
  return `${FAMILIES[family](size).join("\n")}\n`;
}

function upTo(size: number): number[] {
  return Array.from({ length: size }, (_, index) => index + 1);
}

function target(type: string, body: string): string {
  return `target : ${type} -> Bool\ntarget x = ${body}`;
}

/** A function that adds up `term` over a list, where `first` is the element. */
function total(name: string, element: string, term: string): string {
  const step = `\\(first : ${element}) (rest : List ${element}) . ${term} + ${name} rest`;
  return `${name} : List ${element} -> Integer\n${name} list = match_List @${element} list @Integer 0 (${step})`;
}

function wide(size: number, { equal, different, goal }: Record<"equal" | "different" | "goal", number>): string[] {
  const fields = upTo(size).map((index) => `(field${index} : Integer)`);
  const scores = upTo(size).map((index) => `score field${index} ${index}`);
  return [
    `data Rec = MkRec : ${[...fields.map(() => "Integer"), "Rec"].join(" -> ")}`,
    "score : Integer -> Integer -> Integer",
    `score value wanted = if @Integer value == wanted then ${equal} else ${different}`,
    target("Rec", `match_Rec x @Bool (\\${fields.join(" ")} . ${scores.join(" + ")} == ${goal})`),
  ];
}
