import { statementEnd } from "../../languages/shell/parser";
import type { Format } from "../format";
import { pkgbuildEditing } from "./editing";
import { readPkgbuild } from "./read";

export const format: Format = {
  grammars: [],
  read: readPkgbuild,
  commentMarker: "#",
  statementEnd,
  editing: () => pkgbuildEditing,
};
