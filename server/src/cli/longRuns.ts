import { kindOf } from "../formats";

/**
 * The readers have hundreds of hot functions, which wait for V8's optimiser through most of a run. With less inlining it gets
 * through them sooner. Code that is loaded afterwards is compiled from source, so the readers of these files come first.
 */
export async function prepareForLongRun(files: Set<string>): Promise<void> {
  const kinds = new Set(Array.from(files, kindOf));
  for (const kind of kinds) await kind?.load();
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=80");
}
