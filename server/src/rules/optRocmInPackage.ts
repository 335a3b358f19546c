import { isAmdPackage } from "../catalog/components";
import type { Unit } from "../model/model";
import { compatible, meeting, someTest } from "../values/guard";
import type { Rule } from "./rule";
import { replacing, writtenAt } from "./support/advice";
import { atReach, reachOf } from "./support/scenarios";

/** Where each packaging system puts ROCm. Arch and AMD's own packages do use /opt/rocm. */
const homes: Partial<Record<Unit["ecosystem"], string>> = {
  fedora: "under /usr",
  opensuse: "under /usr",
  debian: "under /usr",
  gentoo: "under /usr",
  conda: "in the environment's prefix",
  spack: "in each dependency's prefix",
  guix: "in the store",
  nix: "in the store",
};

const spec = (root: string) => `Name: solver
BuildRequires: rocm-hip-devel rocm-runtime-devel
%build
export ROCM_PATH=${root}
%cmake`;

export const optRocmInPackage: Rule = {
  code: "opt-rocm-in-package",
  description: `A recipe is built on its distribution's ROCm packages, but looks for ROCm in \`/opt/rocm\`.

That directory is empty in the build root. AMD's own packages and Arch's do live there, and get no finding. A spare entry in
a search path is only a hint.`,
  example: { file: "solver.spec", failing: spec("/opt/rocm"), corrected: spec("%{_prefix}") },
  *check({ ecosystem, dependencies, paths, hasRocmInOpt, predatesCatalog }) {
    // Where the packages of such early releases were installed is not known.
    if (predatesCatalog) return;
    const home = homes[ecosystem];
    const packages = dependencies.filter(({ components, phase }) => components.length > 0 && phase === "build");
    if (!home || hasRocmInOpt || (home === homes.fedora && packages.some(({ name }) => isAmdPackage(name)))) return;
    for (const { root, rootText, rest, role, guard, span: use } of paths) {
      const dependency = packages.find((each) => compatible(each.guard, guard) !== false);
      if (!root || role === "destination" || !dependency) continue;
      const { span, related } = writtenAt(rootText, use);
      const isLookedForFirst = someTest(guard, ({ subject }) => subject.includes(root));
      yield {
        severity: role === "spare" || isLookedForFirst ? "hint" : atReach(reachOf(guard, true), "warning"),
        span,
        meetsWhere: meeting(guard, dependency.guard),
        message: `${root} does not exist in this build: the recipe's ROCm packages install ${home}. Look there.`,
        related: [...related, { span: dependency.span, message: `${dependency.name} is one of them` }],
        remedies: home === homes.fedora && rest === "" ? replacing(rootText, "/usr") : [],
      };
    }
  },
};
