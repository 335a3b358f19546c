/**
 * The readers have hundreds of hot functions, which wait for V8's optimiser through most of a run. With less inlining it gets
 * through them sooner. Code that is loaded afterwards is compiled from source, so a short run must not ask for this.
 */
export async function prepareForLongRun(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=80");
}
