import { componentsOfPackage } from "../../catalog/components";
import { nextAfter } from "../../catalog/version";
import { recordInput } from "../../languages/functional/inputs";
import { stringOf, textOf, valueBehind, type Unknown, type Value } from "../../languages/functional/values";
import { nothing } from "../../languages/nix/attributes";
import type { Nix } from "../../languages/nix/interpreter";
import { flattened } from "../../languages/nix/library";
import { itemsOf } from "../../languages/functional/lists";
import { within, type Place, type Recorder } from "../../model/recorder";
import { and, implies } from "../../values/guard";
import type { Text } from "../../values/text";
import { Derivation } from "./derivation";

const inputLists =
  /^((native|propagated|propagatedNative)?(Build|Check|InstallCheck)Inputs|(build|check)Inputs|deps[A-Z]\w+|dependencies|build-system|packages|paths)$/;
const propagating = ["propagatedBuildInputs", "propagatedNativeBuildInputs", "paths"];

export function isInputList(name: string): boolean {
  return inputLists.test(name);
}

/** Records the packages that a derivation depends on. */
export class Inputs {
  private readonly followed = new Set<Derivation>();

  constructor(
    private readonly nix: Nix,
    private readonly recorder: Recorder,
  ) {}

  addList(inputs: Value, place: Place, implicit = false): void {
    const items = itemsOf(inputs);
    for (const { guard, value, many } of flattened(this.nix, { kind: "list", items })) {
      if (many) this.recorder.unread("an input that could not be evaluated", within(place, guard));
      else this.add(value, within(place, guard), implicit);
    }
  }

  /** A package whose path stands in a string is a dependency too. */
  addMentioned(text: Text, place: Place): void {
    for (const piece of text) {
      if (piece.kind === "choice") {
        for (const { guard, value } of piece.options) this.addMentioned(value, within(place, guard));
      }
      const value = valueBehind(piece);
      const isComponent =
        value?.kind === "unknown" && componentsOfPackage("nix", packageIn(value.name) ?? "").length > 0;
      if (value && (isComponent || value instanceof Derivation)) this.add(value, place, true);
    }
  }

  private add(value: Value, place: Place, implicit: boolean): void {
    if (value === nothing || value.kind === "text") return;
    if (value instanceof Derivation) return this.addOwn(value, place, implicit);
    const path = value.kind === "unknown" ? value.name : undefined;
    const span = (value.kind === "unknown" && value.span) || place.span;
    const [set, major, minor] = /rocmPackages_(\d+)(?:_(\d+))?\b/.exec(path ?? "") ?? [];
    const from = minor ? `${major}.${minor}` : major;
    const version = from ? { text: `from ${set}`, span, ranges: [{ from, below: nextAfter(from) }] } : undefined;
    const name = packageIn(path);
    // Nixpkgs has a clang and an llvm of its own.
    if (/^(clang|llvm)$/.test(name ?? "") && !/rocm/i.test(path ?? "")) return;
    const optional = value.kind === "unknown" && value.optional && !this.isAsserted(value, place);
    recordInput(this.recorder, { name, version, implicit, optional }, { ...place, span });
  }

  /** An argument that defaults to null is required after all where an assertion demands it. */
  private isAsserted(argument: Unknown, { guard = true }: Place): boolean {
    const asserted = this.nix.assertedAt(this.recorder.unit.span);
    return implies(and(asserted, guard), this.nix.holds(argument)) === true;
  }

  private addOwn(input: Derivation, place: Place, implicit: boolean): void {
    const name = stringOf(input.get("pname") ?? input.get("name"));
    const ownVersion = implicit ? undefined : textOf(input.get("version"));
    recordInput(this.recorder, { name: input.base && !name ? undefined : (name ?? ""), ownVersion, implicit }, place);
    if (this.followed.has(input)) return;
    this.followed.add(input);
    for (const field of propagating) {
      const entry = input.entries.get(field);
      // A joined directory is the author's way to declare all that it holds.
      if (entry)
        this.nix.budget.nested(() => this.addList(entry.value(), within(place, entry.present), field !== "paths"));
    }
    this.followed.delete(input);
  }
}

/** The package that an attribute path such as `pkgs.rocmPackages.clr.dev` names. */
function packageIn(path: string | undefined): string | undefined {
  const name = path?.replace(/\.(out|dev|lib|bin)$/, "").replace(/.*\./, "");
  return name?.startsWith("(") ? undefined : name;
}
