import { errorAt } from "../../../src/core/failure.ts";
import { between, type Expression, type Word } from "./tree.ts";

export const COMPARISONS: readonly string[] = ["==", "/=", "<", "<=", ">", ">=", "~~"];

/** From the loosest to the tightest. */
const LEVELS = [["==>"], ["||"], ["&&"], [...COMPARISONS, "is"], ["::", "++"], ["+", "-"], ["*", "/", "%"]];

export const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  LEVELS.flatMap((operators, level) => operators.map((operator) => [operator, level] as const)),
);

/** Groups operands, with an operator between each two, into chains of equal precedence. */
export function group(operands: readonly Expression[], operators: readonly Word[], level = 0): Expression {
  if (operators.length === 0) return operands[0];
  const loosest = operators.filter((operator) => PRECEDENCE.get(operator.text) === level);
  if (loosest.length === 0) return group(operands, operators, level + 1);
  const parts: Expression[] = [];
  for (let start = 0, end = 0; end <= operators.length; end++) {
    if (end < operators.length && operators[end] !== loosest[parts.length]) continue;
    parts.push(group(operands.slice(start, end + 1), operators.slice(start, end), level + 1));
    start = end + 1;
  }
  if (level === PRECEDENCE.get("==") && loosest.length > 1) {
    throw errorAt(loosest[1], "Comparisons do not chain.", "Join them with `&&`, or add parentheses.");
  }
  const span = between(parts[0].span, parts[loosest.length].span);
  if (loosest[0].text === "is") return { kind: "is", span, subject: parts[0], variant: parts[1] };
  return { kind: "chain", span, operands: parts, operators: loosest };
}
