import type { Format } from "../format";
import { rpmEditing } from "./editing";
import { specConcernsRocm } from "./relevance";
import { Spec } from "./spec";
import { statementEnd } from "./syntax/blocks";

export const format: Format = {
  grammars: [],
  concernsRocm: ({ text }) => specConcernsRocm(text),
  read: (file, reading) => new Spec(file, reading).read(),
  commentMarker: "#",
  statementEnd: ({ text }, offset) => statementEnd(text, offset),
  editing: () => rpmEditing,
};
