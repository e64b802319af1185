import type { Result, Verdict } from "../../src/analysis/result.ts";
import type { Expectation, Outcome, Status } from "./row.ts";

type Judgement = Pick<Outcome, "status" | "remark">;

const MEANING: Readonly<Partial<Record<Verdict, Expectation>>> = {
  refuted: "refuted",
  proved: "holds",
  bounded: "holds",
  found: "found",
};

const WORST_FIRST: readonly Status[] = ["WRONG", "miss", "ok"];

export function miss(remark: string): Judgement {
  return { status: "miss", remark };
}

export function judge(results: readonly Result[], expected: readonly Expectation[]): Judgement {
  if (results.length !== expected.length) return miss(`${results.length} results, not ${expected.length}`);
  const judgements = results.map((result, index) => judgeOne(result, expected[index]));
  const status = WORST_FIRST.find((worst) => judgements.some((each) => each.status === worst)) ?? "ok";
  return { status, remark: judgements.map(({ remark }) => remark).join(", ") };
}

function judgeOne({ verdict, reason, violation, example }: Result, expected: Expectation): Judgement {
  const meaning = MEANING[verdict];
  if (!meaning) return miss(reason ? `${verdict} (${reason})` : verdict);
  // That is a slip in the property, and says nothing about the script.
  if (violation?.kind === "clause-fails") return miss("refuted (only by a clause that fails to evaluate)");
  if (meaning !== expected) return { status: "WRONG", remark: `${verdict} (labelled "${expected}")` };
  if (meaning === "holds" && !example) return miss(`${verdict} (no input was shown to meet the assumption)`);
  return { status: "ok", remark: verdict };
}
