import type { ProjectParams } from "../protocol";
import type { Feature } from "./session";

export const describeProject: Feature = ({ connection, thread }) => {
  connection.onRequest("rocm/describeProject", (params: ProjectParams) => thread.ask("describeFolder", params));
  return {};
};
