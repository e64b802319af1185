/** A recursive function written as a generator: `yield f(x)` stands for the call `f(x)`. */
export interface Recursion<T> extends Generator<Recursion<T>, T, T> {}

/** Keeps the pending calls on the heap, so that deeply nested input cannot overflow the stack. */
export function run<T>(root: Recursion<T>): T {
  const calls = [root];
  let step = root.next();
  for (;;) {
    if (step.done) {
      calls.pop();
      if (calls.length === 0) return step.value;
      step = calls[calls.length - 1].next(step.value);
    } else {
      calls.push(step.value);
      step = step.value.next();
    }
  }
}
