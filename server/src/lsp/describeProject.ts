import type { ProjectParams } from "../protocol";
import type { Feature } from "./session";

export const describeProject: Feature = ({ connection, thread }) => {
  connection.onRequest("rocm/describeProject", async (params: ProjectParams) => {
    const description = await thread.ask("describeFolder", params);
    if (!description) throw new Error(`The evaluation of ${params.folder} failed`);
    return description;
  });
  return {};
};
