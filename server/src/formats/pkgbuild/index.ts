import { statementEnd } from "../../languages/shell/parser";
import type { Format } from "../format";
import { pkgbuildEditing } from "./editing";
import { readPkgbuild } from "./read";

export const pkgbuild: Format = {
  name: "PKGBUILD",
  fileNames: ["PKGBUILD"],
  grammars: [],
  read: readPkgbuild,
  commentMarker: "#",
  statementEnd,
  editing: () => pkgbuildEditing,
};
