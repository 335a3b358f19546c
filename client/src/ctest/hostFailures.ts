import { failedCatch2Cases, ranOneCatch2Case, type FailedCatch2Case } from "./catch2";
import { googleTestCases, linesOf } from "./googleTest";
import { findMissingDevice } from "./missingDevice";

/** With no GPU: whether a case failed that is not seen to have asked for one. */
export function failedOnHost(lines: string[]): boolean {
  const ranAlone = ranOneCatch2Case(lines);
  return (
    googleTestCases(lines).some((each) => each.outcome === "FAILED" && !findMissingDevice(linesOf([each]), true)) ||
    failedCatch2Cases(lines).some((each) => !askedForGpu(each, ranAlone))
  );
}

function askedForGpu({ lines, assertions }: FailedCatch2Case, ranAlone: boolean): boolean {
  const aboutGpu = assertions.some((line) => /hip[A-Z]|HIP|[Gg]pu|GPU|[Dd]evice/.test(line));
  // A case that only counts the GPUs passes in silence, so its call would be taken for that of the next failure.
  const own =
    ranAlone || aboutGpu ? lines : lines.filter((line) => !/^(hipGetDeviceCount|hipInit) returned /.test(line));
  return findMissingDevice([...own, ...assertions], true) !== undefined;
}
