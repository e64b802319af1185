import { Formula } from "../smt/formula.ts";
import { type Abstraction, type Address, type Case, Form, type Global, type Node } from "./code.ts";
import type { Evaluator } from "./evaluator.ts";
import { unknownFields, unknownHasTag } from "./unknown.ts";
import {
  type Arm,
  Closure,
  Constructed,
  type Evaluated,
  peek,
  type Shape,
  Thunk,
  Union,
  Unknown,
  type Value,
  type Want,
} from "./value.ts";

type NodeOf<F extends Form> = Extract<Node, { form: F }>;

/**
 * Evaluates code as far as its outermost form. The wanted value is pushed into tail positions, and from an arm that
 * cannot give it into the branch's condition, so what is left in the path is that value's weakest precondition.
 */
export function evaluate(run: Evaluator, start: Node, held: readonly Value[], locals: Value[], want: Want): Evaluated {
  for (let node = start; ; ) {
    run.meter.step(run.pool.size);
    switch (node.form) {
      case Form.Variable:
        return run.force(read(node.address, held, locals), want);
      case Form.Global:
        return run.force(globalValue(run, node.global), want);
      case Form.Literal:
        return run.insist(run.pool.constant(node.sort, node.value), want);
      case Form.Lambda:
      case Form.Suspend:
        return run.force(abstract(run, node, capture(node, held, locals)), want);
      case Form.Apply: {
        const fn = evaluate(run, node.fn, held, locals, undefined);
        return run.apply(fn, operands(run, node.args, held, locals), want);
      }
      case Form.Force:
        return run.resume(evaluate(run, node.body, held, locals, undefined), want);
      case Form.Primitive: {
        const args = operands(run, node.args, held, locals);
        run.path.at = node.span;
        return run.force(node.primitive.run(args, run, want), want);
      }
      case Form.Construct:
        return run.insist(new Constructed(node.variant, operands(run, node.fields, held, locals)), want);
      case Form.Let:
        locals[node.slot] = operand(run, node.value, held, locals);
        node = node.body;
        break;
      case Form.LetRec:
        bindRecursively(run, node, held, locals);
        node = node.body;
        break;
      case Form.If: {
        const { yes, no } = node;
        const onlyYes = isHopeless(run, no, want);
        if (onlyYes || isHopeless(run, yes, want)) {
          decide(run, node.condition, held, locals, run.pool.bool(onlyYes));
          node = onlyYes ? yes : no;
          break;
        }
        const guard = run.scalar(evaluate(run, node.condition, held, locals, undefined), "Bool");
        if (guard.value === undefined) return choose(run, guard, node, held, locals, want);
        node = guard.value ? yes : no;
        break;
      }
      case Form.Match: {
        const tag = onlyHopefulTag(run, node, want);
        const scrutinee = run.examine(decide(run, node.scrutinee, held, locals, tag));
        if (!(scrutinee instanceof Constructed)) return match(run, scrutinee, node, held, locals, want);
        node = select(node, scrutinee, locals);
        break;
      }
      case Form.Fail:
        run.path.at = node.span;
        return run.path.fail(node.message);
    }
  }
}

function read(address: Address, held: readonly Value[], locals: readonly Value[]): Value {
  return address >= 0 ? locals[address] : held[~address];
}

/** Like `evaluate`, but what is lazy stays deferred. */
function operand(run: Evaluator, node: Node, held: readonly Value[], locals: Value[]): Value {
  if (node.form === Form.Variable && node.held) return read(node.address, held, locals);
  if (node.form === Form.Global && node.held) return globalValue(run, node.global);
  if (node.form !== Form.Suspend) return evaluate(run, node, held, locals, undefined);
  const captured = capture(node, held, locals);
  // Plain arithmetic is done at once: two thunks for `n - 1` would look like different arguments.
  if (node.shortcut && captured.every((value) => peek(value) instanceof Formula)) {
    return evaluate(run, node.shortcut, held, locals, undefined);
  }
  return abstract(run, node, captured);
}

function operands(run: Evaluator, nodes: readonly Node[], held: readonly Value[], locals: Value[]): Value[] {
  const values: Value[] = [];
  for (const node of nodes) values.push(operand(run, node, held, locals));
  return values;
}

function capture({ code }: Abstraction, held: readonly Value[], locals: readonly Value[]): Value[] {
  const values: Value[] = [];
  for (const address of code.captures) values.push(read(address, held, locals));
  return values;
}

function abstract(run: Evaluator, { form, code }: Abstraction, captured: readonly Value[]): Closure | Thunk {
  const { activations } = run;
  if (form === Form.Suspend) return new Thunk(code, captured, activations);
  return new Closure(code, captured, code.arity === 0 ? { activations } : undefined);
}

