/** Names in scope. It keeps the shadowed ones too, since the readable syntax may mean one of those. */
export class Scope<Meaning> {
  private readonly meanings = new Map<string, Meaning[]>();
  private readonly bound: string[] = [];

  bind(name: string, meaning: Meaning): void {
    this.meanings.set(name, [meaning, ...this.lookup(name)]);
    this.bound.push(name);
  }

  /** Innermost first. */
  lookup(name: string): readonly Meaning[] {
    return this.meanings.get(name) ?? [];
  }

  /** Forgets what `body` binds once it returns. */
  nested<T>(body: () => T): T {
    const size = this.bound.length;
    const result = body();
    for (const name of this.bound.splice(size)) this.meanings.set(name, this.lookup(name).slice(1));
    return result;
  }
}

/** Gives each binding a name that a property can spell, and that no other has. */
export class Namer {
  private readonly taken = new Set<string>();
  private readonly numberSuffix: RegExp;

  /** `numberSuffix` matches the number that the compiler added to tell namesakes apart. */
  constructor(numberSuffix: RegExp) {
    this.numberSuffix = numberSuffix;
  }

  /** Without its number, module or punctuation. */
  plain(written: string): string {
    const name = written.replace(this.numberSuffix, "").replace(/^`(\w+\.)*|`$/g, "");
    return name.replace(/[^\w']+/g, "_").replace(/^[^A-Za-z]+/, "") || "unnamed";
  }

  /** The first of several namesakes is `go`, the second `go_2`. */
  unique(written: string): string {
    const plain = this.plain(written);
    let name = plain;
    for (let count = 2; this.taken.has(name); count++) name = `${plain}_${count}`;
    this.taken.add(name);
    return name;
  }
}
