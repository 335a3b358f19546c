import { execaNode } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver/node";
import { temporaryFolder } from "../support/folders";
import { installFiles } from "./layouts";

it("answers the client's questions about the machine", async () => {
  const server = execaNode("dist/server.js", ["--stdio"], { reject: false, buffer: false });
  const connection = createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });

  const root = temporaryFolder(installFiles());
  const { installs } = await connection.sendRequest("rocm/installs", { extraRoots: [root] });
  expect(installs[0]).toMatchObject({ root, lacks: [] });
  expect(
    await connection.sendRequest("rocm/checkTargets", { targets: ["gfx942", "gfx908"], installRoot: root }),
  ).toEqual([expect.stringContaining("gfx908")]);
  expect(await connection.sendRequest("rocm/gpus", {})).toContainEqual(
    expect.objectContaining({ name: "gfx90a", features: ["sramecc", "xnack"] }),
  );
  const machine = await connection.sendRequest("rocm/machineGpus", { environment: {} });
  expect([["gpus"], ["unreadable"]]).toContainEqual(Object.keys(machine));
});
