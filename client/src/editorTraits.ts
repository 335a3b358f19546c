import { extensions } from "vscode";
import type { EditorTraits } from "../../server/src/protocol";

/** Tells the server which languages need none of its colours. */
export function editorTraits(): { editor: EditorTraits } {
  const grammars: { language?: string }[] = extensions.all.flatMap(
    ({ packageJSON }) => packageJSON.contributes?.grammars ?? [],
  );
  return { editor: { colouredLanguages: grammars.flatMap(({ language }) => language ?? []) } };
}
