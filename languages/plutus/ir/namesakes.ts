/**
 * The readable syntax is often printed without the numbers that tell namesakes apart. Types settle many uses. For the
 * others this goes by what the compiler's optimiser never leaves behind, which makes a likely reading but no sure one.
 */
import { sameType } from "../../../src/core/type-equality.ts";
import type { Head } from "./heads.ts";
import type { IrTerm, TermBinding } from "./tree.ts";

/** The bindings whose values enclose a place, innermost first. */
export interface Enclosing {
  readonly binding: TermBinding;
  readonly outer?: Enclosing;
}

export interface NameUse {
  readonly tree: IrTerm;
  /** All that the name may mean, innermost first. */
  readonly namesakes: readonly Head[];
  /** Those whose type fits. */
  readonly fitting: readonly Head[];
  readonly within?: Enclosing;
  meant: Head;
}

/** For each use, how many of its namesakes it passes over. */
export function likeliestReading(all: readonly NameUse[]): ReadonlyMap<IrTerm, number> {
  const uses = all.toSorted((a, b) => a.tree.span.start - b.tree.span.start);
  const usesOf = new Map<Head, NameUse[]>();
  for (const use of uses) for (const head of use.namesakes) if (!usesOf.has(head)) usesOf.set(head, []);
  for (const use of uses) if (!isInside(use, use.meant)) usesOf.get(use.meant)?.push(use);
  const outside = (head: Head): NameUse[] => usesOf.get(head) as NameUse[];
  const wanting = [...usesOf.keys()].filter((head) => isDead(head, outside(head)) || isInlinable(head, outside(head)));
  // A program whose names all make sense as they stand may be no compiler's, and keeps its plain meaning.
  const isLossy =
    uses.some((use) => use.meant !== use.namesakes[0]) || wanting.some((head) => outside(head).length === 0);
  const start = ({ binding }: Head): number => binding?.span.start ?? 0;
  // The compiler tends to use the latest binding first, so the outermost takes the last use that can be spared.
  for (const head of isLossy ? wanting.sort((a, b) => start(a) - start(b)) : []) {
    const spare = uses.findLast(
      (use) =>
        use.fitting.indexOf(head) > use.fitting.indexOf(use.meant) &&
        sameType(head.type, use.meant.type) &&
        !isInside(use, head) &&
        outside(use.meant).indexOf(use) > 0,
    );
    if (!spare) continue;
    outside(spare.meant).splice(outside(spare.meant).indexOf(spare), 1);
    spare.meant = head;
  }
  return new Map(uses.map(({ tree, namesakes, meant }) => [tree, namesakes.indexOf(meant)]));
}

function isInside({ within }: NameUse, { binding }: Head): boolean {
  for (let level = within; level; level = level.outer) if (level.binding === binding) return true;
  return false;
}

/** An unused binding is dropped, unless evaluating it may fail. */
function isDead({ binding }: Head, uses: readonly NameUse[]): boolean {
  if (!binding || uses.length > 0) return false;
  return !binding.strict || binding.value.kind === "lambda" || binding.value.kind === "typeLambda";
}

/** In `!x = e` and then `!x = f x`, the first would have been inlined, were that its only use. */
function isInlinable({ binding }: Head, uses: readonly NameUse[]): boolean {
  const next = uses.length === 1 ? uses[0].within?.binding : undefined;
  return Boolean(binding?.strict) && next?.name === binding?.name && next?.value.kind === "call";
}
