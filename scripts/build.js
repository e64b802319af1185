import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const SHARED = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  platform: "node",
  target: "node20",
  loader: { ".pir": "text" },
  logLevel: "warning",
};

/** Node 20 starts a CommonJS file sooner than an ES module, on the main thread and in each worker. */
const PROGRAM = {
  ...SHARED,
  format: "cjs",
  define: { "import.meta.url": "__filename" },
};

export function buildSolver() {
  return build({ ...PROGRAM, entryPoints: ["src/smt/bundled-z3.ts"], outfile: "dist/bundled-z3.cjs" });
}
