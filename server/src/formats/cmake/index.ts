import { basename, dirname, join } from "node:path";
import type { Format } from "../format";
import { cmakeEditing } from "./editing";
import { presetFiles } from "./presets";
import { readProject } from "./project";
import { scriptOf } from "./syntax/script";

export const format: Format = {
  grammars: [],
  commentMarker: "#",
  read: readProject,

  rootsOf(path, files) {
    const roots: string[] = [];
    for (let directory = dirname(path); ; directory = dirname(directory)) {
      const list = join(directory, "CMakeLists.txt");
      if (list !== path && files.exists(list)) roots.unshift(list);
      if (files.exists(join(directory, ".git")) || dirname(directory) === directory) return roots;
    }
  },

  statementEnd(file, offset) {
    if (presetFiles.includes(basename(file.path))) return offset;
    return scriptOf(file).commands.find(({ span }) => span.start === offset)?.span.end ?? offset;
  },
  editing: cmakeEditing,
};
