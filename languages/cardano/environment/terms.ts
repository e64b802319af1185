import type { Definition, Term } from "../../../src/core/term.ts";
import { dataType, INTEGER, UNTYPED } from "../../../src/core/type.ts";
import { apply, branch, construct, literal, variable } from "../../pir/elaborate/build.ts";
import { lazy } from "../../pir/elaborate/lazy.ts";
import { call, lambdaOver } from "../../pir/views/data-terms.ts";
import { DATA_TYPE, listTerm } from "../../plutus/datatypes.ts";
import { lowerUplc } from "../../plutus/evaluation/lower.ts";
import type { Code } from "../../plutus/files/code.ts";
import { PLUTUS_VERSIONS, semanticsOf } from "../../plutus/versions.ts";
import { ledgerDatatype, ledgerDefinition } from "../library/modules.ts";
import type { Claim, Deployment, Setting } from "../setting.ts";
import { SHARED_INFO, SUCCEEDS } from "./primitives.ts";
import { hashTerm, parametersTerm } from "./script-hash.ts";

const lowered = new WeakMap<Code, Map<string, Definition>>();

/** The core terms, over a property's inputs, for its script's run and for the rules of the transaction around it. */
export class RunTerms {
  readonly deployments: readonly Deployment[];
  private readonly claim: Claim;
  private readonly setting: Setting;

  constructor(claim: Claim, setting: Setting) {
    this.claim = claim;
    this.setting = setting;
    this.deployments = [setting.subject, ...setting.companions];
  }

  readonly call: () => Term = lazy(() => this.accepts(this.setting.subject, this.purpose, this.redeemer));
  /** That the script does run for this purpose. */
  readonly runs: () => Term = lazy(() => rule("runsAs", this.known(this.setting.subject), this.tx, this.purpose));
  readonly wellFormed: () => Term = lazy(() =>
    rule("wellFormed", versionOf(this.setting.subject), this.protocol, this.tx),
  );
  readonly coherent: () => Term = lazy(() =>
    rule("coherent", this.protocol, this.scripts(), this.tx, this.purpose, this.redeemer),
  );
  readonly runsAlone: () => Term = lazy(() => rule("runsAlone", this.scripts(), this.tx, this.purpose));
  readonly hasOneRedeemer: () => Term = lazy(() => rule("hasOneRedeemer", this.tx));
  readonly hashesAreReal: () => Term = lazy(() => rule("hashesAreReal", this.tx));
  readonly keysAreNotScripts: () => Term = lazy(() => rule("keysAreNotScripts", this.tx));
  readonly balanced: () => Term = lazy(() => rule("balanced", versionOf(this.setting.subject), this.protocol, this.tx));
  readonly settled: () => Term = lazy(() => rule("settled", this.tx));
  readonly spareAda: () => Term = lazy(() => rule("spareAda", this.tx));
  readonly withinSupply: () => Term = lazy(() => rule("withinSupply", this.tx));
  readonly mainnetTimes: () => Term = lazy(() => rule("mainnetTimes", this.tx));
  readonly mainnetDeposits: () => Term = lazy(() => rule("mainnetDeposits", this.tx));
  readonly confirmable: () => Term = lazy(() => rule("confirmable", this.tx));
  readonly presentable: () => Term = lazy(() => rule("presentable", this.tx));

  /** A transaction is accepted only if every run is. Where this run fails, the others do not matter. */
  readonly othersAccept: () => Term = lazy(() => {
    const others = rule("othersAccept", this.scripts(), this.tx, this.purpose);
    const accepted = this.claim.kind !== "sufficiency" && this.claim.expected?.text === "True";
    return accepted ? others : branch(this.call(), others, literal(true));
  });

  /** For each deployment: its parameters as a `List Data`, and the arguments of the run that the inputs name. */
  readonly parts: () => readonly { readonly parameters: Term; readonly arguments: Term }[] = lazy(() =>
    this.deployments.map((deployment) => ({
      parameters: parametersTerm(deployment),
      arguments: this.argumentsOf(deployment, this.purpose, this.redeemer),
    })),
  );

  private get tx(): Term {
    return variable(this.setting.tx);
  }

  private get purpose(): Term {
    return variable(this.setting.run);
  }

  private get redeemer(): Term {
    return variable(this.setting.redeemer);
  }

  private get protocol(): Term {
    return literal(BigInt(this.setting.protocol));
  }

  /** The known scripts, as Runs.pir takes them. */
  scripts(): Term {
    return listTerm(
      dataType(ledgerDatatype("Known")),
      this.deployments.map((deployment) => this.known(deployment)),
    );
  }

  private known(deployment: Deployment): Term {
    const accepts = lambdaOver([this.setting.run.type, DATA_TYPE], (purpose, redeemer) =>
      this.accepts(deployment, purpose, redeemer),
    );
    return construct(
      ledgerDatatype("Known").constructors[0],
      [],
      [versionOf(deployment), hashTerm(deployment), accepts],
    );
  }

  private argumentsOf(deployment: Deployment, purpose: Term, redeemer: Term): Term {
    const version = versionOf(deployment);
    const encode = lambdaOver([INTEGER, this.setting.tx.type], (language, tx) =>
      rule("txInfo", language, this.protocol, tx),
    );
    const info = builtin(SHARED_INFO.name, encode, version, this.tx);
    return rule("scriptArguments", version, info, this.tx, purpose, redeemer);
  }

  private accepts(deployment: Deployment, purpose: Term, redeemer: Term): Term {
    const script = deployment.parameters.reduce<Term>(
      (fn, { term }) => ({ kind: "apply", fn, argument: term, lazy: false }),
      {
        kind: "global",
        definition: this.definitionOf(deployment),
      },
    );
    const needsUnit = literal(deployment.version === "V3");
    return builtin(
      SUCCEEDS.name,
      needsUnit,
      { kind: "delay", body: script },
      this.argumentsOf(deployment, purpose, redeemer),
    );
  }

  private definitionOf(deployment: Deployment): Definition {
    const { script, version } = deployment;
    const code = script.code();
    const name = deployment === this.setting.subject ? "the script" : script.title;
    const key = `${version} ${this.setting.protocol} ${name}`;
    const definitions = lowered.get(code) ?? new Map<string, Definition>();
    lowered.set(code, definitions);
    if (!definitions.has(key)) {
      const body = lowerUplc(code.program.term, semanticsOf(version, this.setting.protocol), name);
      definitions.set(key, { name, type: UNTYPED, body });
    }
    return definitions.get(key) as Definition;
  }
}

function versionOf({ version }: Deployment): Term {
  return literal(BigInt(PLUTUS_VERSIONS.indexOf(version) + 1));
}

function rule(name: string, ...operands: Term[]): Term {
  return call(ledgerDefinition(name), [], ...operands);
}

function builtin(name: string, ...operands: Term[]): Term {
  return operands.reduce((fn, operand) => apply(fn, operand), { kind: "builtin", name });
}
