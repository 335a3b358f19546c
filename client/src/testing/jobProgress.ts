import { ProgressLocation, window } from "vscode";

/** A notification that stays for as long as a launcher has not started the job, and can cancel it. */
export function showWaitingJob(launcherName: string, cancel: () => void) {
  let update: (message: string) => void = () => undefined;
  let close: () => void = () => undefined;
  void window.withProgress(
    { location: ProgressLocation.Notification, title: "GPU tests", cancellable: true },
    (progress, token) => {
      token.onCancellationRequested(cancel);
      update = (message) => progress.report({ message });
      update(`Waiting for ${launcherName} to start the job`);
      return new Promise<void>((resolve) => (close = resolve));
    },
  );
  return { update: (message: string) => update(message), close: () => close() };
}
