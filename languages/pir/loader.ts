import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { clash, errorAt } from "../../src/core/failure.ts";
import { readSource } from "../../src/core/read-source.ts";
import type { Source, Span } from "../../src/core/source.ts";
import { didYouMean, listNames } from "../../src/core/suggest.ts";
import { cardanoLibrary } from "../cardano/library/modules.ts";
import { elaborateModule } from "./elaborate/definitions.ts";
import { prelude } from "./library/prelude.ts";
import { Module } from "./module.ts";
import { parseDeclarations } from "./syntax/parser.ts";
import type { Declaration, ImportDeclaration } from "./syntax/tree.ts";

const LIBRARIES = new Map<string, () => readonly Module[]>([
  ["Prelude", () => [prelude()]],
  ["Cardano", cardanoLibrary],
]);

export interface LoadedFile {
  readonly module: Module;
  readonly declarations: readonly Declaration[];
  /** The program that a property file is about. */
  readonly target?: LoadedFile;
}

/** Loads files with all that they import, each only once. */
export class Loader {
  private readonly loaded = new Map<string, LoadedFile>();
  /** The chain of imports being followed: each file's real path, and its path as written. */
  private readonly open = new Map<string, string>();

  load(path: string, wantedAt?: Span): LoadedFile {
    const source = readSource(path, wantedAt);
    const key = existsSync(path) ? realpathSync.native(path) : path;
    const known = this.loaded.get(key);
    if (known) return known;
    if (this.open.has(key)) {
      const cycle = [...this.open.values(), path].slice([...this.open.keys()].indexOf(key));
      const help = "Move what they share into a file that imports neither.";
      throw errorAt(wantedAt, `These imports form a cycle: ${cycle.join(" -> ")}.`, help);
    }
    this.open.set(key, path);
    const file = this.elaborate(source, wantedAt === undefined);
    this.open.delete(key);
    this.loaded.set(key, file);
    return file;
  }

  private elaborate(source: Source, isRoot: boolean): LoadedFile {
    const declarations = parseDeclarations(source);
    const named = (kind: ImportDeclaration["kind"]): ImportDeclaration[] =>
      declarations.filter((declaration): declaration is ImportDeclaration => declaration.kind === kind);
    const target = this.targetOf(source, named("use"), isRoot);
    const imports = [...(target ? [target] : []), ...named("import").map((it) => this.follow(it))];
    const libraries = [prelude(), ...named("library").flatMap(library)];
    const module = new Module(
      source.path,
      imports.map((file) => file.module),
      libraries,
    );
    elaborateModule(module, declarations);
    return { module, declarations, target };
  }

  private follow({ target, span }: ImportDeclaration): LoadedFile {
    return this.load(isAbsolute(target) ? target : join(dirname(span.source.path), target), span);
  }

  private targetOf(
    { path }: Source,
    [use, again]: readonly ImportDeclaration[],
    isRoot: boolean,
  ): LoadedFile | undefined {
    if (again) throw clash(use.span, again.span, "A file has only one target.", "Use `import` for the other file.");
    if (use) return this.follow(use);
    if (!path.endsWith(".props")) return undefined;
    const beside = path.replace(/props$/, "pir");
    if (existsSync(beside)) return this.load(beside);
    if (!isRoot) return undefined;
    const help = `Put it beside ${beside}, or name its target with a line such as: use "contract.pir"`;
    throw errorAt(undefined, `${path} has no program to speak of.`, help);
  }
}

function library({ target, span }: ImportDeclaration): readonly Module[] {
  const load = LIBRARIES.get(target);
  if (load) return load();
  const names = [...LIBRARIES.keys()];
  const choices = `The libraries are ${listNames(names)}. A file's path takes quotes: import "${target}.pir"`;
  throw errorAt(span, `Unknown library \`${target}\`.`, didYouMean(target, names) ?? choices);
}
