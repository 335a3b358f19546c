/** A dotted number such as "6", "6.4" or "6.4.3". Missing parts count as zero. */
export type Version = string;

export function isVersion(text: string): boolean {
  return /^\d+(\.\d+){0,3}$/.test(text);
}

export function versionParts(version: Version): number[] {
  return version.split(".").map(Number);
}

export function compareVersions(left: Version, right: Version): number {
  const [a, b] = [versionParts(left), versionParts(right)];
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export function majorOf(version: Version): number {
  return parseInt(version, 10);
}

/** "6.4" for "6.4.3". */
export function seriesOf(version: Version): Version {
  const [major, minor = 0] = versionParts(version);
  return `${major}.${minor}`;
}

/** The first version that does not start with `prefix`: "6.5" for "6.4". */
export function nextAfter(prefix: Version): Version {
  const parts = versionParts(prefix);
  return parts.map((part, index) => (index === parts.length - 1 ? part + 1 : part)).join(".");
}
