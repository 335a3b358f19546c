import type { Connection } from "vscode-languageserver";
import { gpus } from "../catalog/gpus";
import { checkTargets } from "../install/checkTargets";
import { findInstalls } from "../install/find";
import { readMachineGpus } from "../install/machineGpus";
import type { Requests } from "../protocol";

/** Answers the client's questions about this machine and the catalog. */
export function registerMachineRequests(connection: Connection): void {
  function answer<Method extends keyof Requests>(
    method: Method,
    handler: (params: Requests[Method]["params"]) => Requests[Method]["result"],
  ): void {
    connection.onRequest(method, handler);
  }

  answer("rocm/installs", (params) => findInstalls(params, params.environment ?? process.env));
  answer("rocm/machineGpus", ({ environment }) => readMachineGpus(environment));
  answer("rocm/checkTargets", checkTargets);
  answer("rocm/gpus", () =>
    gpus.map(({ name, family, products, features, members, aliases }) => ({
      name,
      family,
      products,
      features,
      members,
      aliases,
    })),
  );
}
