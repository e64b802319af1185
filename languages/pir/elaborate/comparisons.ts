/** Functions have no equality, so `==` is refused at a type that holds one, even by way of a polymorphic function. */
import { errorAt } from "../../../src/core/failure.ts";
import { showType } from "../../../src/core/show-type.ts";
import { subterms, type Term } from "../../../src/core/term.ts";
import type { Datatype, Type, TypeVariable } from "../../../src/core/type.ts";
import { somePart } from "../../../src/core/type-equality.ts";

type TypeApplication = Extract<Term, { kind: "typeApply" }>;

export function holdsFunction(type: Type, seen = new Set<Datatype>()): boolean {
  return somePart(type, (part) => {
    if (part.kind !== "data") return part.kind === "function";
    if (seen.has(part.datatype)) return false;
    seen.add(part.datatype);
    return part.datatype.constructors.some(({ fields }) => fields.some((field) => holdsFunction(field.type, seen)));
  });
}

export function checkComparisons(term: Term): void {
  let plain = new Set<Datatype>();
  for (const application of typeApplications(term)) {
    if (!holdsFunction(application.argument, plain)) continue;
    plain = new Set();
    if (!isCompared(application, new Set())) continue;
    const message = `Cannot compare values of type \`${showType(application.argument)}\`: functions have no equality.`;
    throw errorAt(application.span, message, "Compare what the functions return instead.");
  }
}

function typeApplications(root: Term): TypeApplication[] {
  const found: TypeApplication[] = [];
  const pending = [root];
  for (let term = pending.pop(); term; term = pending.pop()) {
    if (term.kind === "typeApply") found.push(term);
    for (const part of subterms(term)) pending.push(part);
  }
  return found;
}

/** Whether the function that takes this type argument uses `==` at it. */
function isCompared(application: TypeApplication, visited: Set<TypeVariable>): boolean {
  let position = 0;
  let head = application.fn;
  for (; head.kind === "apply" || head.kind === "typeApply"; head = head.fn) if (head.kind === "typeApply") position++;
  if (head.kind !== "global") return head.kind === "builtin" && head.name === "==";
  const variable = typeParameters(head.definition.body).at(position);
  if (!variable || visited.has(variable)) return false;
  visited.add(variable);
  const isVariable = (part: Type): boolean => part.kind === "variable" && part.variable === variable;
  return typeApplications(head.definition.body).some(
    (inner) => somePart(inner.argument, isVariable) && isCompared(inner, visited),
  );
}

function typeParameters(term: Term): TypeVariable[] {
  if (term.kind === "typeLambda") return [term.variable, ...typeParameters(term.body)];
  return term.kind === "lambda" ? typeParameters(term.body) : [];
}
