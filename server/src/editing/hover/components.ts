import type { Component, Ecosystem } from "../../catalog/components";
import { code, codeList, factList, paragraphs } from "./markdown";

const systems: Record<Ecosystem, string> = {
  fedora: "Fedora",
  opensuse: "openSUSE",
  "amd-rpm": "AMD's repository",
  debian: "Debian",
  spack: "Spack",
  guix: "Guix",
  conda: "conda",
  arch: "Arch Linux",
  gentoo: "Gentoo",
  nix: "Nix",
  easybuild: "EasyBuild",
};

export function describeComponent(component: Component): string {
  const { title, cmakePackage, targets, deviceTargets = [], firstRocm, lastRocm } = component;
  const systemsByName = new Map<string, string[]>();
  for (const [system, label] of Object.entries(systems)) {
    const [name] = component.packages[system as Ecosystem] ?? [];
    if (name) systemsByName.set(name, [...(systemsByName.get(name) ?? []), label]);
  }
  return paragraphs(
    `**${title}**, a component of ROCm${firstRocm ? ` from ${firstRocm}` : ""}${lastRocm ? ` until ${lastRocm}` : ""}`,
    factList({
      "CMake package": cmakePackage && code(`find_package(${cmakePackage})`),
      "Imported targets": codeList(targets),
      "Compiles its user's C++ as HIP": codeList(deviceTargets),
      ...Object.fromEntries(Array.from(systemsByName, ([name, labels]) => [labels.join(", "), code(name)])),
    }),
  );
}

/** A package may hold several components, and a meta package dozens. */
export function describePackage(name: string, held: Component[]): string {
  const main = held.find(({ packages }) => Object.values(packages).some((names) => names.includes(name))) ?? held[0];
  const others = held.filter((each) => each !== main).map(({ title }) => title);
  const more = others.length > 0 ? `${code(name)} also provides ${others.join(", ")}.` : undefined;
  return paragraphs(main && describeComponent(main), more);
}
