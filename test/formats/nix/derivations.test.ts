import { describe, expect, it } from "vitest";
import { expectFindings, expectQuiet, findingsOf } from "../../support/check";

const derivation = (attributes, { args = "", before = "" } = {}) => ({
  "default.nix": `{ lib, stdenv, rocmPackages, zlib${args} }:\n${before}\nstdenv.mkDerivation (finalAttrs: {\n  pname = "tiles";\n  ${attributes}\n})\n`,
});
const withHip = "nativeBuildInputs = [ rocmPackages.clr ];";
const typo = ["error unknown-gfx-arch"];

describe("GPU targets", () => {
  it.each([
    'cmakeFlags = [ "-DGPU_TARGETS=gfx90a;«gfx924»" ];',
    'cmakeFlags = "-DA=1 -DGPU_TARGETS=«gfx924»";',
    'cmakeFlags = lib.optionals stdenv.isLinux [ (lib.cmakeFeature "CMAKE_HIP_ARCHITECTURES" "«gfx924»") ];',
    'gpus = "«gfx924»"; makeFlags = [ "HIPFLAGS=--offload-arch=${finalAttrs.gpus}" ];',
    'env.PYTORCH_ROCM_ARCH = "«gfx924»";',
    'env = lib.optionalAttrs stdenv.isLinux { GPU_TARGETS = "«gfx924»"; };',
    'NIX_CFLAGS_COMPILE = [ "--offload-arch=«gfx924»" ];',
    "buildPhase = ''\n    for gpu in gfx90a «gfx924»; do\n      hipcc --offload-arch=$gpu a.hip\n    done\n  '';",
    "gpu = \"«gfx924»\"; buildPhase = ''${rocmPackages.clr}/bin/hipcc --offload-arch=''${gpu} a.hip'';",
    "preConfigure = ''cmakeFlagsArray+=(\"-DGPU_TARGETS=«gfx924»\")'';",
    "preConfigure = (zlib.preConfigure or \"\") + ''\n  export PYTORCH_ROCM_ARCH=«gfx924»\n'';",
    "preConfigure = ''appendToVar cmakeFlags -DGPU_TARGETS=«gfx924»'';",
    'passthru.small = finalAttrs.finalPackage.override { gpuTargets = [ "«gfx924»" ]; };',
  ])("finds the typo in %s", (attributes) => expectFindings(derivation(withHip + attributes), typo));

  it("takes an argument's default as evidence", () =>
    expectFindings(
      derivation(`${withHip} cmakeFlags = [ "-DGPU_TARGETS=\${lib.concatStringsSep ";" gpuTargets}" ];`, {
        args: ', gpuTargets ? [ "gfx90a" "«gfx924»" ]',
      }),
      typo,
    ));

  it("finds derivations in overlays and flakes", async () => {
    const flag = '[ "-DGPU_TARGETS=«gfx924»" ]';
    await expectFindings(
      {
        "overlay.nix": `final: prev: { a = prev.a.overrideAttrs (old: { cmakeFlags = old.cmakeFlags ++ ${flag}; }); }`,
      },
      typo,
    );
    await expectFindings(
      {
        "flake.nix": `{ outputs = { nixpkgs, utils, ... }: utils.lib.eachSystem (system: let pkgs = import nixpkgs { }; in { packages.a = pkgs.stdenv.mkDerivation { buildInputs = [ pkgs.rocmPackages.clr ]; cmakeFlags = ${flag}; }; }); }`,
      },
      typo,
    );
  });

  it("checks target IDs", () =>
    expectFindings(derivation(`${withHip} cmakeFlags = [ "-DGPU_TARGETS=«gfx1030:xnack-»" ];`), [
      "error invalid-target-id",
    ]));

  it("checks how targets that are chosen elsewhere are joined", async () => {
    const joined = (separator) => `lib.concatStringsSep "${separator}" rocmPackages.clr.gpuTargets`;
    const codes = async (attributes) => (await findingsOf(derivation(withHip + attributes))).map(({ code }) => code);
    expect(await codes(`cmakeFlags = [ "-DGPU_TARGETS=\${${joined(" ")}}" ];`)).toEqual(["gpu-list-separator"]);
    expect(await codes(`buildPhase = "cmake -DGPU_TARGETS=\${${joined(";")}} .";`)).toEqual(["gpu-list-split"]);
    expect(await codes(`cmakeFlags = [ "-DGPU_TARGETS=\${${joined(";")}}" ];`)).toEqual([]);
  });

  it.each([
    "postPatch = ''substituteInPlace CMakeLists.txt --replace-fail /opt/rocm $out --replace '-DGPU_TARGETS=gfx924' \"\"'';",
    "postPatch = ''\n  substituteInPlace a \\\n  --replace \"gfx90a gfx924\" \"gfx908 gfx90a gfx942 gfx1030\"\n'';",
    'patches = [ ./gfx924.patch ]; meta.description = "For gfx924";',
    'cmakeFlags = [ "-DGPU_TARGETS=gfx9${zlib.suffix}" ]; # "-DGPU_TARGETS=gfx924"',
    'cmakeFlags = lib.optional false "-DGPU_TARGETS=gfx924";',
    "buildPhase = ''cmake ${lib.escapeShellArgs [ \"-DGPU_TARGETS=gfx90a;gfx942\" ]} .'';",
    'passthru.cuda = zlib.override { gpuTargets = [ "8.9" ]; };',
  ])("is silent on %s", (attributes) => expectQuiet(derivation(withHip + attributes)));
});

