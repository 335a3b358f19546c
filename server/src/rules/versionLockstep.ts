import { findComponent } from "../catalog/components";
import { compareVersions, seriesOf } from "../catalog/version";
import type { Conflict, Dependency, OwnVersion } from "../model/model";
import { isRocmVersion } from "../model/versions";
import { PACKAGE, versionIs } from "../values/conditions";
import { allOf, exclude, forgetting } from "../values/guard";
import { contains } from "../values/span";
import type { Rule } from "./rule";
import { isRefused } from "./support/scenarios";

const recipe = (last: string) => `class Monitor(CMakePackage):
    version("6.2.4")
    version("6.2.1")
    version("6.2.0")

    for release in ["6.2.0", "6.2.1"${last}]:
        depends_on(f"hsa-rocr-dev@{release}", when=f"@{release}")`;

export const versionLockstep: Rule = {
  code: "version-lockstep",
  description: `A package is released in step with ROCm, and the loop that pins its dependencies misses one of its versions.

That version then builds without the dependency, or with any release of it. A dependency that starts or ends at some
version is no mistake, as long as that version keeps other pins.`,
  example: { file: "package.py", failing: recipe(""), corrected: recipe(`, "6.2.4"`) },
  *check({ versions: all, dependencies, conflicts }) {
    const versions = all
      .filter(({ version }) => isRocmVersion(version))
      .sort((a, b) => compareVersions(a.version, b.version));
    const builds = new Map(versions.map((each) => [each, versionIs(PACKAGE, "==", each.version)]));
    const appliesTo = ({ guard }: Dependency, own: OwnVersion) => !exclude(guard, builds.get(own) ?? true);
    const requests = dependencies.filter(({ components, version }) => components.length > 0 && version);

    const loops = [...new Set(requests.map(({ name }) => name))].flatMap((name) => {
      const own = requests.filter((each) => each.name === name);
      const pins = versions.flatMap(
        (each) => own.find((one) => one.version?.exact === each.version && appliesTo(one, each)) ?? [],
      );
      const isPinned = ({ version }: OwnVersion) => pins.some((one) => one.version?.exact === version);
      const covered = versions.map((each) => isPinned(each) || own.some((one) => appliesTo(one, each)));
      const pin = pins.at(-1);
      // One pin shows a lockstep only if its number comes from a list elsewhere.
      const isListed = pin?.version?.span && !contains(pin.span, pin.version.span);
      return pin && (pins.length >= 2 || (own.length === 1 && isListed)) ? { name, pin, covered } : [];
    });

    const looped = versions.filter((_, index) => loops.some(({ covered }) => covered[index]));
    const hasSuccessor = (own: OwnVersion) =>
      requests.some((each) => appliesTo(each, own) && !looped.some((other) => appliesTo(each, other)));

    for (const [index, own] of versions.entries()) {
      const { version, span } = own;
      const missing = loops.filter(({ covered }) => !covered[index]);
      const earlier = missing.filter(({ covered }) => covered.slice(0, index).includes(true));
      const hasNoPins = loops.length > 0 && missing.length === loops.length && !hasSuccessor(own);
      // One dependency may start at a later version, but hardly all of them at once.
      const unpinned = loops.length >= 2 ? missing : earlier;
      const gaps = hasNoPins ? unpinned : earlier.filter(({ covered }) => covered.slice(index).includes(true));
      const mistaken = gaps.filter(({ pin }) => couldHave(pin, own, conflicts));
      const pin = mistaken[0]?.pin;
      if (!pin) continue;
      yield {
        severity: "warning",
        span,
        message: `Version ${version} has no pin on ${mistaken.map(({ name }) => name).join(", ")}, unlike its neighbours. Add it to the loop.`,
        related: [
          ...(pin.version?.span ? [{ span: pin.version.span, message: "The pinned versions are listed here" }] : []),
          { span: pin.span, message: `${pin.name} is pinned here` },
        ],
        remedies: pin.version?.span ? [{ intent: "add-version", pin: pin.span, after: pin.version.span, version }] : [],
      };
    }
  },
};

/** Whether a version of the package could have a pin like this one: its component exists, and its options can be chosen. */
function couldHave(
  { components, guard, declaredFor = true }: Dependency,
  { version }: OwnVersion,
  conflicts: Conflict[],
): boolean {
  const { firstRocm = version, lastRocm = version } = findComponent(components[0] ?? "") ?? {};
  if (compareVersions(version, firstRocm) < 0 || compareVersions(seriesOf(version), seriesOf(lastRocm)) > 0)
    return false;
  const options = forgetting(guard, ({ subject }) => subject === PACKAGE);
  const where = allOf([versionIs(PACKAGE, "==", version), options, declaredFor]);
  return where !== false && !isRefused([where], conflicts);
}
