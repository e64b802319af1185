/** A program: the WebAssembly build of z3 behind standard input and output, standing in for `z3 -in`. */
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

/** The part of z3-solver's Emscripten module that is used here. Numbers are addresses in its heap. */
interface Z3Module {
  readonly HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _Z3_mk_config(): number;
  _Z3_mk_context(config: number): number;
  _set_noop_error_handler(context: number): void;
  _async_Z3_eval_smtlib2_string(context: number, text: number): void;
  async_call(start: () => void): Promise<string>;
}

/**
 * Runs on a z3 thread, so that z3's timers fire and a closed pipe is noticed mid-query. The package's own
 * `eval_smtlib2_string` hands that thread a copy on the stack, which is sometimes overwritten before it is read.
 */
async function evaluate(z3: Z3Module, context: number, commands: string): Promise<string> {
  const bytes = Buffer.from(`${commands}\0`);
  const address = z3._malloc(bytes.length);
  z3.HEAPU8.set(bytes, address);
  const answer = await z3.async_call(() => z3._async_Z3_eval_smtlib2_string(context, address));
  z3._free(address);
  return answer;
}

async function serve(): Promise<void> {
  const instantiate: () => Promise<Z3Module> = createRequire(import.meta.url)("z3-solver/build/z3-built.js");
  const z3 = await instantiate();
  const context = z3._Z3_mk_context(z3._Z3_mk_config());
  z3._set_noop_error_handler(context);

  // z3 takes only whole commands here, and every batch ends with a line that holds an `echo`.
  let batch = "";
  // A thread that is solving would delay an ordinary exit.
  const lines = createInterface({ input: process.stdin }).on("close", () => process.kill(process.pid, "SIGKILL"));
  for await (const line of lines) {
    batch += `${line}\n`;
    if (!line.startsWith("(echo ")) continue;
    process.stdout.write(await evaluate(z3, context, batch));
    batch = "";
  }
}

serve().catch((error: unknown) => {
  process.stderr.write(`${error}\n`, () => process.exit(1));
});
