import { statementEnd } from "../../languages/python/syntax";
import type { Format } from "../format";
import { easybuildEditing } from "./editing";
import { readEasyconfig } from "./read";

export const format: Format = {
  grammars: [],
  read: readEasyconfig,
  commentMarker: "#",
  statementEnd,
  editing: () => easybuildEditing,
};
