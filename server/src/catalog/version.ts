/** A dotted number such as "6", "6.4" or "6.4.3". Missing parts count as zero. */
export type Version = string;

export function isVersion(text: string): boolean {
  return /^\d+(\.\d+){0,3}$/.test(text);
}

export function versionParts(version: Version): number[] {
  return version.split(".").map(Number);
}

const zero = "0".charCodeAt(0);
const dot = ".".charCodeAt(0);

export function compareVersions(left: Version, right: Version): number {
  // Guards compare versions in their inner loop, so this makes no arrays.
  for (let i = 0, j = 0; left !== right && (i < left.length || j < right.length); i++, j++) {
    let a = 0;
    let b = 0;
    for (; i < left.length && left.charCodeAt(i) !== dot; i++) a = a * 10 + left.charCodeAt(i) - zero;
    for (; j < right.length && right.charCodeAt(j) !== dot; j++) b = b * 10 + right.charCodeAt(j) - zero;
    if (a !== b) return a - b;
  }
  return 0;
}

export function majorOf(version: Version): number {
  return parseInt(version, 10);
}

/** "6.4" for "6.4.3". */
export function seriesOf(version: Version): Version {
  const { 0: major, 1: minor = 0 } = version.split(".", 2);
  return `${Number(major)}.${Number(minor)}`;
}

/** The first version that does not start with `prefix`: "6.5" for "6.4". */
export function nextAfter(prefix: Version): Version {
  const lastPart = prefix.lastIndexOf(".") + 1;
  return prefix.slice(0, lastPart) + (Number(prefix.slice(lastPart)) + 1);
}
