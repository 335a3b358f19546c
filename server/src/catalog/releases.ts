import data from "./data/releases.json";
import { compareVersions, majorOf, seriesOf, versionParts, type Version } from "./version";

/** All the releases that share a major and a minor number. */
export interface Series {
  version: Version;
  /** Previews ran beside the production series, so their numbers are not in order of time. */
  preview?: boolean;
  /** The day of its first release. */
  date: string;
  releases: Version[];
  /** HIP's own major and minor number. */
  hip?: Version;
  /** The N of libamdhip64.so.N. */
  hipSoname: number;
  llvm?: number;
  /** What AMD supports, which is far less than what the compiler accepts. Absent when not known. */
  supportedGpus?: string[];
  unverified?: string[];
}

/** Ascending by number. */
export const series: Series[] = data;

export const releases: Version[] = series.flatMap((each) => each.releases);

export const newestSeries: Series = series.reduce((_, next) => next);

const byVersion = new Map(
  series.flatMap((each) => [each.version, ...each.releases].map((key) => [key, each] as const)),
);

export function findSeries(version: Version): Series | undefined {
  return byVersion.get(version) ?? byVersion.get(seriesOf(version));
}

/** The series that a version may mean: one, or all of a major for a bare "6". */
export function seriesMeantBy(version: Version): Series[] {
  if (versionParts(version).length === 1) return series.filter((each) => majorOf(each.version) === majorOf(version));
  const found = findSeries(version);
  return found ? [found] : [];
}

export function isOlderThanCatalog(version: Version): boolean {
  return series.every((each) => compareVersions(version, each.version) < 0);
}

export function isNewerThanCatalog(version: Version): boolean {
  return compareVersions(seriesOf(version), newestSeries.version) > 0;
}

/** Whether `rocm` surely has what came with `milestone`. The preview 7.9 has not reached 7.1, which is younger. */
export function hasReached(rocm: Version, milestone: Version): boolean {
  if (compareVersions(rocm, milestone) < 0) return false;
  const [own, other] = [findSeries(rocm), findSeries(milestone)];
  return !own?.preview || !other || own.date >= other.date;
}

export function hipVersionOf(rocm: Version): Version | undefined {
  return findSeries(rocm)?.hip;
}

/** The first series whose HIP is at least `hip`. */
export function firstRocmWithHip(hip: Version): Version | undefined {
  // A series whose HIP is not recorded may be the one; previews number their HIP like themselves or lower.
  return series.find((each) => compareVersions(each.hip ?? each.version, seriesOf(hip)) >= 0)?.version;
}

export function rocmOfHip(hip: Version): Version | undefined {
  const wanted = seriesOf(hip);
  return series.find((each) => each.hip === wanted)?.version;
}

export function hipSonameOf(rocm: Version): number | undefined {
  return seriesMeantBy(rocm)[0]?.hipSoname;
}
