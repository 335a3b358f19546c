import { equals, opaque, setting } from "../../../values/conditions";
import type { Guard } from "../../../values/guard";
import type { Span } from "../../../values/span";
import { concat, literal, symbol, type Text } from "../../../values/text";

const exportFlags = (variable: string, macro: string) => `export ${variable}="\${${variable}:-%{${macro}}}"`;

/** The distribution's macros, reduced to what matters here. Any other is unknown. */
const bodies = new Map(
  Object.entries({
    nil: "",
    _isa: "(%{__isa})",
    _usr: "/usr",
    _prefix: "/usr",
    _exec_prefix: "%{_prefix}",
    _bindir: "%{_exec_prefix}/bin",
    _libdir: "%{_prefix}/%{_lib}",
    _includedir: "%{_prefix}/include",
    _datadir: "%{_prefix}/share",
    build_cflags: "%{optflags}",
    build_cxxflags: "%{optflags}",
    set_build_flags: [
      exportFlags("CFLAGS", "build_cflags"),
      exportFlags("CXXFLAGS", "build_cxxflags"),
      exportFlags("LDFLAGS", "build_ldflags"),
    ].join("; "),
    __cc: "cc",
    __cxx: "c++",
    __cp: "/usr/bin/cp",
    __cmake: "/usr/bin/cmake",
    __make: "/usr/bin/make",
    __sed: "/usr/bin/sed",
    __install: "/usr/bin/install",
    cmake: "%{set_build_flags}; %{__cmake}",
    cmake3: "%{cmake}",
    cmake_build: "%{__cmake} --build %{_vpath_builddir}",
    cmake_install: "%{__cmake} --install %{_vpath_builddir}",
    configure: "%{set_build_flags}; ./configure",
    meson: "%{set_build_flags}; meson setup",
    make_build: "%{__make}",
    make_install: "%{__make} install",
  }),
);

const alwaysDefined =
  /^(optflags|build_ldflags|buildroot|_lib|_arch|_target_cpu|_smp_mflags|_vpath_builddir|rocmllvm_\w+|rocm_gpu_list_\w+)$/;

/** Each of these is a release number on one family of distributions, and undefined on the others. */
export function isDistributionNumber(name: string): boolean {
  return ["fedora", "rhel", "suse_version", "mageia"].includes(name);
}

/** The body that the distribution gives to a macro, where we know it. `span` is the place of use. */
export function distributionBody(name: string, span?: Span): Text | undefined {
  // Fedora's lists of targets bring their own quotes.
  if (name.startsWith("rocm_gpu_list_")) {
    return concat(literal('"'), symbol({ is: "targets", separator: ";" }, span), literal('"'));
  }
  const body = bodies.get(name);
  return body === undefined ? undefined : literal(body);
}

/** Whether the name belongs to the build system, so that a spec which defines it replaces an earlier value. */
export function isSystemName(name: string): boolean {
  return name.startsWith("_") || bodies.has(name) || alwaysDefined.test(name);
}

/** Where the distribution or the command line defines a macro. */
export function definedOutside(name: string, allWasRead: boolean, isOwn: boolean): Guard {
  if (bodies.has(name) || (alwaysDefined.test(name) && !(isOwn && name.startsWith("rocm")))) return true;
  if (isDistributionNumber(name)) return equals("distribution", name);
  const isOption = /^_?with(out)?_/.test(name) || (isOwn && !isSystemName(name));
  return isOption && allWasRead ? setting(`%${name}`, false) : opaque(`%${name}`);
}
