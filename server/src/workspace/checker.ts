import type { Finding, Selection } from "../rules/rule";
import { checkProject } from "./check";
import { ConfigError, Configs, defaultConfig, type Config } from "./config";
import type { Disk } from "./disk";
import type { Project } from "./project";

/** Checks projects for an editor, each once. Make a new one when a config or the selection changes. */
export class Checker {
  /** Why each broken config could not be used, by path. */
  readonly configErrors = new Map<string, string>();
  private readonly configs: Configs;
  private readonly findings = new WeakMap<Project, Finding[]>();

  constructor(disk: Disk) {
    this.configs = new Configs(disk);
  }

  /** A broken config must not silence the checks, so the defaults stand in for it. */
  configOf(path: string): Config {
    try {
      return this.configs.of(path);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      this.configErrors.set(error.path, error.reason);
      return defaultConfig;
    }
  }

  findingsOf(project: Project, selection: Selection): Finding[] {
    const findings = this.findings.get(project) ?? checkProject(project, selection, (path) => this.configOf(path));
    this.findings.set(project, findings);
    return findings;
  }
}
