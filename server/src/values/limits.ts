/** Bounds on what one file can make us do. docs/limits.md states them for users. */
export const limits = {
  fileBytes: 2 * 1024 * 1024,
  nesting: 200,
  steps: 1_000_000,
  valueSize: 1_000_000,
  alternatives: 64,
};

const descriptions: Record<keyof typeof limits, string> = {
  fileBytes: "bytes in a file",
  nesting: "levels of nesting",
  steps: "evaluation steps",
  valueSize: "characters in a value",
  alternatives: "alternatives of a value",
};

export function describeLimit(limit: keyof typeof limits): string {
  return `the limit of ${limits[limit].toLocaleString("en-US")} ${descriptions[limit]}`;
}

/** Ends the evaluation of a project, at what its message names. What was recorded before it is still checked. */
export class ReadingStopped extends Error {}

export class LimitExceeded extends ReadingStopped {
  constructor(readonly limit: keyof typeof limits) {
    super(describeLimit(limit));
  }
}
