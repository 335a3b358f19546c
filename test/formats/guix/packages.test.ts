import { describe, expect, it } from "vitest";
import { Workspace } from "../../../server/src/workspace/workspace";
import {
  expectFindings,
  expectQuiet,
  findingsOf,
  memoryDisk,
  projectOf,
  root,
  withoutMarks,
} from "../../support/check";
import { component, flags, header, phase, recipe } from "./support";

const typo = ["error unknown-gfx-arch"];
const withHip = "(inputs (list hipamd))";

describe("GPU targets", () => {
  it.each([
    flags(`"-DGPU_TARGETS=gfx90a;«gfx924»"`),
    `(arguments '(#:configure-flags '("-DGPU_TARGETS=«gfx924»")))`,
    '(arguments `(#:configure-flags (list (string-append "-DGPU_TARGETS=" ,(string-append "«gfx924»")))))',
    '(arguments `(#:configure-flags `("-DA=1" ,(string-append "-DGPU_TARGETS=" ,"«gfx924»"))))',
    `(arguments (list #:make-flags #~(list #$@(if (target-x86-64?) '("HIPFLAGS=--offload-arch=«gfx924»") '()))))`,
    '(arguments `(#:tests? #f ,@(if x `(#:configure-flags (list "-DGPU_TARGETS=«gfx924»")) `())))',
    phase(`(setenv "PYTORCH_ROCM_ARCH" "gfx90a;«gfx924»")`),
    phase(`(when tests? (with-directory-excursion "src" (invoke "hipcc" "--offload-arch=«gfx924»" "a.hip")))`),
    phase(`(apply invoke "cmake" ".." (map (lambda (gpu) (string-append "-DGPU_TARGETS=" gpu)) '("«gfx924»")))`),
    `(arguments (list #:builder #~(begin (use-modules (guix build utils)) (invoke #+(file-append hipamd "/bin/hipcc") "--offload-arch=«gfx924»"))))`,
    `(inherit base) (arguments (substitute-keyword-arguments (package-arguments base) ((#:configure-flags old #~'()) #~(cons "-DGPU_TARGETS=«gfx924»" #$old))))`,
    '(properties \'((amd-gpu-targets . ("«gfx924»"))))',
  ])("finds the typo in %s", (fields) => expectFindings(recipe(`${fields} ${withHip}`), typo));

  it("underlines a target where it was written", () =>
    expectFindings(
      recipe(
        flags(`(string-append "-DGPU_TARGETS=" #$(string-join %gpus ";"))`) + withHip,
        `(define %gpus '("gfx90a" "«gfx924»"))`,
      ),
      typo,
    ));

  it("warns of a list that nothing builds", () =>
    expectFindings(recipe("", `(define known '("gfx908" "gfx90a" "«gfx924»"))`), ["warning unknown-gfx-arch"]));

  it("follows the arguments of a procedure that makes packages, and one that nothing calls", () =>
    expectFindings(
      recipe(
        "",
        `(define (make-a gpu) (package (name "a") ${withHip} ${flags(`(string-append "-DGPU_TARGETS=" #$gpu)`)}))
(define-public a (make-a "«gfx924»"))
(define* (make-b hip #:key (gpu "«gfx1109»")) (package (name "b") (inputs (list hip)) ${flags(`(string-append "-DGPU_TARGETS=" #$gpu)`)}))`,
      ),
      [...typo, ...typo],
    ));

  it("only warns of a typo in an allow-list", () =>
    expectFindings(
      recipe(
        withHip +
          flags(
            `(string-append "-DGPU_TARGETS=" #$(string-join (lset-intersection string=? '("gfx90a" "gfx908" "«gfx924»") (current-amd-gpu-targets)) ";"))`,
          ),
      ),
      ["warning unknown-gfx-arch"],
    ));

  it("checks target IDs", () =>
    expectFindings(recipe(flags(`"-DGPU_TARGETS=«gfx1030:xnack-»"`) + withHip), ["error invalid-target-id"]));

  it.each([
    phase(
      `(substitute* "CMakeLists.txt" (("gfx924;gfx90a") "-DGPU_TARGETS=gfx92") (("/opt/rocm/hip/include") "/opt/rocm"))`,
    ),
    phase(`(delete-file "kernels/gfx924.co") (invoke "sed" "-i" "s,--offload-arch=gfx924,," "Makefile")`),
    flags(`(string-append "-DGPU_TARGETS=gfx9" #$suffix)`),
    flags(`(string-append "-DGPU_TARGETS=" #$(current-amd-gpu-targets-string))`),
    flags(`#$@(if #f '("-DGPU_TARGETS=gfx924") '()) ; "-DGPU_TARGETS=gfx924"\n`),
    `(description "Build with -DGPU_TARGETS=gfx924 under /opt/rocm.")`,
  ])("is silent on %s", (fields) => expectQuiet(recipe(`${fields} ${withHip}`)));

  it("forgets a phase that an heir deletes", () =>
    expectQuiet(
      recipe(
        `(arguments (list #:phases #~(modify-phases (modify-phases %standard-phases (add-after 'unpack 'old (lambda _ (setenv "GPU_TARGETS" "gfx924")))) (delete 'old))))`,
      ),
    ));
});

describe("versions", () => {
  const hip = (version) => component("hip", "hipamd", version);

  it("takes the release from an input that it evaluated", () =>
    expectFindings(recipe(`(inputs (list hip)) ${flags(`"-DGPU_TARGETS=«gfx1200»"`)}`, hip("5.7.1")), [
      "error unsupported-gfx-arch",
    ]));

  it("takes the release from a variable named for it", () =>
    expectFindings(recipe(withHip + flags(`"-DGPU_TARGETS=«gfx1200»"`), `(define %rocm-version "5.7.1")`), [
      "error unsupported-gfx-arch",
    ]));

  it("honours a version guard", () =>
    expectQuiet(
      recipe(
        `(inputs (list hip)) ${flags(`#$(if (version>=? (package-version hip) "6.4") "-DGPU_TARGETS=gfx1200" "-DGPU_TARGETS=gfx90a")`)}`,
        hip("5.7.1"),
      ),
    ));

  it("finds inputs of different major releases", () =>
    expectFindings(recipe("(inputs (list hip hsa))", hip("6.2.2") + component("hsa", "rocr-runtime", "«5.7.1»")), [
      "warning rocm-major-mismatch",
    ]));

  it("keeps the stacks of two releases apart", () =>
    expectQuiet(
      recipe(
        "",
        `(define (make-hsa version) (package (name "rocr-runtime") (version version)))
(define (make-hip hsa) (package (name "hipamd") (version (package-version hsa)) (inputs (list hsa))))
(define-public hip-5 (make-hip (make-hsa "5.7.1")))
(define-public hip-6 (make-hip (make-hsa "6.2.2")))`,
      ),
    ));

  it("does not take a component's own number for a release", () =>
    expectQuiet(recipe("(inputs (list hip driver))", hip("6.2.2") + component("driver", "hipcc", "1.1.1"))));
});

describe("inputs", () => {
  const lookUp = (label) => flags(`(string-append "-DHSA=" #$(this-package-input "${label}"))`);
  const missing = ["warning missing-hsa-runtime"];
  const watch = ["missing-hsa-runtime", "missing-rocm-dependency"];

  it("finds a look-up of what is no input", async () => {
    await expectFindings(recipe(`(inputs (list zlib)) ${lookUp("«rocr-runtime»")}`), missing);
    await expectFindings(recipe(phase(`(setenv "HSA" (assoc-ref inputs "«rocr-runtime»"))`)), missing);
  });

  it("finds an input that modify-inputs deleted", () =>
    expectFindings(
      recipe(
        `(inherit base) (inputs (modify-inputs (package-inputs base) (delete "rocr-runtime"))) ${lookUp("«rocr-runtime»")}`,
        component("base", "base", "1", "(inputs (list zlib rocr-runtime))"),
      ),
      missing,
    ));

  it("is unsure where the inherited package is unread", () =>
    expectFindings(recipe(`(inherit elsewhere) ${lookUp("«rocr-runtime»")}`), ["information missing-hsa-runtime"]));

  it.each([
    ["(inputs (list rocr-runtime))", ""],
    ["(inputs (list rocr-runtime-5.7))", ""],
    ['(inputs `(("rocr-runtime" ,my-own)))', ""],
    ['(inputs (list `(,rocr-runtime "lib")))', ""],
    ["(inputs (list hsa))", component("hsa", "rocr-runtime", "6.2.2")],
    ["(inputs (if (target-x86-64?) (list rocr-runtime) '()))", ""],
    ['(inputs (list (specification->package "rocr-runtime@6.2")))', ""],
    [
      "(inherit base) (inputs (modify-inputs inputs (prepend zlib)))",
      component("base", "base", "1", "(inputs (list rocr-runtime))"),
    ],
    ["(inputs (list kit))", component("kit", "kit", "1", "(propagated-inputs (list rocr-runtime))")],
  ])("sees the runtime in %s", (fields, before) =>
    expectQuiet(recipe(`${fields} ${lookUp("rocr-runtime")}`, before), { watch }),
  );

  it("lets a package ask whether it has an input", () =>
    expectQuiet(
      recipe(
        `(inputs (list zlib)) ${flags(`#$@(if (this-package-input "rocr-runtime") #~((string-append "-DHSA=" #$(this-package-input "rocr-runtime"))) #~())`)}`,
      ),
      { watch },
    ));

  it("lets a private template leave its inputs to its heirs", () =>
    expectQuiet(
      recipe(
        "(inherit base) (inputs (list rocr-runtime))",
        `(define base (package (name "base") ${lookUp("rocr-runtime")}))`,
      ),
    ));

  it("finds a path under /opt/rocm", () =>
    expectFindings(recipe(withHip + flags(`"-DROCM_PATH=«/opt/rocm»"`)), ["warning opt-rocm-in-package"]));
});

describe("modules", () => {
  const user = (imports, variable) => ({
    "lab/tiles.scm": `${header("lab tiles", imports)}(define-public tiles (package (name "tiles") (inputs (list ${variable})) ${flags(`"-DGPU_TARGETS=«gfx1200»"`)}))`,
    "amd/hip.scm": `${header("amd hip", " #:use-module (lab tiles)")}(define release "5.7.1")\n(define-public hip (package (name "hipamd") (version release)))`,
  });

  it.each([
    [" #:use-module (amd hip)", "hip"],
    [" #:use-module ((amd hip) #:prefix amd:)", "amd:hip"],
    [" #:use-module ((amd hip) #:select ((hip . runtime)))", "runtime"],
    ["", "(@ (amd hip) hip)"],
  ])("follows%s to %s", (imports, variable) => expectFindings(user(imports, variable), ["error unsupported-gfx-arch"]));

  it.each([
    [" #:export (hip)", "", ["error unsupported-gfx-arch"]],
    ["", "(export hip)", ["error unsupported-gfx-arch"]],
    [" #:export (other)", "", []],
  ])("follows a plain definition only where it is exported:%s%s", (option, statement, expected) => {
    const files = user(" #:use-module (amd hip)", "hip");
    files["amd/hip.scm"] =
      `${header("amd hip", option)}(define hip (package (name "hipamd") (version "5.7.1")))\n${statement}`;
    return expectFindings(files, expected);
  });

  it("follows an edit of an imported module", async () => {
    const files = withoutMarks(user(" #:use-module (amd hip)", "hip"));
    const workspace = new Workspace(memoryDisk(files));
    const release = async () => (await workspace.projectOf(`${root}lab/tiles.scm`)).units[1].releases[0].version;
    expect(await release()).toBe("5.7.1");
    files["amd/hip.scm"] = files["amd/hip.scm"].replace("5.7.1", "6.4.3");
    workspace.changed(`${root}amd/hip.scm`);
    expect(await release()).toBe("6.4.3");
  });

  it("evaluates only what it needs of another module, and starts no unit there", async () => {
    const project = await projectOf({
      "lab/tiles.scm":
        header("lab tiles", " #:use-module (amd hip)") + component("tiles", "tiles", "1", "(inputs (list hip))"),
      "amd/hip.scm": `${header("amd hip")}(define-public endless (let loop () (loop)))\n${component("hip", "hipamd", "6.2.2")}`,
    });
    expect(project.notices).toEqual([]);
    expect(project.units.map(({ name, releases }) => [name, releases[0]?.version])).toEqual([
      ["the file", "6.2.2"],
      ["tiles", "6.2.2"],
    ]);
  });

  it("passes over the packages that have nothing to do with ROCm", async () => {
    const project = await projectOf({
      "lab/tiles.scm":
        header() +
        component("viewer", "viewer", "1", "(inputs (list kit))") +
        component("kit", "kit", "1", "(propagated-inputs (list hipamd))") +
        component("editor", "editor", "1", "(inputs (list zlib))") +
        `(define-public pager (let ((commit "abc")) (package (name "pager") (version commit))))`,
    });
    expect(project.units.map(({ name }) => name)).toEqual(["the file", "viewer", "kit"]);
  });

  it("passes over Scheme that is not Guix", () =>
    expectQuiet({ "gpus.scm": `(define gpu-targets '("gfx90a" "gfx908" "gfx924"))` }));
});

describe("files as people save them", () => {
  const text = recipe(`(synopsis "é😀")\t${flags(`"-DGPU_TARGETS=gfx924"`)} ${withHip}`)["lab/tiles.scm"];

  it("finds the same with CRLF and a byte-order mark", async () => {
    const [finding] = await findingsOf({ "lab/tiles.scm": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
    expect(text.slice(finding.span.start, finding.span.end)).toBe("gfx924");
  });

  it.each([
    `(define-public half\n  (package\n    (name "half)\n    (version "1")))`,
    `(define-public half\n  (package\n    (inputs (list\n    ${flags(`"-lhsa-runtime64"`)}))`,
    `(define half (list "a")))`,
    `(define half\n  #~(list (string-append "-DGPU_TARGETS=" "gfx90a"\n          "-DTESTS=ON"))`,
  ])("reads on after %s", (half) => expectFindings(recipe(withHip + flags(`"-DGPU_TARGETS=«gfx924»"`), half), typo));

  it("reads the rest of a package with an open quote", () =>
    expectFindings(recipe(`(synopsis "Til)\n    ${withHip}\n    ${flags(`"-DGPU_TARGETS=«gfx924»"`)}`), typo));

  it("raises no alarm on any prefix of a correct file", async () => {
    const correct = recipe(
      flags(`"-DGPU_TARGETS=gfx90a;gfx1030" (string-append "-DHSA=" #$(this-package-input "rocr-runtime"))`) +
        "\n    (inputs (list hipamd rocr-runtime))",
    )["lab/tiles.scm"];
    for (let end = 0; end < correct.length; end++) await expectQuiet({ "lab/tiles.scm": correct.slice(0, end) });
  });

  it("lets an ignore comment cover the next argument", () =>
    expectQuiet(
      recipe(
        `${withHip}\n(arguments (list\n ;; rocm-lint: ignore unknown-gfx-arch\n #:configure-flags\n #~(list\n "-DGPU_TARGETS=gfx924")))`,
      ),
    ));

  it.each([
    "(define hip-x (let loop () (loop)))",
    `(define x (let loop ((s "gfx90a")) (loop (string-append s s))))`,
    `(define hip-x (let loop ((s '(1))) (loop (append s s))))`,
    `(define x ${"(list ".repeat(5000)}${")".repeat(5000)})`,
  ])("names the limit that ends evaluation, and keeps earlier findings (%#)", async (endless) => {
    const files = recipe(withHip + flags(`"-DGPU_TARGETS=gfx924"`));
    files["lab/tiles.scm"] += endless;
    expect((await findingsOf(files)).map(({ code }) => code)).toEqual(["unknown-gfx-arch", "limit-exceeded"]);
  });
});
