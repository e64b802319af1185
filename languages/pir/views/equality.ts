/** `==` on views: the same `Data`, or the same in all that the type declares. It never fails. */
import { CONS } from "../../../src/core/standard-types.ts";
import type { Term } from "../../../src/core/term.ts";
import { BOOL, type Type } from "../../../src/core/type.ts";
import { somePart } from "../../../src/core/type-equality.ts";
import { DATA_TYPE, ENTRY_TYPE } from "../../plutus/datatypes.ts";
import { binary, branch, literal } from "../elaborate/build.ts";
import { preludeDefinition } from "../library/prelude.ts";
import { byIndex, call, isIndex, lambdaOver, open, openData, openPair, Unfolding } from "./data-terms.ts";
import { encode } from "./encode.ts";
import { type Layout, type Tagged, viewOf } from "./layout.ts";
import { typeLayout } from "./type-layout.ts";

const [YES, NO] = [literal(true), literal(false)];

/** Nothing where the type mentions no view, and structural equality serves. */
export function compareViews(type: Type, left: Term, right: Term): Term | undefined {
  const holdsView = somePart(type, (part) => part.kind === "data" && viewOf(part.datatype) !== undefined);
  const layout = holdsView ? typeLayout(type) : undefined;
  return layout && same(layout, encode(layout, left), encode(layout, right), new Unfolding());
}

function identical(a: Term, b: Term): Term {
  return binary("==", a, b, undefined, [DATA_TYPE]);
}

/** Whether all of a value's `Data` is declared. */
function isExact(layout: Layout): boolean {
  if (layout.kind === "list") return isExact(layout.item);
  if (layout.kind === "map") return isExact(layout.key) && isExact(layout.value);
  if (layout.kind === "converted") return isExact(layout.inner);
  return layout.kind === "data" || layout.kind === "integer" || layout.kind === "bytes";
}

function same(layout: Layout, left: Term, right: Term, unfolding: Unfolding): Term {
  if (isExact(layout)) return identical(left, right);
  return unfolding.at(layout, [left, right], DATA_TYPE, BOOL, (a, b) =>
    branch(identical(a, b), YES, alike(layout, a, b, unfolding)),
  );
}

function alike(layout: Layout, a: Term, b: Term, unfolding: Unfolding): Term {
  const both = (kind: "constr" | "list" | "map", test: (ofA: Term[], ofB: Term[]) => Term): Term =>
    openData(kind, a, BOOL, (...ofA) => openData(kind, b, BOOL, (...ofB) => test(ofA, ofB), NO), NO);
  const pairwise = (kind: "list" | "map", item: Type, test: (x: Term, y: Term) => Term): Term =>
    both(kind, ([xs], [ys]) => call(preludeDefinition("eqList"), [item], lambdaOver([item, item], test), xs, ys));
  switch (layout.kind) {
    case "bool":
      return both("constr", ([x], [y]) =>
        branch(isIndex(x, 0), isIndex(y, 0), branch(isIndex(x, 1), isIndex(y, 1), NO)),
      );
    case "list":
      return pairwise("list", DATA_TYPE, (x, y) => same(layout.item, x, y, unfolding));
    case "map": {
      const members = (entry: Term, test: (key: Term, value: Term) => Term): Term =>
        openPair(entry, [DATA_TYPE, DATA_TYPE], BOOL, test);
      return pairwise("map", ENTRY_TYPE, (x, y) =>
        members(x, (k, v) =>
          members(y, (l, w) => branch(same(layout.key, k, l, unfolding), same(layout.value, v, w, unfolding), NO)),
        ),
      );
    }
    case "tuple":
      return both("list", ([xs], [ys]) => sameFields(layout.items, xs, ys, unfolding));
    case "wrapped":
      return both("constr", ([, xs], [, ys]) => sameFields([layout.inner], xs, ys, unfolding));
    case "tagged":
      if (layout.alternatives.length > 1) return sameAlternative(layout, a, b, unfolding);
      return both("constr", ([, xs], [, ys]) => sameFields(layout.alternatives[0].fields, xs, ys, unfolding));
    default:
      return NO;
  }
}

function sameAlternative({ alternatives }: Tagged, a: Term, b: Term, unfolding: Unfolding): Term {
  const arms = alternatives.map(({ index, fields }) => ({
    index,
    body: (xs: Term) => byIndex(b, BOOL, [{ index, body: (ys) => sameFields(fields, xs, ys, unfolding) }], NO),
  }));
  return byIndex(a, BOOL, arms, NO);
}

function sameFields(layouts: readonly Layout[], xs: Term, ys: Term, unfolding: Unfolding): Term {
  if (layouts.length === 0) return YES;
  const next = (items: Term, test: (first: Term, rest: Term) => Term): Term =>
    open(items, CONS, [DATA_TYPE], BOOL, test, NO);
  return next(xs, (x, restX) =>
    next(ys, (y, restY) =>
      branch(same(layouts[0], x, y, unfolding), sameFields(layouts.slice(1), restX, restY, unfolding), NO),
    ),
  );
}
