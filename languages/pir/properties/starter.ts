import { showType, showTypeArgument } from "../../../src/core/show-type.ts";
import type { Term } from "../../../src/core/term.ts";
import { BOOL } from "../../../src/core/type.ts";
import { sameType } from "../../../src/core/type-equality.ts";
import { holdsFunction } from "../elaborate/comparisons.ts";
import type { Subject } from "./property.ts";

/** A witness that runs as it is, and the other kinds as comments, so that no placeholder passes for a proof. */
export function starter({ entry, inputs, call, resultType, usualResult }: Subject): string {
  const subject = [entry.text, ...typeArgumentsOf(call), ...inputs.map(({ name }) => name)].join(" ");
  const usual = sameType(resultType, BOOL) ? "True" : usualResult?.text;
  const returns = holdsFunction(resultType) ? "const True result" : "result == result";
  const outcome = usual ? `returns ${usual}` : "gives the result";
  const lines = [
    `-- Properties of ${entry.text}. Check them with: pirou check`,
    "--",
    ...[...inputs, { name: "result", type: resultType }].map(({ name, type }) => `--   ${name} : ${showType(type)}`),
    "",
    `-- Some input makes ${entry.text} ${usual ? `return ${usual}` : "return. Narrow the condition to the result you want"}.`,
    `witness ${usual ? "can_succeed" : "can_return"} of ${subject}`,
    ...(usual ? [] : [`  when ${returns}`]),
    "",
    `-- Whenever it ${outcome}, the inputs meet the requirement.`,
    `-- necessity is_safe of ${subject}`,
    ...(usual ? [] : ["--   when     CONDITION_ON_RESULT"]),
    "--   requires CONDITION",
    "",
    `-- Whenever the inputs meet the assumption, it ${outcome}.`,
    `-- sufficiency is_live of ${subject}`,
    "--   assume  CONDITION",
    ...(usual ? [] : ["--   ensures CONDITION_ON_RESULT"]),
  ];
  return `${lines.join("\n")}\n`;
}

function typeArgumentsOf(call: Term): string[] {
  if (call.kind === "typeApply") return [...typeArgumentsOf(call.fn), `@${showTypeArgument(call.argument)}`];
  return call.kind === "apply" ? typeArgumentsOf(call.fn) : [];
}
