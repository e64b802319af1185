/** Fails if an import points against the layers, or if anything in src but the registry imports a language. */
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { globSync } from "tinyglobby";

/** Each layer may import itself and those after it. */
const LAYERS = ["src/cli", "src/api", "src/report", "languages", "src/analysis", "src/symeval", "src/smt", "src/core"];
const REGISTRY = "src/api/registry.ts";

/** Static, type-only and dynamic imports, and re-exports. Biome's formatting leaves one way to write each. */
const RELATIVE_IMPORT = /\b(?:from |import |import\(\s*)"(\.[^"]*)"/g;

const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(`${layer}/`));

function problemWith(file, target) {
  if (target === "package.json") return undefined;
  if (layerOf(file) < 0 || layerOf(target) < 0) return "one of them is in no layer";
  if (layerOf(target) < layerOf(file)) return `${LAYERS[layerOf(file)]} is below ${LAYERS[layerOf(target)]}`;
  const entersLanguage = file.startsWith("src/") && target.startsWith("languages/");
  return entersLanguage && file !== REGISTRY ? `only ${REGISTRY} may import a language` : undefined;
}

const files = globSync("{src,languages}/**/*.ts");
for (const file of files) {
  for (const [, specifier] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
    const target = posix.join(posix.dirname(file), specifier);
    const problem = problemWith(file, target);
    if (!problem) continue;
    console.error(`${file} imports ${target}, but ${problem}.`);
    process.exitCode = 1;
  }
}
if (!process.exitCode) console.log(`Imports point one way in all ${files.length} files.`);
