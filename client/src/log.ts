import { window } from "vscode";

/** Where background failures go. Failures of what the user started are shown instead. */
export const log = window.createOutputChannel("ROCm", { log: true });
