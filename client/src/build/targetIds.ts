export const processorOf = (target: string): string => target.replace(/:.*/, "");

/** A target ID with its features in the compiler's order. */
export function normalTarget(target: string): string {
  const [processor, ...features] = target.split(":");
  return [processor, ...features.sort()].join(":");
}
