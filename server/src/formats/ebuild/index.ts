import { statementEnd } from "../../languages/shell/parser";
import type { Format } from "../format";
import { ebuildEditing } from "./editing";
import { readEbuild } from "./read";

export const ebuild: Format = {
  name: "ebuild",
  fileNames: ["*.ebuild"],
  grammars: [],
  read: readEbuild,
  commentMarker: "#",
  statementEnd,
  editing: () => ebuildEditing,
};
