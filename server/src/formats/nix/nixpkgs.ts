import { componentsOfPackage, followsRocmVersion } from "../../catalog/components";
import { chosenTargets } from "../../languages/functional/lists";
import { Procedure, text, unknown, type Value } from "../../languages/functional/values";
import { Attributes, attributesOf, setOf, updated } from "../../languages/nix/attributes";
import type { Nix, Outside } from "../../languages/nix/interpreter";
import { Lambda } from "../../languages/nix/lambda";
import { curried, standardLibrary } from "../../languages/nix/library";
import type { Span } from "../../values/span";
import { symbol } from "../../values/text";
import { Derivation, type Recipe } from "./derivation";

const inLibrary = /(?:^|\.)(?:builtins|lib(?:\.(?:strings|lists|versions|attrsets|trivial|meta))?)\.([\w']+)$/;
const globals = new Set(["map", "toString", "removeAttrs"]);
const builder = /^(mkDerivation|mkShell(NoCC)?|build[A-Z]\w*(Package|Application|Module)|symlinkJoin|buildEnv)$/;
const plainStdenv = /^(stdenv(NoCC)?|(gcc|clang)\d*Stdenv)$/;

/** What the evaluation of a file tells its reader. */
export interface Events {
  made(derivation: Derivation): void;
  /** The arguments of `override` or `callPackage`, which go to a package that we cannot see. */
  passed(args: Attributes): void;
}

/** Nixpkgs, as far as a file can see it through its arguments. */
export class Nixpkgs implements Outside {
  private readonly library: Map<string, Value>;

  constructor(
    private readonly nix: Nix,
    private readonly events: Events,
  ) {
    this.library = standardLibrary(nix);
  }

  valueOf(path: string): Value | undefined {
    const known = this.library.get(globals.has(path) ? path : (inLibrary.exec(path)?.[1] ?? ""));
    if (known) return known;
    const [name = "", owner = ""] = path.split(".").reverse();
    if (/^(gpu|localGpu|amdgpu|rocmGpu)Targets$/.test(name)) return chosenTargets;
    if (name === "version" && componentsOfPackage("nix", owner).length > 0 && followsRocmVersion("nix", owner)) {
      return text(symbol({ is: "version", of: "rocm" }));
    }
    if (builder.test(name)) {
      const base = name === "mkDerivation" && !plainStdenv.test(owner) ? `the environment ${owner}`.trim() : undefined;
      return curried(1, ([given = unknown()], site) => this.derive(this.recipeOf(given, site), site, base));
    }
    if (/^runCommand(Local|CC)?$/.test(name)) {
      return curried(3, ([title = unknown(), given = unknown(), script = unknown()], site) => {
        const own = setOf(Object.entries({ name: title, buildCommand: script }));
        return this.derive(() => updated(given, own), site);
      });
    }
    if (/^fetch(From\w+|git|url|zip)$/.test(name))
      return curried(1, ([given]) => new Attributes(attributesOf(given).entries, true));
    return name === "callPackage" ? curried(2, (args, site) => this.callPackage(args, site)) : undefined;
  }

  attributeOf(owner: Value, name: string, span: Span): Value | undefined {
    if (owner instanceof Derivation && ["out", "dev", "lib", "bin", "finalPackage"].includes(name)) return owner;
    if (!(owner instanceof Derivation) && owner.kind !== "unknown") return undefined;
    if (name === "overrideAttrs" || name === "overridePythonAttrs") {
      return curried(1, ([change = unknown()], site) => this.overrideAttributes(owner, change, site));
    }
    if (name === "override") {
      return curried(1, ([args]) => {
        this.events.passed(attributesOf(args instanceof Lambda ? args.callBlind() : args));
        return owner;
      });
    }
    const passthru = owner instanceof Derivation ? owner.get("passthru") : undefined;
    return passthru && this.nix.has(passthru, name) === true ? this.nix.select(passthru, name, span) : undefined;
  }

  private recipeOf(given: Value, site: Span): Recipe {
    return (final) => (given instanceof Procedure ? this.nix.call(given, [final], site) : given);
  }

  private derive(recipe: Recipe, site: Span, base?: string): Derivation {
    const derivation = new Derivation(recipe, site, base);
    this.events.made(derivation);
    return derivation;
  }

  /** `change` is a set, a function of the old attributes, or one of the final and the old. */
  private overrideAttributes(owner: Value, change: Value, site: Span): Derivation {
    const { nix } = this;
    const recipe: Recipe = (final) => {
      const old = owner instanceof Derivation ? owner.recipe(final) : new Attributes(new Map(), true);
      if (!(change instanceof Procedure)) return updated(old, change);
      const changed = change instanceof Lambda && change.returnsFunction ? nix.call(change, [final], site) : change;
      return updated(old, nix.call(changed, [old], site));
    };
    if (owner instanceof Derivation) owner.isOverridden = true;
    const name = owner.kind === "unknown" ? (owner.name?.replace(/.*\./, "") ?? "") : "";
    return this.derive(
      recipe,
      site,
      owner instanceof Derivation ? owner.base : `the overridden package ${name}`.trim(),
    );
  }

  private callPackage([recipe, args]: Value[], site: Span): Value {
    if (recipe instanceof Lambda) return recipe.callBlind(args);
    this.events.passed(attributesOf(args));
    return unknown(site);
  }
}
