import type { Format } from "../format";
import { Spec } from "./spec";
import { statementEnd } from "./syntax/blocks";

export const rpm: Format = {
  name: "RPM spec",
  fileNames: ["*.spec"],
  grammars: [],
  // PyInstaller's scripts and others have the same ending.
  concernsRocm: ({ text }) => /^[ \t]*(%[{a-z]|(name|version|(build)?requires)[ \t]*:)/im.test(text),
  read: (file, reading) => new Spec(file, reading).read(),
  commentMarker: "#",
  statementEnd: ({ text }, offset) => statementEnd(text, offset),
};
