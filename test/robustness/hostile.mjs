const times = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const nested = (open, core, close, depth = 20_000) => open.repeat(depth) + core + close.repeat(depth);
const huge = (unit) => unit.repeat(600_000 / unit.length);
const nearMatch = `${"a".repeat(200)}!`;

const shell = {
  recursion: "f() { f; }\nf",
  "forking recursion": "f() { f; f; }\nf",
  loop: "for ((;;)); do a=1; done\nwhile true; do a=1; done",
  doubling: `a=x\n${times(60, () => "a=$a$a")}`,
  "doubling list": `a=(x)\n${times(60, () => 'a=("${a[@]}" "${a[@]}")')}`,
  "doubling braces": `a=(${"{a,b}".repeat(60)})`,
  branches: `${times(400, (n) => `if t${n}; then l="$l;gfx90a"; fi`)}\ncmake -DGPU_TARGETS="$l"`,
  alternatives: `${times(100, (n) => `if t${n}; then l=gfx90a; fi`)}\ncmake -DGPU_TARGETS="$l"`,
  "many exports": `${times(20_000, (n) => `export V${n}=/opt/rocm`)}\n${times(40_000, () => "./tool")}`,
  nesting: `a=${nested("$(echo ", "x", ")")}`,
  "nested arithmetic": `a=$((${nested("(", "1", ")")}))`,
  pattern: `a=${nearMatch}\n[[ $a =~ ^(a+)+$ ]] && b=\${a//${"*a".repeat(20)}b/x}`,
  "open brackets": huge("${"),
  "open lines": huge('a=("$(\n'),
};

const python = {
  recursion: "def f():\n    return f()\nf()",
  "forking recursion": "def f():\n    f()\n    f()\nf()",
  loop: "for i in range(10**12):\n    a = 1\nwhile True:\n    a = 1",
  doubling: `a = "x"\n${times(60, () => "a = a + a")}`,
  "doubling list": `a = ["x"]\n${times(60, () => "a = [a, a]")}\nb = str(a) if a == a else ""`,
  branches: `l = ""\n${times(400, (n) => `if t${n}():\n    l += ";gfx90a"`)}\nconfigopts = "-DGPU_TARGETS=" + l`,
  nesting: `a = ${nested("[", "1", "]")}`,
  chain: `a = ${"1 + ".repeat(20_000)}1`,
  pattern: `import re\na = re.sub("^(a+)+$", "", "${nearMatch}")`,
  "open brackets": huge("(["),
  "open lines": huge('a = f("x, [\n'),
};

