import type { Connection } from "vscode-languageserver";
import type { Requests } from "../protocol";

/** Answers the client's questions about this machine and the catalog. */
export function registerMachineRequests(connection: Connection): void {
  function answer<Method extends keyof Requests>(
    method: Method,
    handler: (params: Requests[Method]["params"]) => Promise<Requests[Method]["result"]>,
  ): void {
    connection.onRequest(method, handler);
  }

  answer("rocm/installs", async (params) =>
    (await import("../install/find")).findInstalls(params, params.environment ?? process.env),
  );
  answer("rocm/machineGpus", async ({ environment }) =>
    (await import("../install/machineGpus")).readMachineGpus(environment),
  );
  answer("rocm/checkTargets", async (params) => (await import("../install/checkTargets")).checkTargets(params));
  answer("rocm/gpus", async () =>
    (await import("../catalog/gpus")).gpus.map(({ name, family, products, features, members, aliases }) => ({
      name,
      family,
      products,
      features,
      members,
      aliases,
    })),
  );
}
