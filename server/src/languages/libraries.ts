import { createRequire } from "node:module";
import { join } from "node:path";

/** Set by the build: the directory that holds the bundles. */
declare const BUNDLE_DIRECTORY: string;

interface Libraries {
  "jsonc-parser": typeof import("jsonc-parser");
  re2js: typeof import("re2js");
  "web-tree-sitter": typeof import("web-tree-sitter");
}

export function libraryPath(name: string): string {
  return join(BUNDLE_DIRECTORY, "libraries", name);
}

/** A new copy of a library that is bundled apart, because most runs need not pay for loading it. */
export function loadLibrary<Name extends keyof Libraries>(name: Name): Libraries[Name] {
  const load = createRequire(libraryPath(name));
  const path = load.resolve(`./${name}.js`);
  Reflect.deleteProperty(load.cache, path);
  return load(path);
}
