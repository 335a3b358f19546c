import type { Version } from "../catalog/version";
import type { Flag, Unit } from "../model/model";
import type { Install } from "../protocol";
import type { Guard } from "../values/guard";
import type { Span } from "../values/span";
import type { Scenario } from "./support/scenarios";

export const severities = ["error", "warning", "information", "hint"] as const;
export type Severity = (typeof severities)[number];

export interface Related {
  span: Span;
  message: string;
}

/** What would mend a finding. Each format renders the intents in its own syntax. */
export type Remedy =
  /**
   * Replaces all of `span` or, given `old`, the one place in it that spells that word. `certain` where nothing else
   * can have been meant, so that it may be applied unseen.
   */
  | { intent: "replace"; span: Span; old?: string; text: string; certain?: boolean; title?: string }
  /** Replaces an item of a list of options with text that holds a blank, and must stay one item. */
  | { intent: "replace-option"; span: Span; text: string }
  | { intent: "depend"; component: string; neededAt: Span }
  | { intent: "link"; artifact: Span; name: string; item: string }
  /** Keep the semicolons of the list at `span` from splitting it. */
  | { intent: "protect-list"; span: Span }
  | { intent: "move-above"; statement: Span; above: Span }
  /** `cause` is the compile flag that calls for the options, in the builds `neededWhere`. */
  | { intent: "link-options"; artifact: Span; options: string[]; cause: Flag; neededWhere: Guard }
  /** Join the targets that the statement at `span` passes on. */
  | { intent: "join-targets"; span: Span; separator: string }
  | { intent: "forward-targets"; dependency: Span; name: string }
  /** Add a version to the list that `pin` loops over, after the one written at `after`. */
  | { intent: "add-version"; pin: Span; after: Span; version: Version }
  | { intent: "allow-target"; target: string }
  | { intent: "select-install" };

/** What a rule reports. `span` is where the author must edit; `related` shows the way from there to the use. */
export interface Problem {
  severity: Severity;
  span: Span;
  message: string;
  related?: Related[];
  remedies?: Remedy[];
  /**
   * Where facts or values from different places come together to make the mistake. If this is approximate they may
   * never really meet, and the finding is at most information.
   */
  meetsWhere?: Guard;
}

export interface Finding extends Problem {
  code: string;
}

/** What the user chose to check against. */
export interface Selection {
  rocm?: Version;
  /** Whether `rocm` also overrides the version that a recipe declares. */
  upgrade?: boolean;
  install?: Install;
}

export interface RuleContext extends Selection {
  /** The ways in which the unit gets built, each with the ROCm that applies to it. */
  scenarios: Scenario[];
  extraTargets: string[];
}

export interface Rule {
  code: string;
  /** Its entry in the rule reference, in Markdown. The first sentence is its summary. */
  description: string;
  /** Shown in the reference and run by the tests: `failing` gets this finding, `corrected` gets none. */
  example: { file: string; rocm?: Version; failing: string; corrected: string };
  check(unit: Unit, context: RuleContext): Iterable<Problem>;
}
