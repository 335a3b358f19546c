export const processorOf = (target: string): string => target.replace(/:.*/, "");

/** A target ID with its features in the compiler's order. */
export function normalTarget(target: string): string {
  const [processor, ...features] = target.split(":");
  return [processor, ...features.sort()].join(":");
}

/** Whether code built for `built` runs wherever `wanted` would. */
export function covers(built: string[], wanted: string): boolean {
  const [processor, ...features] = wanted.split(":");
  const runsWith = (state: string[]) =>
    built.some(
      (target) =>
        processorOf(target) === processor &&
        target
          .split(":")
          .slice(1)
          .every((f) => state.includes(f)),
    );
  const states = (name: string) =>
    ["+", "-"].map((sign) => name + sign).filter((state) => !features.some((f) => f.startsWith(name) && f !== state));
  return states("xnack").every((xnack) => states("sramecc").every((sramecc) => runsWith([xnack, sramecc])));
}
