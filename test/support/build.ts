import { execaNode } from "execa";

export default async function buildBundles() {
  await execaNode("scripts/build.mjs");
}
