/** EasyBuild 5 accepts a second name for many parameters and templates. These are the ones that we read. */
const spellings = [
  ["dependencies", "deps"],
  ["builddependencies", "build_deps"],
  ["hiddendependencies", "hidden_deps"],
  ["configopts", "configure_opts"],
  ["buildopts", "build_opts"],
  ["testopts", "test_opts"],
  ["installopts", "install_opts"],
  ["preconfigopts", "pre_configure_opts"],
  ["prebuildopts", "pre_build_opts"],
  ["pretestopts", "pre_test_opts"],
  ["preinstallopts", "pre_install_opts"],
  ["postinstallcmds", "post_install_cmds"],
  ["toolchainopts", "toolchain_opts"],
  ["modextravars", "env_mod_extra_vars"],
  ["exts_default_options", "exts_default_opts"],
  ["versionprefix", "version_prefix"],
  ["versionsuffix", "version_suffix"],
  ["namelower", "name_lower"],
  ["version_major", "ver_maj"],
  ["version_minor", "ver_min"],
  ["version_major_minor", "ver_maj_min"],
] as const;

export function usualSpelling(name: string): string {
  return spellings.find(([, other]) => other === name)?.[0] ?? name;
}

/** What `get` has under either name. */
export function inAnySpelling<T>(name: string, get: (name: string) => T | undefined): T | undefined {
  return get(name) ?? get(spellings.find(([usual]) => usual === name)?.[1] ?? name);
}
