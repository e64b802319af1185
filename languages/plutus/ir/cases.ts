import { showType } from "../../../src/core/show-type.ts";
import type { Term } from "../../../src/core/term.ts";
import { asData, BOOL, functionType, INTEGER, type Type } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { LIST, PAIR, UNIT } from "../datatypes.ts";
import { rejectAt } from "../errors.ts";
import { lowerCall } from "./calls.ts";
import type { Context } from "./context.ts";
import { alternativesOf, apply, choose, strictLet, type Typed, use } from "./terms.ts";
import type { IrTermOf } from "./tree.ts";

const NO_BRANCH = "no branch of `case` applies";

/** `case` takes a sum of products, or a builtin constant. Only the chosen branch is evaluated. */
export function lowerCase(context: Context, tree: IrTermOf<"case">): Typed {
  const { branches, span } = tree;
  const type = context.types.resolve(tree.type);
  const fits = (candidate: Type) =>
    sameType(candidate, INTEGER) || branchOrder(context, candidate, branches.length) !== undefined;
  const scrutinee = lowerCall(context, tree.scrutinee, fits);
  if (sameType(scrutinee.type, INTEGER)) {
    const checked = branches.map((branch) => context.check(branch, type));
    return { term: chooseByIndex(scrutinee.term, checked, type), type };
  }
  const order =
    branchOrder(context, scrutinee.type, branches.length) ??
    rejectAt(span, `\`case\` cannot take ${showType(scrutinee.type)} with this number of branches.`);
  const byTag = alternativesOf(scrutinee.type).map((fields, tag): Term => {
    const branch = branches.at(order[tag]);
    const branchType = functionType(fields, type);
    return branch ? context.check(branch, branchType) : { kind: "fail", type: branchType, message: NO_BRANCH, span };
  });
  return { term: choose(scrutinee, byTag, type), type };
}

/** For each tag, which branch takes it. False and cons come first, and the other branch may be left out. */
function branchOrder(context: Context, type: Type, count: number): number[] | undefined {
  const datatype = asData(type)?.datatype;
  if (datatype === LIST || sameType(type, BOOL)) return count === 1 || count === 2 ? [1, 0] : undefined;
  const takesCase = datatype && (datatype === UNIT || datatype === PAIR || context.types.isSum(datatype));
  return takesCase && datatype.constructors.length === count ? datatype.constructors.map(({ tag }) => tag) : undefined;
}

function chooseByIndex(scrutinee: Term, branches: readonly Term[], type: Type): Term {
  const index = { name: "index", type: INTEGER };
  const equalsIndex = apply({ kind: "builtin", name: "equalsInteger" }, use(index).term);
  const chain = branches.reduceRight<Term>(
    (no, yes, position) => ({
      kind: "if",
      condition: apply(equalsIndex, { kind: "literal", value: BigInt(position) }),
      yes,
      no,
    }),
    { kind: "fail", type, message: NO_BRANCH },
  );
  return strictLet(index, scrutinee, chain);
}
