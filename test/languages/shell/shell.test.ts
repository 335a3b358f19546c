import { describe, expect, it } from "vitest";
import { meaningOf } from "../../../server/src/values/strings";
import { symbol } from "../../../server/src/values/text";
import { evaluated, when } from "./support";

describe("values", () => {
  it.each([
    [`a="x  y"; show $a "$a" '$a' a\\ b ""`, ["x", "y", "x  y", "$a", "a b", ""]],
    [`a=(x "y z"\n # note\n w); a+=(v); show "\${a[@]}" \${#a[@]} \${a[1]}`, ["x", "y z", "w", "v", "4", "y", "z"]],
    [`a=(x y); show "$(IFS=';'; echo "\${a[*]}")" "\${a[@]/#/-D}"`, ["x;y", "-Dx", "-Dy"]],
    [`v=6.4.3; show \${v%.*} \${v%%.*} \${v##*.} \${v//./_} \${v:0:3}`, ["6.4", "6", "3", "6_4_3", "6.4"]],
    [`e=; n=rocBLAS; show \${e:-a b} \${e-c} \${n,,} \${n^} \${n:+d}`, ["a", "b", "rocblas", "RocBLAS", "d"]],
    [`show gfx{90{0,a},110{0..1}}`, ["gfx900", "gfx90a", "gfx1100", "gfx1101"]],
    [`show "$(echo a b | tr ' ' ';')" \`printf '%s,' a b\` $((2 * (3 + 1)))`, ["a;b", "a,b,", "8"]],
    [`f() { local a=$1; shift; echo "$a-$*"; }; a=0; show "$(f 1 2 3)" $a`, ["1-2 3", "0"]],
    [`a=1; (a=2); a=3 true; show $a`, ["1"]],
    [`l=; for t in a b c; do [ $t = b ] && continue; l="\${l:+$l;}$t"; done; show "$l"`, ["a;c"]],
    [`l=; for t in a b c; do [[ $t == b ]] && break; l+=$t; done; show $l`, ["a"]],
    [`case gfx90a in gfx1*) a=rdna;; gfx9*|x) a=cdna;; esac; show $a`, ["cdna"]],
    [`i=0; while [ $i -lt 3 ]; do i=$((i + 1)); done; show $i`, ["3"]],
    [`i=0; while read line; do i=1; done < file; show $i`, ["? (maybe)", "0 (maybe)"]],
    [`declare -A m=([a]=1); m[b]=2; show \${m[b]} \${m[a]}`, ["2", "1"]],
    [`IFS=';' read -ra a <<< "x;y"; show "\${a[@]}"`, ["x", "y"]],
    [`cat <<-'END' > file\nshow "no\n\tEND\nshow yes`, ["yes"]],
    [`a='x "y z"'; eval show $a`, ["x", "y z"]],
    [`show $(nproc) "$HOME/x"`, ["?", "?/x"]],
    [`if probe; then a=1; else a=2; fi; show $a`, ["1 (maybe)", "2 (maybe)"]],
  ])("%s", (script, words) => expect(evaluated(script).lines()).toEqual([words]));

  it("knows what hipconfig and a pipeline print", () => {
    const { shell } = evaluated("a=$(hipconfig -R); b=$(rocminfo | grep gfx | tr a b)");
    expect(meaningOf(shell.get("a"))).toEqual({ is: "rocm-root" });
    expect(meaningOf(shell.get("b"))).toEqual({ is: "output", programs: ["rocminfo", "grep", "tr"] });
  });
});

describe("choices in the script", () => {
  it.each([
    [["show a \\\n", when(" b \\\n c \\\n"), " d\n"], [["a", "b", "c", "d"]], [["a", "d"]]],
    [
      ["show a \\\n", when(" b\n", " c\n"), "show d\n"],
      [["a", "b"], ["d"]],
      [["a", "c"], ["d"]],
    ],
    [
      ["show a \\\n", when(" b\n"), "\nshow d\n"],
      [["a", "b"], ["d"]],
      [["a"], ["d"]],
    ],
    [["x=1\n", when("x=2\nshow b\n"), "if true; then show $x; fi"], [["b"], ["2"]], [["1"]]],
    [["x=1; ", when("x=2"), " eval 'show $x'"], [["2"]], [["1"]]],
    [['x=1; show "a ', when("$x\n"), 'b"'], [["a 1\nb"]], [["a b"]]],
    [["if [ ", when("1", "0"), " = 1 ]; then show a; else show b; fi"], [["a"]], [["b"]]],
    [["a=(x\n", when("y\nz\n"), '); show "${a[@]}"'], [["x", "y", "z"]], [["x"]]],
  ])("%#", (parts, on, off) => {
    const { lines } = evaluated(...parts);
    expect([lines(true), lines(false)]).toEqual([on, off]);
  });
});

describe("semicolons in target lists", () => {
  const splitters = (...parts) =>
    evaluated(...parts)
      .unit.gpuLists.filter(({ role }) => role === "built")
      .map(({ splitBy }) => splitBy);

  it("keeps an unquoted list whole, and says that the shell cuts it", () => {
    const [list] = evaluated("cmake -DGPU_TARGETS=gfx90a;gfx942;gfx1100 ..").unit.gpuLists;
    expect([list.splitBy, list.entries.map(({ id }) => id)]).toEqual(["shell", ["gfx90a", "gfx942", "gfx1100"]]);
    expect(splitters("cmake -DGPU_TARGETS=gfx90a", when(";gfx942"))).toEqual(["shell", undefined]);
    expect(splitters("cmake -DGPU_TARGETS=", symbol({ is: "targets", separator: ";" }))).toEqual(["shell"]);
    expect(splitters("export PYTORCH_ROCM_ARCH=gfx90a;gfx942")).toEqual(["shell"]);
  });

  it.each([
    `t="gfx90a;gfx942"; cmake -DGPU_TARGETS=$t`,
    `cmake -DGPU_TARGETS=gfx90a\\;gfx942`,
    `cmake -DGPU_TARGETS=gfx90a;make`,
    `for t in gfx90a;do env A=b cmake -DGPU_TARGETS=$t;done`,
  ])("%s is harmless", (script) => expect(splitters(script)).toEqual([undefined]));
});

describe("half-typed text", () => {
  it.each([`a="x`, `a='x`, `a=\${x`, `a=(x\nb=(y)`, `if [[ x; then :; fi`, `fi )`])(
    "%s does not hide what follows",
    (start) => {
      expect(evaluated(`${start}\nshow "one" 'two'\n`).lines()).toEqual([["one", "two"]]);
    },
  );
});
