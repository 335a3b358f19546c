const quietMilliseconds = 1000;
const redrawMilliseconds = 100;

/** Yields the files in turn. Once that has taken a while, a terminal shows how far it is. */
export function* withProgress(files: Set<string>, screen?: NodeJS.WriteStream): Iterable<string> {
  let [done, next, isShown] = [0, Date.now() + quietMilliseconds, false];
  // Node takes milliseconds to set up standard error, so a short run does not ask for it.
  const terminal = () => screen ?? process.stderr;
  try {
    for (const file of files) {
      if (Date.now() >= next && terminal().isTTY) {
        terminal().write(`\rChecked ${done} of ${files.size} files`);
        [next, isShown] = [Date.now() + redrawMilliseconds, true];
      }
      yield file;
      done++;
    }
  } finally {
    if (isShown) terminal().write("\r\x1b[K");
  }
}
