import { statementEnd } from "../../languages/shell/parser";
import type { Format } from "../format";
import { readEbuild } from "./read";

export const ebuild: Format = {
  name: "ebuild",
  fileNames: ["*.ebuild"],
  grammars: [],
  read: readEbuild,
  commentMarker: "#",
  statementEnd,
};
