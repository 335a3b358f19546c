import { dirname, join, sep } from "node:path";
import { readImported } from "../../languages/importedFiles";
import { moduleOf } from "../../languages/python/imports";
import { unknownValue, type HostObject, type Value } from "../../languages/python/values";
import type { Files, SourceFile } from "../../languages/source";
import { apiMember } from "./api";
import type { Recipe } from "./recipe";

/** Spack itself and its build systems, of which we know what matters without reading them. */
const ownModule = /^(spack(?!\.pkg\b)|llnl)(\.|$)|^spack_repo\.builtin\.build_systems\b/;

export function importModule(recipe: Recipe, files: Files, name: string, from: SourceFile): Value | undefined {
  const isRelativeBuildSystem = /^\.+build_systems\b/.test(name) && from.path.includes(join("spack_repo", "builtin"));
  if (ownModule.test(name) || isRelativeBuildSystem) return spackModule(recipe, files, name, from);
  for (const path of pathsOf(name, from.path)) {
    const file = path === from.path ? undefined : readImported(files, path);
    if (file) return moduleOf(recipe.python.run(file));
  }
  return undefined;
}

function spackModule(recipe: Recipe, files: Files, path: string, from: SourceFile): HostObject {
  return {
    kind: "host",
    attribute(name, span) {
      const isPackage = /(^spack|build_systems)$/.test(path) && /^[a-z_]+$/.test(name);
      if (isPackage)
        return name === "pkg"
          ? packageModules(recipe, files, "spack.pkg", from)
          : spackModule(recipe, files, `${path}.${name}`, from);
      return apiMember(recipe, name, span) ?? unknownValue(name);
    },
  };
}

/** `spack.pkg.builtin.name`, reached by attributes. */
function packageModules(recipe: Recipe, files: Files, path: string, from: SourceFile): Value {
  if (path.split(".").length > 3) return importModule(recipe, files, path, from) ?? unknownValue(path);
  return { kind: "host", attribute: (name) => packageModules(recipe, files, `${path}.${name}`, from) };
}

/** Where a module of a package repository may be, seen from one of its files. */
function pathsOf(name: string, from: string): string[] {
  const [, dots = "", rest = ""] = /^(\.*)(.*)$/s.exec(name) ?? [];
  const parts = rest.split(".");
  if (dots) return rest ? [`${join(from, ...[...dots].map(() => ".."), ...parts)}.py`] : [];
  if (parts[0] === "spack_repo") {
    const at = from.lastIndexOf(`${sep}spack_repo${sep}`);
    return at < 0 ? [] : [`${join(from.slice(0, at + 1), ...parts)}.py`];
  }
  const folder = name.startsWith("spack.pkg.") && parts.length > 3 ? parts.at(-1) : undefined;
  const folders = folder ? new Set([folder.replaceAll("_", "-"), folder]) : [];
  return [...folders].map((each) => join(dirname(dirname(from)), each, "package.py"));
}
