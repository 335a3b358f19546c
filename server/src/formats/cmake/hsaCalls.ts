import { dirname, join } from "node:path";
import { type Files, perFile, type SourceFile } from "../../languages/source";

interface RuntimeCall {
  name: string;
  start: number;
  end: number;
}

const token =
  /\/\/[^\n]*|\/\*[^]*?(?:\*\/|(?![^]))|R"(\w*)\([^]*?(?:\)\1"|(?![^]))|"(?:[^"\\\n]|\\[^]){0,4000}"|'(?:[^'\\\n]|\\.){1,4}'|^[ \t]*#[ \t]*(\w+)((?:\\\n|[^\n]){0,4000})|\w+/gm;
const runtimeFunction =
  /^hiprtc(Create|Compile)Program$|^hsa_(init|shut_down|status_string|(iterate|system|agent|signal|queue|memory|region|executable|code|isa|cache|wavefront|amd)_\w+)$/;

/**
 * The first calls of the HSA runtime and of hipRTC in a C or C++ source that surely gets compiled and needs the library at link time.
 * A file that loads functions by itself, or defines them, has none.
 */
export const runtimeCalls = perFile(({ text }): RuntimeCall[] => {
  if (!text.includes("hsa_") && !text.includes("hiprtc")) return [];
  const calls: RuntimeCall[] = [];
  const own = new Set<string>();
  let conditionals = 0;
  let previous = { word: "", end: 0 };
  for (const { 0: word, 2: directive, 3: operands = "", index } of text.matchAll(token)) {
    const end = index + word.length;
    if (directive?.startsWith("if")) conditionals++;
    else if (directive === "endif") conditionals--;
    else if (directive === "define") own.add(/\w+/.exec(operands)?.[0] ?? "");
    else if (/^(dlopen|dlsym|GetProcAddress)$/.test(word)) return [];
    else if (runtimeFunction.test(word) && !word.endsWith("_t") && /^\s*\(/.test(text.slice(end, end + 20))) {
      const between = text.slice(previous.end, index).trim();
      const isDeclared = /^\**$/.test(between) && /^(?!(return|else|do)$)\w+$/.test(previous.word);
      if (isDeclared) own.add(word);
      else if (
        conditionals === 0 &&
        !/(\.|->|\w::)$/.test(previous.word.slice(-1) + between) &&
        !/^(decltype|sizeof)$/.test(previous.word)
      ) {
        calls.push({ name: word, start: index, end });
      }
    }
    previous = { word, end };
  }
  return ["hsa_", "hiprtc"].flatMap(
    (prefix) => calls.find(({ name }) => name.startsWith(prefix) && !own.has(name)) ?? [],
  );
});

const hsaHeader = /#\s*include\s*[<"](hsa\/)?hsa\w*\.h/;

/** Whether a source includes the runtime's header, itself or through one beside it that does not wrap the functions. */
export function includesHsa({ path, text }: SourceFile, files: Files): boolean {
  if (hsaHeader.test(text)) return true;
  return [...text.matchAll(/#\s*include\s*"([\w./-]+)"/g)].slice(0, 20).some(([, name = ""]) => {
    const header = files.read(join(dirname(path), name))?.text ?? "";
    return hsaHeader.test(header) && !/dlopen|dlsym|#\s*define\s+hsa_|\(\s*\*\s*hsa_/.test(header);
  });
}
