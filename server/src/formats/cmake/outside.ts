import { opaque, setting } from "../../values/conditions";
import { and, not, type Guard } from "../../values/guard";
import { concat, either, empty, literal, symbol, type Meaning, type Text } from "../../values/text";
import { namedSymbol } from "./symbols";

/** A variable's value, and where it has one. */
export interface Binding {
  value: Text;
  defined: Guard;
}

const windows = setting("WIN32", false);
const apple = and(not(windows), setting("APPLE", false));
const linux = and(and(not(windows), not(apple)), setting("LINUX", true));

const platforms = new Map<string, Guard>([
  ["WIN32", windows],
  ["UNIX", not(windows)],
  ["APPLE", apple],
  ["LINUX", linux],
  ["MSVC", and(windows, setting("MSVC"))],
]);

/** Those of CMake's variables that it leaves to whoever builds. */
const leftToUser =
  /^CMAKE_(HIP_(ARCHITECTURES|PLATFORM|COMPILER)|(C|CXX)_COMPILER|\w+_STANDARD|BUILD_TYPE|TOOLCHAIN_FILE|(PREFIX|MODULE)_PATH|PROJECT_\w*INCLUDE\w*)$/;

export function versionMeaning(name: string): Meaning | undefined {
  const match = /^(?:(hip(?:-lang)?)|rocm(?:-core|_platform)?)_VERSION(?:_(MAJOR|MINOR|PATCH|STRING))?$/i.exec(name);
  if (!match) return undefined;
  const part = (["major", "minor", "patch"] as const).find((each) => each === match[2]?.toLowerCase());
  return { is: "version", of: match[1] ? "hip" : "rocm", part };
}

/** What whoever builds may give for a variable, with -D or in the environment. */
export function given(name: string, from: "cache" | "environment"): Binding {
  const subject = from === "cache" ? name : `ENV{${name}}`;
  const isRoot = /^(ROCM_(PATH|HOME|ROOT|ROOT_DIR)|HIP_PATH)$/.test(name);
  const meaning: Meaning = isRoot ? { is: "rocm-root" } : (versionMeaning(name) ?? { is: "input", name, from });
  const byDefault = isRoot ? undefined : false;
  return {
    value: namedSymbol(meaning, { name: subject, choice: { byDefault } }),
    defined: setting(`${subject} is given`, byDefault),
  };
}

/** What a variable holds that the project has not set. `mayBeSet` where a package that it found may have done so. */
export function unsetVariable(name: string, mayBeSet: boolean): Binding {
  const platform = platforms.get(name.replace(/^CMAKE_HOST_/, ""));
  if (platform !== undefined) return { value: either(platform, literal("1"), empty), defined: platform };
  if (mayBeSet && /^hip_HIPCC_EXECUTABLE$/i.test(name)) {
    return { value: concat(symbol({ is: "rocm-root" }), literal("/bin/hipcc")), defined: true };
  }
  if (name === "CMAKE_DL_LIBS") return { value: either(linux, literal("dl"), empty), defined: true };
  const unknown = namedSymbol({ is: "unknown" }, { name });
  if (/^CMAKE_(HOST_)?SYSTEM_NAME$/.test(name)) {
    const other = either(windows, literal("Windows"), either(apple, literal("Darwin"), unknown));
    return { value: either(linux, literal("Linux"), other), defined: true };
  }
  if (name.startsWith("CMAKE_") ? !leftToUser.test(name) : mayBeSet && !versionMeaning(name)) {
    return { value: unknown, defined: opaque(`${name} is defined`) };
  }
  const binding = given(name, "cache");
  // A name in lower case is usually a local variable, and is not offered as a way to configure the project.
  const isLocal = /^_|^[^A-Z]*$/.test(name);
  return isLocal
    ? { ...binding, value: namedSymbol({ is: "unknown" }, { name, choice: { byDefault: false } }) }
    : binding;
}
