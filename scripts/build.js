/** Bundles the named targets into dist/, by default those that are published: `node scripts/build.js [TARGET...]`. */
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const SHARED = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  platform: "node",
  target: "node20",
  loader: { ".pir": "text" },
  logLevel: "warning",
};

/** Node 20 starts a CommonJS file sooner than an ES module, on the main thread and in each worker. */
const COMMON_JS = { ...SHARED, format: "cjs", define: { "import.meta.url": "__filename" } };

/** Bundled CommonJS packages still call `require` for Node's own modules. */
const MODULE = {
  ...SHARED,
  format: "esm",
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
};

const TARGETS = {
  cli: { ...COMMON_JS, entryPoints: ["src/cli/main.ts"], outfile: "dist/pirou.cjs" },
  library: { ...MODULE, entryPoints: ["src/api/index.ts"], outfile: "dist/index.js" },
  worker: { ...COMMON_JS, entryPoints: ["src/api/worker.ts"], outfile: "dist/worker.cjs" },
  solver: { ...COMMON_JS, entryPoints: ["src/smt/bundled-z3.ts"], outfile: "dist/bundled-z3.cjs" },
  bench: { ...MODULE, entryPoints: ["bench/main.ts"], outfile: "dist/bench.js", packages: "external" },
};

export function build(names = ["cli", "library", "worker", "solver"]) {
  return Promise.all(names.map((name) => esbuild.build(TARGETS[name])));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // esbuild has already printed what went wrong.
  await build(process.argv.length > 2 ? process.argv.slice(2) : undefined).catch(() => process.exit(1));
}
