import { COMPARISONS } from "../syntax/precedence.ts";
import type { Argument, Expression } from "../syntax/tree.ts";

const CONNECTIVES = ["&&", "||", "==>"];

/** The subexpressions whose values would explain why a clause is false. None lies under a binder. */
export function explainingParts(clause: Expression): Expression[] {
  return partsOf(clause).filter(varies);
}

function partsOf(expression: Expression): readonly Expression[] {
  if (expression.kind === "is") return [expression.subject];
  if (expression.kind === "apply") {
    const negates = expression.fn.kind === "name" && expression.fn.name === "not";
    const operands = expression.arguments.filter((argument) => argument.kind !== "type");
    return negates ? operands.flatMap(partsOf) : operands;
  }
  if (expression.kind !== "chain") return [];
  const operator = expression.operators[0].text;
  if (COMPARISONS.includes(operator)) return expression.operands;
  if (!CONNECTIVES.includes(operator)) return [];
  return expression.operands.flatMap((operand) => (operand.kind === "chain" ? partsOf(operand) : [operand]));
}

/** A constant already shows its value. */
function varies(expression: Argument): boolean {
  switch (expression.kind) {
    case "literal":
    case "constructor":
    case "type":
      return false;
    case "list":
      return expression.items.some(varies);
    case "tuple":
      return expression.members.some(varies);
    case "apply":
      return varies(expression.fn) || expression.arguments.some(varies);
    case "record":
      return varies(expression.subject) || expression.fields.some(({ value }) => varies(value));
    default:
      return true;
  }
}