/** For each format: a file with the mistake gfx924, which `around` continues with each hostile text. */
export const hostile = {
  CMake: {
    file: "CMakeLists.txt",
    around: (text) => `set(GPU_TARGETS gfx924)\n${text}\n`,
    texts: {
      recursion: "function(f)\nf()\nendfunction()\nf()",
      "forking recursion": "macro(f)\nf()\nf()\nendmacro()\nf()",
      loop: "while(TRUE)\nendwhile()",
      doubling: `set(a x)\n${times(60, () => 'set(a "${a}${a}")')}`,
      "growing list": "while(TRUE)\nlist(APPEND l gfx90a)\nendwhile()",
      branches: `${times(400, (n) => `if(O${n})\nlist(APPEND l gfx90a)\nendif()`)}\nset(GPU_TARGETS \${l})`,
      alternatives: `${times(100, (n) => `if(O${n})\nset(l gfx90a)\nendif()`)}\nset(CMAKE_HIP_ARCHITECTURES \${l})`,
      "many paths": `${times(20_000, (n) => `set(V${n}_DIR /opt/rocm/lib)`)}\n${times(20_000, (n) => `add_library(l${n} a.c)`)}`,
      nesting: nested("if(1)\n", "", "endif()\n"),
      "include cycle": "include(CMakeLists.txt)\nadd_subdirectory(.)",
      pattern: `if("${nearMatch}" MATCHES "^(a+)+$")\nendif()`,
      "open brackets": `set(a ${huge("${")}`,
      "open lines": huge('set(a "x (\n'),
    },
  },
  RPM: {
    file: "mill.spec",
    around: (text) => `Name: mill\nBuildRequires: rocm-hip-devel\n%build\n%cmake -DGPU_TARGETS=gfx924\n${text}\n`,
    texts: {
      recursion: "%define f %{f}\n%f",
      "forking recursion": `%define f0 %{nil}\n${times(60, (n) => `%define f${n + 1} %{f${n}}%{f${n}}`)}\n%f60`,
      loop: shell.loop,
      doubling: `%global a x\n${times(60, () => "%global a %{a}%{a}")}`,
      branches: `${times(400, (n) => `%if 0%{?o${n}}\n%global l %{?l};gfx90a\n%endif`)}\n%cmake -DGPU_TARGETS="%{l}"`,
      nesting: nested("%{expand:", "x", "}"),
      "nested conditions": nested("%if 1\n", "", "%endif\n"),
      "include cycle": "%include mill.spec",
      pattern: `%global a %{gsub ${nearMatch} ${"a*".repeat(20)}b x}`,
      "open brackets": huge("%{"),
      "open lines": huge("%global a %{x\n"),
      "open macro lines": huge("%{x %(\n"),
    },
  },
  Spack: {
    file: "package.py",
    around: (text) => `from spack.package import *
class Mill(CMakePackage):
    depends_on("hip")
    def cmake_args(self):
        return [self.define("GPU_TARGETS", "gfx924")]
    def setup_build_environment(self, env):
${text.replace(/^/gm, "        ")}
`,
    texts: { ...python, branches: python.branches.replace(/configopts.*/, 'env.set("GPU_TARGETS", l)') },
  },
  EasyBuild: {
    file: "mill-1.0.eb",
    around: (text) => `name = "mill"\ngpus = ["gfx90a", "gfx924"]\n${text}\n`,
    texts: python,
  },
  PKGBUILD: {
    file: "PKGBUILD",
    around: (text) => `pkgname=mill\nexport GPU_TARGETS=gfx924\n${text}\n`,
    texts: { ...shell, "include cycle": "source ./PKGBUILD" },
  },
  ebuild: {
    file: "mill-1.0.ebuild",
    around: (text) => `EAPI=8\nexport GPU_TARGETS=gfx924\n${text}\n`,
    texts: { ...shell, "nested dependencies": `DEPEND="${nested("a? ( ", "dev-util/hip", " )")}"` },
  },
  conda: {
    file: "meta.yaml",
    around: (text) => `package:\n  name: mill\nbuild:\n  script: cmake -DGPU_TARGETS=gfx924 .\n${text}\n`,
    texts: {
      recursion: "{% macro f() %}{{ f() }}{% endmacro %}\na: {{ f() }}",
      loop: `{% set l = [${"1,".repeat(99)}1] %}\n${nested("{% for i in l %}", "", "{% endfor %}", 9)}`,
      doubling: `{% set a = "x" %}\n${times(60, () => "{% set a = a ~ a %}")}`,
      "doubling aliases": `a0: &a0 [x]\n${times(60, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`,
      "alias cycle": "outputs: &a\n  - outputs: *a",
      branches: `requirements:\n  host:\n${times(400, (n) => `    - hip-devel  # [o${n}]`)}`,
      nesting: `a: ${nested("[", "1", "]")}`,
      "nested expression": `a: {{ ${nested("(", "1", ")")} }}`,
      "open brackets": huge("{{"),
      "open lines": huge('a: ["{% x\n'),
    },
  },
  Guix: {
    file: "mill.scm",
    around: (text) => `(use-modules (guix packages))
(define-public mill
  (package (name "mill") (arguments (list #:configure-flags #~(list "-DGPU_TARGETS=gfx924")))))
(define-public other
  (package (name "rocm-other") (arguments (list #:configure-flags (let () ${text})))))
`,
    texts: {
      recursion: "(define (f) (list (f))) (f)",
      "forking recursion": "(define (f n) (if (= n 0) 0 (+ (f (- n 1)) (f (- n 1))))) (f 40)",
      loop: "(let loop ((n 0)) (loop (+ n 1)))",
      doubling: `(let* ((a "x") ${times(60, () => "(a (string-append a a))")}) (list a))`,
      "doubling list": `(let* ((a (list "x")) ${times(60, () => "(a (list a a))")}) a)`,
      branches: `(list (string-append "-DGPU_TARGETS=" ${times(400, (n) => `(if o${n} "gfx90a;" "")`)}))`,
      nesting: nested("(list ", "1", ")"),
      pattern: `(list (string-match "^(a+)+$" "${nearMatch}"))`,
      "open brackets": huge("(("),
      "open lines": huge('(a #~("x\n'),
    },
  },
  Nix: {
    file: "default.nix",
    around: (text) => `{ stdenv, lib, o }: {
  a = stdenv.mkDerivation { pname = "a"; cmakeFlags = [ "-DGPU_TARGETS=gfx924" ]; };
  b = stdenv.mkDerivation { pname = "b"; cmakeFlags = [ (${text}) ]; };
}
`,
    texts: {
      recursion: "let f = n: f (n + 1); in f 0",
      "forking recursion": "let f = n: if n == 0 then 0 else f (n - 1) + f (n - 1); in f 40",
      loop: "let a = b; b = a; in a",
      doubling: `let a0 = "x"; ${times(60, (n) => `a${n + 1} = a${n} + a${n};`)} in a60`,
      "doubling list": `let a0 = [ "x" ]; ${times(60, (n) => `a${n + 1} = [ a${n} a${n} ];`)} in toString a60`,
      branches: `"-DGPU_TARGETS=${times(400, (n) => `\${lib.optionalString o.o${n} "gfx90a;"}`).replaceAll("\n", "")}"`,
      nesting: nested("[", "1", "]"),
      "include cycle": "import ./default.nix { }",
      pattern: `builtins.match "(a+)+" "${nearMatch}"`,
      "open brackets": huge("({"),
      "open lines": huge('a = "${x\n'),
    },
  },
};
