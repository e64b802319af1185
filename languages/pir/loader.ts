import { existsSync, realpathSync } from "node:fs";
import { clash, errorAt } from "../../src/core/failure.ts";
import { readSource } from "../../src/core/read-source.ts";
import type { Source, Span } from "../../src/core/source.ts";
import { didYouMean, listNames } from "../../src/core/suggest.ts";
import { isPropertyFile, noProgram, pathFrom, programBeside } from "../../src/core/target.ts";
import type { Datatype } from "../../src/core/type.ts";
import { cardanoLibrary } from "../cardano/library/conversions.ts";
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
  /** The files that it imports, and its target. */
  readonly imports: readonly LoadedFile[];
  /** The program that a property file is about. */
  readonly target?: LoadedFile;
}

/** A program in another language, as the property files on it see it. */
export interface Host {
  /** In scope in every file, in place of the Prelude alone. A later one shadows an earlier one. */
  readonly libraries: readonly Module[];
  /** The libraries that these include, so that importing one adds nothing. */
  readonly includes: readonly string[];
  /** Sees the datatypes that a file declares, before any of its terms is elaborated. */
  readonly onDatatypes?: (datatypes: readonly Datatype[]) => void;
}

/** Loads files with all that they import, each only once. */
export class Loader {
  private readonly loaded = new Map<string, LoadedFile>();
  /** The chain of imports being followed: each file's real path, and its path as written. */
  private readonly open = new Map<string, string>();
  private readonly host?: Host;

  /** With a host, that is the target of every property file. */
  constructor(host?: Host) {
    this.host = host;
  }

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
    const { host } = this;
    const wanted = named("library").filter((it) => !host?.includes.includes(it.target));
    const libraries = [...(host?.libraries ?? [prelude()]), ...wanted.flatMap(library)];
    const module = new Module(
      source.path,
      imports.map((file) => file.module),
      libraries,
    );
    elaborateModule(module, declarations, () => host?.onDatatypes?.(newDatatypes(module, declarations)));
    return { module, declarations, imports, target };
  }

  private follow({ target, span }: ImportDeclaration): LoadedFile {
    return this.load(pathFrom(span.source.path, target), span);
  }

  private targetOf(
    { path }: Source,
    [use, again]: readonly ImportDeclaration[],
    isRoot: boolean,
  ): LoadedFile | undefined {
    if (again) throw clash(use.span, again.span, "A file has only one target.", "Use `import` for the other file.");
    if (this.host) return use && isPropertyFile(use.target) ? this.follow(use) : undefined;
    if (use) return this.follow(use);
    if (!isPropertyFile(path)) return undefined;
    const beside = programBeside(path);
    if (beside && (isRoot || beside.endsWith(".pir"))) return this.load(beside);
    if (isRoot) throw noProgram(path);
    return undefined;
  }
}

/** A declaration that repeats a library's type makes no new one. */
function newDatatypes(module: Module, declarations: readonly Declaration[]): Datatype[] {
  return declarations.flatMap((declaration) => {
    if (declaration.kind !== "data") return [];
    const datatype = module.ownDatatype(declaration.name.text);
    return datatype?.span === declaration.name ? [datatype] : [];
  });
}

function library({ target, span }: ImportDeclaration): readonly Module[] {
  const load = LIBRARIES.get(target);
  if (load) return load();
  const names = [...LIBRARIES.keys()];
  const choices = `The libraries are ${listNames(names)}. A file's path takes quotes: import "${target}.pir"`;
  throw errorAt(span, `Unknown library \`${target}\`.`, didYouMean(target, names) ?? choices);
}

/** A property file with what it imports or, for the host's own file, nothing but the host's scope. */
export function loadOn(host: Host, path: string): LoadedFile {
  if (isPropertyFile(path)) return new Loader(host).load(path);
  return { module: new Module(path, [], host.libraries), declarations: [], imports: [] };
}
