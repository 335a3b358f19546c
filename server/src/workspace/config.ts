import ignore from "ignore";
import { dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import { isVersion } from "../catalog/version";
import { rules } from "../rules";
import { severities } from "../rules/rule";
import { configName, type Disk } from "./disk";
import { noticeCodes } from "./notices";

const strings = z.array(z.string("must be a string"), "must be an array of strings");
const versionFault = 'must be a ROCm version in a string, such as "6.4.3"';
const level = z.enum([...severities, "off"], `must be one of ${severities.join(", ")}, off`);
const codes = [...rules.map(({ code }) => code), ...noticeCodes];

const onlyKnown = (what: string) => ({
  error: (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys" ? `has the unknown ${what} "${issue.keys.join('", "')}"` : "must be an object",
});

/** Made on demand, since most runs meet no config. */
export const configSchema = () =>
  z.strictObject(
    {
      $schema: z.optional(z.string("must be a string")),
      rocm: z.optional(z.string(versionFault).check(z.refine(isVersion, versionFault))),
      extraTargets: z.optional(strings),
      exclude: z.optional(strings),
      rules: z.optional(
        z.strictObject(Object.fromEntries(codes.map((code) => [code, z.optional(level)])), onlyKnown("rule")),
      ),
    },
    onlyKnown("key"),
  );

export interface Config extends z.infer<ReturnType<typeof configSchema>> {
  /** Absent for the defaults. */
  path?: string;
  excludes(path: string): boolean;
}

export class ConfigError extends Error {
  constructor(
    readonly path: string,
    readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}

export const defaultConfig: Config = { excludes: () => false };

function parseConfig(path: string, text: string): Config {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new ConfigError(path, `not valid JSON: ${(error as Error).message}`);
  }
  const { data, error } = configSchema().safeParse(json);
  if (error) {
    const faults = error.issues.map((issue) => `${issue.path.join(".") || "the file"} ${issue.message}`);
    throw new ConfigError(path, faults.join("; "));
  }
  const patterns = ignore().add((data.exclude ?? []).map((pattern) => pattern.replace(/^\.\//, "/")));
  return { ...data, path, excludes: (file) => patterns.ignores(relative(dirname(path), file)) };
}

/** Finds the nearest config above each file. It remembers what it read: make a new one after a change. */
export class Configs {
  private readonly byDirectory = new Map<string, Config>();
  /** The directories that a search has seen to hold no config, which spares asking the disk. */
  readonly withoutOwn = new Set<string>();

  constructor(private readonly disk: Disk) {}

  /** Throws a ConfigError. */
  of(file: string): Config {
    const directory = dirname(file);
    if (directory === file) return defaultConfig;
    let config = this.byDirectory.get(directory);
    if (!config) {
      config = this.ownConfig(directory) ?? this.of(directory);
      this.byDirectory.set(directory, config);
    }
    return config;
  }

  private ownConfig(directory: string): Config | undefined {
    if (this.withoutOwn.has(directory)) return undefined;
    const path = join(directory, configName);
    const text = this.disk.read(path);
    return text === undefined ? undefined : parseConfig(path, text);
  }
}
