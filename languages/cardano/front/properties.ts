import { errorAt } from "../../../src/core/failure.ts";
import type { Clause, Property } from "../../../src/core/property.ts";
import type { Binder } from "../../../src/core/term.ts";
import { BOOL } from "../../../src/core/type.ts";
import { topScope, withBinders } from "../../pir/elaborate/scope.ts";
import { Module } from "../../pir/module.ts";
import { type Claim, elaborateClause, elaborateClauses } from "../../pir/properties/property.ts";
import { parseExpression, SETTING_WORDS } from "../../pir/syntax/parser.ts";
import type { PropertyDeclaration } from "../../pir/syntax/tree.ts";
import { scriptProperty } from "../running.ts";
import { Deployments } from "./deployments.ts";
import { Lets } from "./lets.ts";
import { placesIn } from "./places.ts";
import { type Run, subjectRun } from "./run.ts";
import { defineRun, redeemerCases, runLayouts } from "./run-scope.ts";
import type { ScriptFile } from "./script-file.ts";
import { statedIn } from "./stated.ts";

interface ClauseScope {
  readonly module: Module;
  readonly lets: Lets;
}

/** Elaborates the properties on one file's scripts, in the scope of one property file. */
export class ScriptProperties {
  private readonly file: ScriptFile;
  private readonly outer: Module;
  /** By each property's `result`, which a copy of the property keeps. */
  private readonly scopes = new WeakMap<Binder, ClauseScope>();

  constructor(file: ScriptFile, outer: Module) {
    this.file = file;
    this.outer = outer;
  }

  declared({ entry, parameters }: PropertyDeclaration, claim: Claim): Property {
    const extra = parameters[0] ?? entry.typeArguments[0]?.span;
    if (extra) {
      const help =
        "`tx`, `datum`, `redeemer` and its parameters are in scope. Each clause starts on a line of its own.";
      throw errorAt(extra, "A compiled script's title takes nothing after it.", help);
    }
    return this.on(subjectRun(this.file, { text: entry.name.text, at: entry.name }, statedIn(claim.clauses)), claim);
  }

  on(run: Run, claim: Claim): Property {
    const { file } = this;
    const lets = new Lets();
    const deployments = new Deployments(file, this.outer, lets, run, claim.clauses);
    const [subject, ...companions] = deployments.all();
    const module = new Module(this.outer.path, [deployments.module]);
    const binders = defineRun(module, lets, file.types, run);
    const { title } = run.script;
    const signature = {
      entry: { source: { path: file.path, text: title }, start: 0, end: title.length, text: title },
      inputs: [...deployments.inputs(), binders.tx, binders.run, binders.redeemer],
      visible: [],
      resultType: BOOL,
      assumptions: deployments.assumptions(),
    };
    const clauses = claim.clauses.filter(({ word }) => !SETTING_WORDS.includes(word.text));
    const open = elaborateClauses(module, signature, { ...claim, clauses });
    this.scopes.set(open.result, { module, lets });
    return scriptProperty(
      {
        ...open,
        expected: open.expected && { ...open.expected, term: lets.close(open.expected.term) },
        premises: open.premises.map((clause) => closed(clause, lets)),
        conclusions: open.conclusions.map((clause) => closed(clause, lets)),
      },
      {
        protocol: file.protocol,
        purpose: run.purpose,
        subject,
        companions,
        ...binders,
        redeemerCases: redeemerCases(file.types, run.script),
        places: () => [
          ...Object.entries(runLayouts(file.types, run.script)).flatMap(([name, layout]) => placesIn(name, layout)),
          ...subject.parameters.flatMap(({ name, schema }) => placesIn(name, file.types.layoutOf(schema))),
        ],
      },
    );
  }

  /** A further clause of a property that was made here. */
  clause({ inputs, result }: Property, text: string): Clause {
    const { module, lets } = this.scopes.get(result) as ClauseScope;
    const scope = withBinders(topScope(module), [result]);
    return closed(elaborateClause(scope, parseExpression({ path: "clause", text }), inputs), lets);
  }
}

function closed({ term, span, parts }: Clause, lets: Lets): Clause {
  return { term: lets.close(term), span, parts: parts.map((part) => ({ ...part, term: lets.close(part.term) })) };
}
