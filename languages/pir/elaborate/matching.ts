import { errorAt } from "../../../src/core/failure.ts";
import type { Span } from "../../../src/core/source.ts";
import type { Term } from "../../../src/core/term.ts";
import { BOOL, type Type } from "../../../src/core/type.ts";
import type { Typed } from "../module.ts";
import { printValue } from "../print.ts";
import { between, type ExpressionOf, type Pattern } from "../syntax/tree.ts";
import { testTag } from "../views/forms.ts";
import { literal } from "./build.ts";
import { uncovered } from "./coverage.ts";
import { check, inferInstance } from "./expressions.ts";
import { compileMatch, type Row } from "./match-compiler.ts";
import { ANYTHING, checkPattern, type Shape } from "./patterns.ts";
import { type Scope, withBinders } from "./scope.ts";

export function checkCase(scope: Scope, { scrutinee, arms, span }: ExpressionOf<"case">, type: Type): Term {
  const subject = inferInstance(scope, scrutinee);
  const rows = arms.map(({ pattern, body }): Row => {
    const { shape, binders } = checkPattern(scope, pattern, subject.type);
    return { shapes: [shape], body: check(withBinders(scope, binders), body, type) };
  });
  const missing = missingPattern(rows);
  if (missing) {
    const message = `This \`case\` does not handle ${missing === "_" ? "every value" : `\`${missing}\``}.`;
    throw errorAt(between(span, scrutinee.span), message, `Add an arm \`${missing} -> …\`.`);
  }
  return compileMatch(subject, rows, { type, span });
}

/** Takes a value apart by the pattern of a parameter or a `let`, which has no other arm to go to. */
export function destructure(subject: Typed, shape: Shape, body: Typed, span: Span): Term {
  const rows = [{ shapes: [shape], body: body.term }];
  const missing = missingPattern(rows);
  if (missing) {
    const message = `This pattern does not match ${missing === "_" ? "every value" : `\`${missing}\``}.`;
    throw errorAt(span, message, "Use a name here, and `case` for the alternatives.");
  }
  return compileMatch(subject, rows, { type: body.type, span });
}

export function checkIs(scope: Scope, { subject, variant, span }: ExpressionOf<"is">): Term {
  let pattern: Pattern;
  if (variant.kind === "constructor") pattern = { kind: "record", span: variant.span, head: variant, fields: [] };
  else if (variant.kind === "literal" && typeof variant.value === "boolean") pattern = variant;
  else throw errorAt(variant.span, "`is` takes only a constructor's name.", "To test fields too, use `==` or `case`.");
  const value = inferInstance(scope, subject);
  const { shape } = checkPattern(scope, pattern, value.type);
  const onData = testTag(
    value.term,
    shape.kind === "construct" ? shape.variant : shape.kind === "literal" && shape.value === true,
  );
  if (onData) return onData;
  const rows = [
    { shapes: [shape], body: literal(true, span) },
    { shapes: [ANYTHING], body: literal(false, span) },
  ];
  return compileMatch(value, rows, { type: BOOL, span });
}

function missingPattern(rows: readonly Row[]): string | undefined {
  const shapes = rows.map((row) => row.shapes);
  const values = uncovered(shapes, 1);
  return values && printValue(values[0]);
}
