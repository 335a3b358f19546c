import { languages, type TextDocument } from "vscode";

// VS Code has no language id of its own for most of these, so they are selected by name.
const buildFiles = [
  "CMakeLists.txt",
  "*.cmake",
  "CMakePresets.json",
  "CMakeUserPresets.json",
  "*.spec",
  "package.py",
  "*.scm",
];
/** Names so common outside ROCm that opening one is no reason to start a server. */
const condaFiles = ["meta.yaml", "recipe.yaml", "build.sh", "conda_build_config.yaml", "variants.yaml"];
const otherRecipes = ["PKGBUILD", "*.ebuild", "*.eb", "*.nix", ...condaFiles];
const rocmWords = /roc[mr]|amdgpu|gfx\d|\bhsa\b|\b(hip|roc)(cc|blas|fft|prim|rand|solver|sparse)?\b/i;

const select = (names: string[]) => names.map((name) => ({ scheme: "file", pattern: `**/${name}` }));

export const documentSelector = select([...buildFiles, ...otherRecipes]);

export function needsServer(document: TextDocument): boolean {
  if (languages.match(select(buildFiles), document)) return true;
  return languages.match(select(otherRecipes), document) > 0 && rocmWords.test(document.getText());
}
