import { execa } from "execa";
import { resolve } from "node:path";

export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.round(fraction * (values.length - 1))];
}

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes the measurements in turns, after a round that warms the caches, so that the machine's noise hits each alike. */
export async function interleaved(rounds, measurements, fraction = 0.5) {
  const samples = measurements.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure(round));
  }
  return samples.map((values) => percentile(values.slice(1), fraction));
}

/** Runs a program to its end. Linters exit non-zero when they find something, so the caller says what is a failure. */
export async function run(program, args, { accepted = [0], ...options } = {}) {
  const result = await execa(program, args, { reject: false, maxBuffer: Infinity, ...options });
  if (!accepted.includes(result.exitCode)) throw new Error(result.message);
  return result;
}

export function rocmLint(path) {
  return run("node", ["dist/cli.js", path], { accepted: [0, 1] });
}

/** The milliseconds and the peak MiB of one check. */
export async function costOfCheck(path) {
  const { durationMs, stdio } = await run("node", ["--require", resolve("bench/reportPeak.cjs"), "dist/cli.js", path], {
    accepted: [0, 1],
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  return { milliseconds: durationMs, mebibytes: Number(stdio[3]) / 1024 };
}