function globalValue(run: Evaluator, global: Global): Value {
  let value = run.globals.get(global);
  if (!value) {
    const { form, code } = global.erased();
    value = form === Form.Lambda ? new Closure(code, []) : new Thunk(code, [], undefined);
    run.globals.set(global, value);
  }
  return value;
}

function bindRecursively(
  run: Evaluator,
  { slot, values }: NodeOf<Form.LetRec>,
  held: readonly Value[],
  locals: Value[],
): void {
  const captured = values.map((node, index) => {
    const filledLater: Value[] = [];
    const value = abstract(run, node, filledLater);
    // It contains itself, so it cannot be measured by its parts.
    value.identity = run.identities.unique();
    value.height = 0;
    locals[slot + index] = value;
    return filledLater;
  });
  for (const [index, node] of values.entries()) captured[index].push(...capture(node, held, locals));
}

/** Whether an arm plainly cannot give the wanted value. */
function isHopeless(run: Evaluator, node: Node, want: Want): boolean {
  if (!run.backwards) return false;
  if (node.form === Form.Literal) return want instanceof Formula && want.value !== node.value;
  if (node.form === Form.Construct) return typeof want === "number" && want !== node.variant.tag;
  return node.form === Form.Fail;
}

function onlyHopefulTag(run: Evaluator, { cases, otherwise }: NodeOf<Form.Match>, want: Want): number | undefined {
  if (otherwise && !isHopeless(run, otherwise, want)) return undefined;
  let only: Case | undefined;
  for (const arm of cases) {
    if (isHopeless(run, arm.body, want)) continue;
    if (only) return undefined;
    only = arm;
  }
  return only?.tag;
}

/** Evaluates what a branch tests. Dropping the other arms is a decision too, which bounds a loop around it. */
function decide(run: Evaluator, tested: Node, held: readonly Value[], locals: Value[], want: Want): Evaluated {
  const { ok } = run.path;
  const value = evaluate(run, tested, held, locals, want);
  if (want !== undefined && run.path.ok !== ok) run.path.noteDecision();
  return value;
}

function choose(
  run: Evaluator,
  guard: Formula,
  node: NodeOf<Form.If>,
  held: readonly Value[],
  locals: Value[],
  want: Want,
): Evaluated {
  return run.path.choose(
    guard,
    () => evaluate(run, node.yes, held, locals, want),
    () => evaluate(run, node.no, held, locals, want),
  ) as Evaluated;
}

/** Binds the fields, and returns the arm to run. */
function select({ cases, otherwise }: NodeOf<Form.Match>, { variant, fields }: Constructed, locals: Value[]): Node {
  for (const arm of cases) if (arm.tag === variant.tag) return bindFields(arm, fields, locals);
  return otherwise as Node;
}

function bindFields({ slot, body }: Case, fields: readonly Value[], locals: Value[]): Node {
  for (let index = 0; index < fields.length; index++) locals[slot + index] = fields[index];
  return body;
}

function match(
  run: Evaluator,
  scrutinee: Shape | Union,
  node: NodeOf<Form.Match>,
  held: readonly Value[],
  locals: Value[],
  want: Want,
): Evaluated {
  const { pool, path } = run;
  const arms =
    scrutinee instanceof Union ? groupFallbacks(run, scrutinee.arms, node) : [{ guard: pool.true, shape: scrutinee }];
  return path.branch(arms, ({ shape }) => {
    if (shape instanceof Constructed) return evaluate(run, select(node, shape, locals), held, locals, want);
    if (!(shape instanceof Unknown)) return path.fail("matched on a value that is not a constructor");
    const tagged = node.otherwise ? node.cases : node.cases.slice(0, -1);
    const ways: { guard: Formula; arm?: Case }[] = tagged.map((arm) => ({
      guard: unknownHasTag(pool, shape, arm.tag),
      arm,
    }));
    ways.push({ guard: pool.not(pool.any(ways.map(({ guard }) => guard))), arm: node.cases[tagged.length] });
    return path.branch(ways, ({ arm }) => {
      const body = arm ? bindFields(arm, unknownFields(shape, arm.tag, arm.arity), locals) : (node.otherwise as Node);
      return evaluate(run, body, held, locals, want);
    });
  }) as Evaluated;
}

/** The constructors that have no case of their own become one arm, so that the fallback runs once. */
function groupFallbacks(
  run: Evaluator,
  arms: readonly Arm[],
  { cases, otherwise }: NodeOf<Form.Match>,
): readonly Arm[] {
  if (!otherwise) return arms;
  const others = arms.filter(
    ({ shape }) => shape instanceof Constructed && !cases.some(({ tag }) => tag === shape.variant.tag),
  );
  if (others.length < 2) return arms;
  const own = arms.filter((arm) => !others.includes(arm));
  return [...own, { guard: run.pool.not(run.pool.any(own.map(({ guard }) => guard))), shape: others[0].shape }];
}
