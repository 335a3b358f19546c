import { parentPort, workerData } from "node:worker_threads";
import { Outdated } from "../../workspace/project";
import { completionsIn } from "../completion";
import { hoverIn } from "../hover";
import { inlayHintsIn } from "../inlayHints";
import { Analysis } from "./analysis";
import { describeFolder } from "./description";
import { checkFiles, checkSearchedFiles, searchAndCheck } from "./findings";
import { actionsFor } from "./fixActions";
import { connectThrough, question } from "./messages";

const questions = {
  checkFiles,
  searchAndCheck,
  checkSearchedFiles,
  describeFolder,
  hoverIn,
  completionsIn,
  inlayHintsIn,
  actionsFor,
};
export type Questions = typeof questions;

if (!parentPort) throw new Error("This file runs as a thread of the language server");
const server = connectThrough(parentPort);
const analysis = new Analysis(server, workerData);

server.onRequest(question, async ({ news, name, params }, cancellation) => {
  analysis.hear(news);
  if (cancellation.isCancellationRequested) return null;
  try {
    return { answer: await questions[name as keyof Questions](analysis, params as never, cancellation) };
  } catch (error) {
    if (error instanceof Outdated) return null;
    throw error;
  }
});
server.listen();
