import { execa } from "execa";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, it } from "vitest";
import { supportedNames } from "../../server/src/formats";
import { temporaryFolder } from "../support/folders";
import { describeWith } from "../support/needs";
import { findProgram } from "../support/programs";

const neovim = findProgram("nvim");
const [, setUp] = /```lua\n([^]*?)```/.exec(readFileSync("docs/other-editors.md", "utf8"));

const probe = `
local function codes() return vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0)) end
vim.wait(40000, function() return #codes() > 0 end)
local found = vim.diagnostic.get(0)
local params = { textDocument = vim.lsp.util.make_text_document_params(), context = { diagnostics = {} } }
params.range = { start = { line = 0, character = 30 }, ["end"] = { line = 0, character = 30 } }
for _, answer in pairs(vim.lsp.buf_request_sync(0, "textDocument/codeAction", params, 10000)) do
  vim.lsp.util.apply_workspace_edit(answer.result[1].edit, "utf-16")
end
vim.wait(10000, function() return #codes() == 0 end)
io.stdout:write(vim.fn.json_encode({ found = found, line = vim.fn.getline(1), left = #codes() }))
`;

it("documents a pattern for every file that the server reads", () => {
  const patterns = [...setUp.matchAll(/"([\w.*]+)"/g)].map(([, each]) => new RegExp(`^${each.replace("*", ".*")}$`));
  const names = supportedNames;
  expect(names.filter((name) => !patterns.some((pattern) => pattern.test(name)))).toEqual([]);
});

describeWith("Neovim", { Neovim: neovim }, () => {
  it("shows a finding and applies its fix, with the documented set-up", async () => {
    const root = temporaryFolder({
      "CMakeLists.txt": "set(CMAKE_HIP_ARCHITECTURES gfx924)\n",
      "init.lua": setUp,
      "probe.lua": probe,
      "bin/rocm-language-server": `#!/bin/sh\nexec "${process.execPath}" "${resolve("dist/server.js")}" "$@"\n`,
    });
    chmodSync(join(root, "bin/rocm-language-server"), 0o755);
    const args = ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "CMakeLists.txt", "+luafile probe.lua", "+qa!"];
    const env = { PATH: join(root, "bin") + delimiter + process.env.PATH, HOME: root };
    const { stdout } = await execa(neovim, args, { cwd: root, env, stdin: "ignore", timeout: 55_000 });
    expect(JSON.parse(stdout)).toMatchObject({
      found: [{ source: "rocm", code: "unknown-gfx-arch", lnum: 0, col: 28 }],
      line: "set(CMAKE_HIP_ARCHITECTURES gfx942)",
      left: 0,
    });
  });
});
