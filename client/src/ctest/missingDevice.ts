/**
 * Many programs ignore HIP's errors, or end without printing them. With these variables the runtime logs what each
 * call returned, which shows whether a test asked for a GPU. They are set only where there is none.
 */
export const callLogVariables = { AMD_LOG_LEVEL: "3", AMD_LOG_MASK: "1" };

/** It would take that log out of the tests' output. */
export const logFileVariable = "AMD_LOG_LEVEL_FILE";

// Level, file, line, time and, in some releases, the thread. It may follow text that was left without a newline.
const callLogEntry = /:\d:[^:]{0,80}:\d+ *: \d+d? us: (?:[\d :]*\[[^\]]*\])? *(.*)$/s;
const refusedCall = /^(\w+): Returned (hipErrorNoDevice|hipErrorInvalidDevice)\b/;

export interface LoggedLine {
  /** What the program itself printed; absent when the line is all log. */
  own?: string;
  /** Such as "hipMalloc returned hipErrorNoDevice". */
  refusal?: string;
}

export function separateCallLog(line: string): LoggedLine {
  const entry = callLogEntry.exec(line);
  if (!entry) return { own: line };
  const [, call, error] = refusedCall.exec(entry[1] ?? "") ?? [];
  return { own: line.slice(0, entry.index) || undefined, refusal: call && `${call} returned ${error}` };
}

const noDevice =
  /\bhipErrorNoDevice\b|no ROCm-capable device|No HIP GPUs are available|ROCk module is NOT loaded|Unable to open \/dev\/kfd/;

// These have other causes too, so they count only where there is known to be no GPU.
const noDeviceWhereAbsent = [
  /\bhipErrorInvalidDevice\b|invalid device ordinal|\bHSA_STATUS_ERROR_OUT_OF_RESOURCES\b|\bhsa_init\b.{0,20}\bfail/,
  /\bhip ?error\W{1,3}10[01]\b/i,
  /\bno ((AMD|HIP|ROCm|usable)[ -])*(GPU|device)s?( devices?)?( (is|are|was|were))? (found|available|detected|present)\b/i,
  /OMP_TARGET_OFFLOAD.{0,40}\b(no|not available)\b|offloading is mandatory/i,
];

/** The first line which says that the program got no GPU. */
export function findMissingDevice(lines: string[], gpuAbsent: boolean): string | undefined {
  const patterns = gpuAbsent ? [noDevice, ...noDeviceWhereAbsent] : [noDevice];
  return lines.find((line) => patterns.some((pattern) => pattern.test(line)))?.trim();
}