describe("versions", () => {
  const newGpu = 'cmakeFlags = [ "-DGPU_TARGETS=«gfx1200»" ];';

  it("takes the release from the source tag", () =>
    expectFindings(
      derivation(
        `${withHip} version = "5.7.1"; src = fetchFromGitHub { rev = "rocm-\${finalAttrs.version}"; }; ${newGpu}`,
        { args: ", fetchFromGitHub" },
      ),
      ["error unsupported-gfx-arch"],
    ));

  it("judges the targets of an override by the release that the file builds", () =>
    expectQuiet(
      derivation('version = "6.0.2"; src = fetchgit { rev = "rocm-6.0.2"; };', {
        args: ", fetchgit",
        before: 'let early = zlib.override { gpuTargets = [ "gfx940" ]; }; in',
      }),
      { rocm: "7.2.0" },
    ));

  it("takes the release from a variable named for it", () =>
    expectFindings(derivation(withHip + newGpu, { before: 'let rocmVersion = "5.7.1"; in' }), [
      "error unsupported-gfx-arch",
    ]));

  it("honours a guard on a component's version, and an option that is off", async () => {
    const guarded = (condition) =>
      derivation(`${withHip} cmakeFlags = lib.optional (${condition}) "-DGPU_TARGETS=gfx1200";`, {
        args: ", rdna4 ? false",
      });
    await expectQuiet(guarded('lib.versionAtLeast rocmPackages.clr.version "6.4"'), {
      rocm: "5.7.1",
      watch: ["unsupported-gfx-arch"],
    });
    await expectQuiet(guarded("rdna4"), { rocm: "5.7.1" });
  });

  it("reads rocmPackages_N as a claim on the major", async () => {
    const args = ", rocmPackages_5, rocmPackages_6, old ? false";
    const mismatch = ["warning rocm-major-mismatch"];
    await expectFindings(
      derivation("buildInputs = [ rocmPackages_6.clr «rocmPackages_5.rocblas» ];", { args }),
      mismatch,
    );
    await expectFindings(derivation("buildInputs = with rocmPackages_5; [ «clr» zlib ];", { args }), mismatch, {
      rocm: "6.4.3",
    });
    await expectQuiet(
      derivation("buildInputs = with (if old then rocmPackages_5 else rocmPackages_6); [ clr rocblas ];", { args }),
    );
  });
});

