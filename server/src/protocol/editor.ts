/** Sent as `editor` in the initialization options, by the client that has the command rocm.selectInstall. */
export interface EditorTraits {
  /** The ids of the languages for which an installed extension has a grammar. */
  colouredLanguages: string[];
}
