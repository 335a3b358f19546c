import { expect, it } from "vitest";
import { openFirst } from "./support";

/** Each token as "type text". */
async function tokensOf(files, options) {
  const { server, name } = await openFirst(files, options);
  const { data } = await server.ask("semanticTokens/full", name);
  const lines = files[name].split(/\r?\n/);
  const tokens = [];
  for (let [index, line, column] = [0, 0, 0]; index < data.length; index += 5) {
    const [down, right, length, type] = data.slice(index);
    [line, column] = [line + down, (down ? 0 : column) + right];
    tokens.push(
      `${server.capabilities.semanticTokensProvider.legend.tokenTypes[type]} ${lines[line].substr(column, length)}`,
    );
  }
  return tokens;
}

it("colours CMake, with or without ROCm", async () => {
  const text = 'if(NOT a) # no "string"\r\n  set(b "é ${c}\r\n#d" 1.2)\r\nendif()\r\nmessage([[(]] "open';
  expect(await tokensOf({ "CMakeLists.txt": text })).toEqual([
    "keyword if",
    "property NOT",
    'comment # no "string"',
    "function set",
    "variable b",
    'string "é ',
    "variable ${c}",
    'string #d"',
    "number 1.2",
    "keyword endif",
    "function message",
    "string [[(]]",
    'string "open',
  ]);
});

it("sets ROCm's words apart, except in comments and file names", async () => {
  const text = 'f(gfx90a:xnack+ "gfx942;gfx924" gfx906.co hip::device my::lib) # gfx908';
  expect(await tokensOf({ "CMakeLists.txt": text })).toEqual([
    "function f",
    "enumMember gfx90a:xnack+",
    'string "',
    "enumMember gfx942",
    'string ;gfx924"',
    "type hip::device",
    "comment # gfx908",
  ]);
});

it("colours Scheme", async () => {
  expect(await tokensOf({ "a.scm": `(define a (list #:b #t #\\" #~"c;d" '(e))) ; f` })).toEqual([
    "keyword define",
    "function list",
    "property #:b",
    "number #t",
    "keyword #~",
    'string "c;d"',
    "comment ; f",
  ]);
});

it("leaves a language to the extension that colours it", async () => {
  const options = { initializationOptions: { editor: { colouredLanguages: ["cmake"] } } };
  expect(await tokensOf({ "CMakeLists.txt": "project(a)" }, options)).toEqual([]);
  expect(await tokensOf({ "a.scm": "(list)" }, options)).toEqual(["function list"]);
  expect(await tokensOf({ "package.py": "# a" })).toEqual([]);
});
