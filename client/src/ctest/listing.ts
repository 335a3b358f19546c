import * as z from "zod";

/** Lines start at 1. */
export interface SourceLocation {
  file: string;
  line: number;
}

/** Slots of one resource, as the RESOURCE_GROUPS property asks for them. */
export interface ResourceNeed {
  type: string;
  slots: number;
}

export interface Test {
  /** CTest's own number, which selects the test whatever characters its name holds. */
  number: number;
  name: string;
  /** Empty while the program has not been built. */
  command: string[];
  workingDirectory?: string;
  location?: SourceLocation;
  labels: string[];
  /** The names of the tests that must run first, those that set up its fixtures included. */
  depends: string[];
  willFail: boolean;
  /** ENVIRONMENT, then ENVIRONMENT_MODIFICATION. */
  environment: string[];
  /** In CMake's syntax. */
  passPatterns: string[];
  failPatterns: string[];
  resources: ResourceNeed[];
  /** Whether it writes the project's own resource file. */
  generatesResources: boolean;
}

const index = z.number().int().optional();
const strings = z.array(z.string()).default([]);

const properties = z.object({
  DEF_SOURCE_LINE: z.string().optional(),
  DEPENDS: strings,
  ENVIRONMENT: strings,
  ENVIRONMENT_MODIFICATION: strings,
  FAIL_REGULAR_EXPRESSION: strings,
  GENERATED_RESOURCE_SPEC_FILE: z.string().optional(),
  LABELS: strings,
  PASS_REGULAR_EXPRESSION: strings,
  RESOURCE_GROUPS: z
    .array(z.object({ requirements: z.array(z.object({ ".type": z.string(), slots: z.number() })) }))
    .default([]),
  WILL_FAIL: z.boolean().default(false),
  WORKING_DIRECTORY: z.string().optional(),
});

const backtraceGraph = z.object({
  commands: strings,
  files: strings,
  nodes: z.array(z.object({ file: z.number(), line: index, command: index, parent: index })),
});

const listing = z.object({
  backtraceGraph,
  tests: z.array(
    z.object({
      name: z.string(),
      command: strings,
      backtrace: index,
      properties: z
        .array(z.object({ name: z.string(), value: z.unknown() }))
        .default([])
        .transform((list): unknown => Object.fromEntries(list.map(({ name, value }) => [name, value])))
        .pipe(properties),
    }),
  ),
});

/** Reads what `ctest --show-only=json-v1` printed for all the tests of a build. */
export function parseListing(output: string): Test[] {
  // The project's scripts may print before the JSON, whose outermost braces alone start a line.
  const json = output.slice(output.lastIndexOf("\n{\n") + 1);
  const { tests, backtraceGraph } = listing.parse(JSON.parse(json));
  return tests.map(({ name, command, backtrace, properties }, position) => ({
    number: position + 1,
    name,
    command,
    workingDirectory: properties.WORKING_DIRECTORY,
    location: definitionInSource(properties.DEF_SOURCE_LINE) ?? definitionInCMake(backtraceGraph, backtrace),
    labels: properties.LABELS,
    depends: properties.DEPENDS,
    willFail: properties.WILL_FAIL,
    environment: [...properties.ENVIRONMENT, ...properties.ENVIRONMENT_MODIFICATION],
    passPatterns: properties.PASS_REGULAR_EXPRESSION,
    failPatterns: properties.FAIL_REGULAR_EXPRESSION,
    resources: properties.RESOURCE_GROUPS.flatMap((group) =>
      group.requirements.map((need) => ({ type: need[".type"], slots: need.slots })),
    ),
    generatesResources: properties.GENERATED_RESOURCE_SPEC_FILE !== undefined,
  }));
}

function definitionInSource(property = ""): SourceLocation | undefined {
  const [, file, line] = /^(\/.+):(\d+)$/.exec(property) ?? [];
  return file ? { file, line: Number(line) } : undefined;
}

/** The outermost call that led to `add_test`: a project's helper function is the same line for all its tests. */
function definitionInCMake(graph: z.infer<typeof backtraceGraph>, start?: number): SourceLocation | undefined {
  let location: SourceLocation | undefined;
  for (let node = graph.nodes[start ?? -1]; node; node = graph.nodes[node.parent ?? -1]) {
    const file = graph.files[node.file];
    const command = graph.commands[node.command ?? -1] ?? "";
    if (!file || !node.line || /^(include|add_subdirectory)$/i.test(command)) break;
    location = { file, line: node.line };
  }
  return location;
}
