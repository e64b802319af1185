import { type Formula, Op } from "./formula.ts";
import { compareRationals, type Rational } from "./rational.ts";

/** A longer string is cut to this, and then fails its replay, instead of exhausting memory. */
const LONGEST = 1 << 20;

/** What a solver's model says of a byte string. */
export interface Ranked {
  readonly formula: Formula;
  readonly rank: Rational;
  readonly length: number;
}

/** Strings that the model makes equal. */
interface Group {
  readonly members: Formula[];
  readonly length: number;
  hex: string | undefined;
}

/**
 * Chooses contents, as hex, with the model's lengths and equalities, and its order wherever `comparisons` can see it.
 * The ranks may ask for more strings between two constants than exist. Order is then given up, and replay decides.
 */
export function chooseContents(strings: readonly Ranked[], comparisons: readonly Formula[]): Map<Formula, string> {
  const groups = groupEqual(strings);
  const taken = new Set(groups.flatMap((group) => group.hex ?? []));
  for (const chain of orderedChains(groups, comparisons)) {
    let lower = "";
    let gap: Group[] = [];
    for (const group of chain) {
      if (group.hex === undefined) {
        gap.push(group);
        continue;
      }
      fill(gap, lower, group.hex, taken);
      [lower, gap] = [group.hex, []];
    }
    fill(gap, lower, undefined, taken);
  }
  for (const group of groups) if (group.hex === undefined) fill([group], "", undefined, taken);
  return new Map(groups.flatMap((group) => group.members.map((member) => [member, group.hex ?? ""])));
}

function groupEqual(strings: readonly Ranked[]): Group[] {
  const order = (a: Ranked, b: Ranked): number => compareRationals(a.rank, b.rank) || a.length - b.length;
  const sorted = strings.toSorted(order);
  const groups: Group[] = [];
  for (const [index, string] of sorted.entries()) {
    if (index === 0 || order(sorted[index - 1], string) !== 0) {
      groups.push({ members: [], length: Math.min(string.length, LONGEST), hex: undefined });
    }
    const group = groups[groups.length - 1];
    group.members.push(string.formula);
    group.hex ??= string.formula.value as string | undefined;
  }
  return groups;
}

/** Splits the groups, in order, into sets that no comparison relates to each other. */
function orderedChains(groups: readonly Group[], comparisons: readonly Formula[]): Group[][] {
  const parents = new Map<Formula, Formula>();
  const root = (formula: Formula): Formula => {
    let top = formula;
    for (let parent = parents.get(top); parent; parent = parents.get(top)) top = parent;
    if (top !== formula) parents.set(formula, top);
    return top;
  };
  const unite = (a: Formula, b: Formula): void => {
    if (root(a) !== root(b)) parents.set(root(b), root(a));
  };
  const pending = new Set(comparisons);
  for (const node of pending) {
    for (const operand of node.operands.filter(({ sort }) => sort === "Bytes")) {
      unite(node, operand);
      if (operand.op === Op.Ite) pending.add(operand);
    }
  }
  for (const { members } of groups) for (const member of members) unite(members[0], member);
  const chains = new Map<Formula, Group[]>();
  for (const group of groups) {
    const key = root(group.members[0]);
    if (!chains.has(key)) chains.set(key, []);
    chains.get(key)?.push(group);
  }
  return [...chains.values()];
}

type Successor = (lower: string, length: number) => string | undefined;

/** The most readable choice comes first, and the tightest last. */
const SUCCESSORS: readonly Successor[] = [
  (lower, length) => repeatedAbove(lower, length, length < 16 ? 0x61 : 0x01),
  (lower, length) => repeatedAbove(lower, length, 0x01),
  leastAbove,
];

function fill(gap: readonly Group[], lower: string, upper: string | undefined, taken: Set<string>): void {
  for (const successor of SUCCESSORS) {
    const chosen: string[] = [];
    let last: string | undefined = lower;
    for (const { length } of gap) {
      do last = successor(last, length);
      while (last !== undefined && taken.has(last));
      if (last === undefined || (upper !== undefined && last >= upper)) break;
      chosen.push(last);
    }
    if (chosen.length < gap.length) continue;
    for (const [index, hex] of chosen.entries()) {
      gap[index].hex = hex;
      taken.add(hex);
    }
    return;
  }
}

function repeatedAbove(lower: string, length: number, first: number): string | undefined {
  for (let byte = first; byte < 0x100; byte++) {
    const hex = byte.toString(16).padStart(2, "0").repeat(length);
    if (hex > lower) return hex;
  }
  return undefined;
}

function leastAbove(lower: string, length: number): string | undefined {
  const digits = length * 2;
  if (lower.length < digits) return lower.padEnd(digits, "0");
  const next = (BigInt(`0x0${lower.slice(0, digits)}`) + 1n).toString(16).padStart(digits, "0");
  return next.length === digits ? next : undefined;
}
