import type { Value } from "../../languages/functional/values";
import { Attributes } from "../../languages/nix/attributes";
import type { Span } from "../../values/span";

/** Gives a derivation's attributes, from the final ones that it ends up with. */
export type Recipe = (final: Attributes) => Value;

/** The result of `mkDerivation` or one of its kin. */
export class Derivation extends Attributes {
  /** Whether another derivation is made from it with `overrideAttrs`. */
  isOverridden = false;
  /** Whether we have seen all of its attributes. */
  readonly isComplete: boolean;

  constructor(
    readonly recipe: Recipe,
    readonly span: Span,
    /** What it is built on that we cannot read and that may bring dependencies. */
    readonly base?: string,
  ) {
    super(new Map(), true);
    this.isComplete = !this.become(recipe(this)).isOpen;
    // The builder adds attributes of its own.
    this.isOpen = true;
  }
}
