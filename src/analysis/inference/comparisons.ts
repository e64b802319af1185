import type { Concrete } from "../../core/concrete.ts";
import { type Formula, Op } from "../../smt/formula.ts";
import { literalOf } from "../../symeval/literal.ts";
import type { Condition } from "./claim.ts";
import type { Occurrence, Place, Places } from "./places.ts";

/** How many of the values that a merged operand may have are tried, and how large a term may be to be shown. */
const MOST_LEAVES = 24;
const MOST_VARIABLES = 6;

type Print = (value: Concrete) => string;
type NameOf = (place: Place) => string;

/**
 * Each comparison of input parts that a formula makes, and its opposite. Equalities come first. A formula has
 * `x < 21` for `x <= 20`, so the integers that the user has `written` choose between the two.
 */
export function comparisonsIn(
  formula: Formula,
  places: Places,
  print: Print,
  written: ReadonlySet<bigint>,
): Condition[] {
  const nodes = new Set([formula]);
  for (const node of nodes) for (const operand of node.operands) nodes.add(operand);
  const equalities: Condition[] = [];
  const others: Condition[] = [];
  for (const node of [...nodes].sort((a, b) => a.id - b.id)) {
    const flag = node.sort === "Bool" && places.variables.get(node)?.place;
    if (flag)
      equalities.push(
        ...["", "not "].map((prefix) => ({ places: [flag], text: (nameOf: NameOf) => prefix + nameOf(flag) })),
      );
    if (node.op !== Op.Equal && node.op !== Op.Less) continue;
    for (const left of leavesOf(node.operands[0])) {
      for (const right of leavesOf(node.operands[1])) {
        const [a, b] = left.op === Op.Constant ? [right, left] : [left, right];
        const involved = placesOf([a, b], places);
        if (!involved?.length || a === b) continue;
        const compare = (operator: string, other: string | Formula = b): Condition => ({
          places: involved,
          text: (nameOf) => {
            const show = (term: Formula): string =>
              termText(term, (it) => nameOf(places.variables.get(it)?.place as Place), print);
            return `${show(a)} ${operator} ${typeof other === "string" ? other : show(other)}`;
          },
        });
        if (node.op === Op.Equal) {
          equalities.push(compare("=="));
          others.push(compare("/="), ...(a.sort === "Int" ? [compare(">="), compare("<=")] : []));
        } else if (a !== left) {
          others.push(compare(">"), compare("<="));
        } else if (
          typeof b.value === "bigint" &&
          (b.value === 1n || (written.has(b.value - 1n) && !written.has(b.value)))
        ) {
          others.push(compare("<=", `${b.value - 1n}`), compare(">", `${b.value - 1n}`));
        } else {
          others.push(compare("<"), compare(">="));
        }
      }
    }
  }
  return [...equalities, ...others];
}

function leavesOf(term: Formula): Formula[] {
  const seen = new Set([term]);
  for (const node of seen)
    if (node.op === Op.Ite && seen.size < 2 * MOST_LEAVES) seen.add(node.operands[1]).add(node.operands[2]);
  return [...seen].filter((node) => node.op !== Op.Ite);
}

/** Nothing unless the terms are small, plain arithmetic, and speak of one element of each list. */
function placesOf(terms: readonly Formula[], { variables }: Places): Place[] | undefined {
  const occurrences: Occurrence[] = [];
  const pending = [...terms];
  for (let term = pending.pop(); term; term = pending.pop()) {
    const occurrence = variables.get(term);
    if (occurrence) occurrences.push(occurrence);
    else if (term.op === Op.Variable || term.op === Op.Ite || term.sort === "Bool") return undefined;
    if (occurrences.length > MOST_VARIABLES) return undefined;
    pending.push(...term.operands);
  }
  const positions = new Map(occurrences.flatMap((occurrence) => [...occurrence.positions]));
  const agree = occurrences.every((it) =>
    [...it.positions].every(([list, position]) => positions.get(list) === position),
  );
  return agree ? occurrences.map(({ place }) => place) : undefined;
}

const SUM = 1;
const PRODUCT = 2;
const ATOM = 3;

function termText(term: Formula, nameOf: (variable: Formula) => string, print: Print, context = 0): string {
  const [a, b] = term.operands;
  const text = (operand: Formula, level: number): string => termText(operand, nameOf, print, level);
  const at = (level: number, written: string): string => (level < context ? `(${written})` : written);
  switch (term.op) {
    case Op.Constant:
      return at(
        typeof term.value === "bigint" && term.value < 0n ? SUM : ATOM,
        print({ kind: "literal", value: literalOf(term) }),
      );
    case Op.Length:
      return `byteLength ${text(a, ATOM)}`;
    case Op.Add:
      if (typeof b.value === "bigint" && b.value < 0n) return at(SUM, `${text(a, SUM)} - ${-b.value}`);
      if (isNegation(b)) return at(SUM, `${text(a, SUM)} - ${text(b.operands[0], PRODUCT)}`);
      return at(SUM, `${text(a, SUM)} + ${text(b, SUM)}`);
    case Op.Multiply:
      return isNegation(term) ? at(SUM, `-${text(a, ATOM)}`) : at(PRODUCT, `${text(a, PRODUCT)} * ${text(b, ATOM)}`);
    case Op.Divide:
    case Op.Modulo:
      return at(PRODUCT, `${text(a, PRODUCT)} ${term.op === Op.Divide ? "/" : "%"} ${text(b, ATOM)}`);
    default:
      return nameOf(term);
  }
}

function isNegation({ op, operands }: Formula): boolean {
  return op === Op.Multiply && operands[1].value === -1n;
}
