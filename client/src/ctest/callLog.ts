import type { DeviceAccess } from "./deviceAccess";
import type { Test } from "./listing";

/**
 * Many programs ignore HIP's errors, or end without printing them. With these variables the runtime logs what each
 * call returned, which shows whether a test asked for a GPU. They are set only where there is none. The leading
 * zeros tell our values from a project's.
 */
export const callLogVariables = { AMD_LOG_LEVEL: "03", AMD_LOG_MASK: "01" };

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

/** The level of logging that a test sets for itself, in its properties or its command; absent if it leaves ours. */
export function ownLogLevel({ environment, command }: Test): number | undefined {
  const settings = [...environment, ...command].filter((setting) => !setting.endsWith("=reset:"));
  const valueOf = (name: string) =>
    settings.findLast((setting) => setting.startsWith(`${name}=`))?.replace(/^\w+=(set:|unset:)?/, "");
  const [level, mask, file] = [valueOf("AMD_LOG_LEVEL"), valueOf("AMD_LOG_MASK"), valueOf(logFileVariable)];
  const hidesCalls = mask && Number(mask) % 2 !== 1;
  if (file || hidesCalls) return 0;
  return level === undefined ? undefined : Number(level) || 0;
}

/** Whether a test's own level hides that it asked for a GPU. Without a driver, the runtime's errors show that too. */
export function hidesRequests(level: number | undefined, access: DeviceAccess): boolean {
  return level !== undefined && level < (access === "absent" ? 1 : 3);
}
