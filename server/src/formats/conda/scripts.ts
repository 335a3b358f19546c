import { dirname, join as joinPath } from "node:path";
import { assignmentIn, assignScalar } from "../../languages/shell/assignments";
import { startShell } from "../../languages/shell/builtins";
import { Shell, type Call } from "../../languages/shell/shell";
import { spanIn, written } from "../../languages/source";
import { Recorder } from "../../model/recorder";
import { and } from "../../values/guard";
import { join } from "../../values/lists";
import { meaningOf, outline, slice, spanOf } from "../../values/strings";
import { literal, symbol, type Text } from "../../values/text";
import type { Reading } from "../format";
import { itemsOf, nodesAt, type Node } from "./tree";

export const defaultScript = "build.sh";

/** The script that a command names, where its path starts with $RECIPE_DIR. */
function fileBesideRecipe({ words }: Call): string | undefined {
  const path = words.find(({ value }) => !outline(value).startsWith("-"))?.value ?? [];
  const start = meaningOf(slice(path, 0, 1));
  return start?.is === "input" && start.name === "RECIPE_DIR" ? outline(slice(path, 1)) : undefined;
}

/** Runs the build scripts of a recipe. `inherited` gives what conda puts in their environment. */
export class Scripts {
  private readonly shell: Shell;
  private readonly running = new Set<string>();

  constructor(
    private readonly recorder: Recorder,
    private readonly reading: Reading,
    private readonly inherited: (name: string) => Text | undefined,
  ) {
    const source = (call: Call) => {
      const name = fileBesideRecipe(call);
      if (name) this.runFile(name);
    };
    const start = (call: Call) => {
      if (!fileBesideRecipe(call)) return startShell(call);
      this.shell.subshell(() => source(call));
      return true;
    };
    this.shell = new Shell(recorder, reading, {
      commands: { source, ".": source, bash: start, sh: start },
      inherited: (name) =>
        name === "CONDA_FORGE_DEFAULT_ROCM_GPU_TARGETS" ? symbol({ is: "targets", separator: ";" }) : inherited(name),
    });
  }

  /** Runs the script of a recipe or an output, or else the file `fallback`. */
  run(owner: Node, fallback?: string): void {
    const { flow } = this.reading;
    const scripts = [...nodesAt(owner, "build", "script"), ...nodesAt(owner, "script")];
    this.shell.subshell(() => {
      this.setEnvironment(owner);
      const contents = scripts.flatMap((script) =>
        script.kind === "mapping" ? [...nodesAt(script, "content"), ...nodesAt(script, "file")] : script,
      );
      const interpreters = scripts.flatMap((script) => nodesAt(script, "interpreter"));
      if (interpreters.some((each) => each.kind === "scalar" && outline(each.text) !== "bash")) return;
      for (const content of contents) flow.when(content.guard, () => this.runContent(content));
      if (fallback && contents.length === 0) this.runFile(fallback);
    });
  }

  /** Tests run elsewhere, with other packages and perhaps a GPU, so only the targets that they name concern the recipe. */
  runTests(owner: Node): void {
    const { flow } = this.reading;
    const { unit } = this.recorder;
    const apart = new Scripts(new Recorder(unit, flow, this.reading.budget), this.reading, this.inherited);
    const tests = nodesAt(owner, "tests").flatMap(itemsOf);
    for (const commands of [
      ...nodesAt(owner, "test", "commands"),
      ...tests.flatMap((test) => nodesAt(test, "script")),
    ]) {
      flow.when(commands.guard, () => apart.runContent(commands));
    }
    const named = apart.recorder.unit.gpuLists.filter(({ entries }) => entries.some(({ id }) => id.startsWith("gfx")));
    for (const list of named) unit.gpuLists.push(list);
  }

  private setEnvironment(owner: Node): void {
    const passed = nodesAt(owner, "build", "script_env")
      .flatMap(itemsOf)
      .map((item) => ({
        guard: item.guard,
        assignment: item.kind === "scalar" ? assignmentIn({ guard: true, value: item.text }) : undefined,
      }));
    const listed = nodesAt(owner, "build", "script", "env").flatMap((node) =>
      (node.kind === "mapping" ? node.entries : []).map(({ key, written, value }) => ({
        guard: and(node.guard, value.guard),
        assignment: value.kind === "scalar" ? { name: key, nameSpan: spanOf(written), value: value.text } : undefined,
      })),
    );
    for (const { guard, assignment } of [...passed, ...listed]) {
      if (!assignment) continue;
      const place = { span: assignment.nameSpan ?? this.recorder.unit.span };
      this.reading.flow.when(guard, () => assignScalar(this.shell, assignment, { exported: true }, place));
    }
  }

  private runContent(content: Node): void {
    const lines = itemsOf({ ...content, guard: true }).flatMap((item) =>
      item.kind === "scalar" ? { guard: item.guard, value: item.text } : [],
    );
    const [only] = lines;
    const name = lines.length === 1 && only ? outline(only.value) : "";
    const script = lines.map(({ guard, value }) => ({ guard, value: [...value, ...literal("\n")] }));
    if (/^[\w./-]+$/.test(name) && (this.runFile(name) || this.runFile(`${name}.sh`))) return;
    this.shell.run(join(script, []), spanOf(only?.value ?? []) ?? this.recorder.unit.span);
  }

  /** Runs a shell script beside the recipe, and says whether it is there. */
  private runFile(name: string): boolean {
    const path = joinPath(dirname(this.recorder.unit.span.file), name);
    const file = name.endsWith(".sh") ? this.reading.files.read(path) : undefined;
    if (!file || this.running.has(path)) return false;
    this.running.add(path);
    this.shell.run(written(file, 0, file.text.length), spanIn(file, { start: 0, end: 0 }));
    this.running.delete(path);
    return true;
  }
}
