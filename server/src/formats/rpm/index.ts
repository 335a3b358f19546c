import { mayConcernRocm } from "../../workspace/relevance";
import type { Format } from "../format";
import { rpmEditing } from "./editing";
import { Spec } from "./spec";
import { statementEnd } from "./syntax/blocks";

// PyInstaller's scripts and others have the same ending.
const looksLikeSpec = /^[ \t]*(%[{a-z]|(name|version|(build)?requires)[ \t]*:)/im;

export const format: Format = {
  grammars: [],
  concernsRocm: ({ text }) => looksLikeSpec.test(text) && mayConcernRocm(text.split(/^%changelog/m, 1).join()),
  read: (file, reading) => new Spec(file, reading).read(),
  commentMarker: "#",
  statementEnd: ({ text }, offset) => statementEnd(text, offset),
  editing: () => rpmEditing,
};