describe("inputs", () => {
  const links = (mark) => `NIX_LDFLAGS = "${mark ? "«-lhsa-runtime64»" : "-lhsa-runtime64"}";`;

  it("finds the runtime linked but not given", () =>
    expectFindings(derivation(`buildInputs = [ zlib ]; ${links(true)}`), ["warning missing-hsa-runtime"]));

  it.each([
    "buildInputs = [ rocmPackages.rocm-runtime ];",
    "buildInputs = with lib; with rocmPackages; optionals stdenv.isLinux [ (getDev rocm-runtime) ];",
    "buildInputs = [ (rocmPackages.rocm-runtime.override { }).out ];",
    'buildInputs = [ (zlib.symlinkJoin { name = "kit"; paths = [ rocmPackages.rocm-runtime ]; }) ];',
    'LDFLAGS = "-L${rocmPackages.rocm-runtime}/lib";',
  ])("sees the runtime in %s", (attributes) =>
    expectQuiet(derivation(attributes + links(false)), { watch: ["missing-hsa-runtime"] }),
  );

  it.each(["buildInputs = zlib.buildInputs;", "buildInputs = [ (zlib 1) ];", "inputsFrom = [ zlib ];"])(
    "is unsure with %s",
    (attributes) => expectFindings(derivation(attributes + links(true)), ["information missing-hsa-runtime"]),
  );

  it("is unsure about an overridden package", () =>
    expectFindings({ "default.nix": `{ a }: a.overrideAttrs { ${links(true)} }` }, [
      "information missing-hsa-runtime",
    ]));

  it("finds a path under /opt/rocm", () =>
    expectFindings(derivation(`${withHip} ROCM_PATH = "«/opt/rocm»";`), ["warning opt-rocm-in-package"]));
});

describe("files as people save them", () => {
  const flags = 'cmakeFlags = [ "-DGPU_TARGETS=«gfx924»" ];';

  it("finds the same with CRLF, a byte-order mark, tabs and emoji", async () => {
    const text = derivation(`${withHip} meta.a = "é😀";\tbuildPhase = ''\n\thipcc --offload-arch=gfx924 a.hip\n'';`)[
      "default.nix"
    ];
    const [finding] = await findingsOf({ "default.nix": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
    expect(text.slice(finding.span.start, finding.span.end)).toBe("gfx924");
  });

  it.each([
    'version = "1.0;',
    'version = "1.0',
    "buildInputs = [ zlib;",
    "version = ;",
    "meta = f (a;",
    "postPatch = ''\n    rm a",
  ])("reads on after %s", (half) => expectFindings(derivation(`${half}\n  ${withHip}\n  ${flags}`), typo));

  it("raises no alarm on any prefix of a correct file", async () => {
    const correct = derivation(
      `cmakeFlags = [ "-DGPU_TARGETS=gfx90a;gfx1030" ];\n  NIX_LDFLAGS = "-lhsa-runtime64";\n  ${withHip}`,
    )["default.nix"];
    for (let end = 0; end < correct.length; end++) await expectQuiet({ "default.nix": correct.slice(0, end) });
  });

  it("lets an ignore comment cover the next binding", () =>
    expectQuiet(
      derivation(
        `${withHip}\n  # rocm-lint: ignore unknown-gfx-arch\n  cmakeFlags = [\n    "-DGPU_TARGETS=gfx924"\n  ];`,
      ),
    ));

  it("reads long chains of options", () => {
    const options = Array.from({ length: 300 }, (_, index) => ` ++ lib.optional zlib.o${index} "-DO${index}=ON"`).join(
      "",
    );
    return expectFindings(derivation(`${withHip} ${flags.slice(0, -1)}${options};`), typo);
  });

  it.each(["let f = n: f n; in f 1", 'let f = s: f (s + s); in f "a"', `${"[ ".repeat(5000)}${"]".repeat(5000)}`])(
    "names the limit that ends evaluation, and keeps earlier findings (%#)",
    async (endless) => {
      const findings = await findingsOf(
        derivation(`${withHip} ${flags.replace(/[«»]/g, "")} passthru.a = ${endless};`),
      );
      expect(findings.map(({ code }) => code)).toEqual(["unknown-gfx-arch", "limit-exceeded"]);
    },
  );
});
