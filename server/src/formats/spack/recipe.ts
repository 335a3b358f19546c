import type { Python } from "../../languages/python/python";
import type { Call, PythonClass, Value } from "../../languages/python/values";
import type { OwnVersion } from "../../model/model";
import type { Recorder } from "../../model/recorder";
import { sameGuard, type Guard } from "../../values/guard";
import { limits } from "../../values/limits";
import type { Span } from "../../values/span";
import type { Reading } from "../format";
import { Environment } from "./environment";
import type { Variant } from "./variants";

/** A call such as `depends_on(...)`. As in Spack, it takes effect once the package's class is complete. */
export interface Directive {
  name: string;
  call: Call;
  /** The specs of `when=` and of each `with when(...)` around it. */
  conditions: Value[];
  guard: Guard;
  implicit?: boolean;
}

/** What is known of a package while its file is read. */
export class Recipe {
  readonly directives = new Map<PythonClass, Directive[]>();
  /** What the `with when(...)` and `with default_args(...)` blocks that are open supply. */
  readonly context: { conditions: Value[]; defaults: Map<string, Value>[] } = { conditions: [], defaults: [] };
  readonly variants = new Map<string, Variant>();
  /** The `when` of each value that was given to `conditional`. */
  readonly conditionsOfValues = new Map<Value, Value>();
  /** The versions that have no source of their own. */
  readonly fromPackageUrl: OwnVersion[] = [];
  /** The guards of the specs met so far, by their text. */
  readonly guards = new Map<string, Guard>();
  /** The dependencies whose presence is tested, so that they need not be declared. */
  readonly tested = new Set<string>();
  /** The dependencies whose GPU targets a `requires` or a `conflicts` constrains. */
  readonly tied = new Set<string>();
  /** The latest test for "major version of ROCm at least N". */
  majorTest?: { major: number; guard: Guard };
  /** What the recipe puts into `os.environ`. */
  readonly processEnvironment: Environment = new Environment(this);
  private readonly noted = new Map<string, Guard[]>();

  constructor(
    readonly python: Python,
    readonly reading: Reading,
  ) {}

  get recorder(): Recorder {
    return this.python.recorder;
  }

  /** Whether this is the first time that a place says something; loops say much many times. */
  isNew(span: Span, what: string, guard: Guard = true): boolean {
    const key = `${span.start} ${what} ${span.file}`;
    const guards = this.noted.get(key) ?? [];
    if (guards.some((other) => sameGuard(other, guard))) return false;
    this.noted.set(key, [...guards.slice(-limits.alternatives), guard]);
    return true;
  }
}
