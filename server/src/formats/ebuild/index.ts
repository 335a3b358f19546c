import { statementEnd } from "../../languages/shell/parser";
import type { Format } from "../format";
import { ebuildEditing } from "./editing";
import { readEbuild } from "./read";

export const format: Format = {
  grammars: [],
  read: readEbuild,
  commentMarker: "#",
  statementEnd,
  editing: () => ebuildEditing,
};
