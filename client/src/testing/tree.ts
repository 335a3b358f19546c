import {
  Range,
  TestTag,
  Uri,
  type Memento,
  type TestController,
  type TestItem,
  type TestItemCollection,
  type TestRunRequest,
  type WorkspaceFolder,
} from "vscode";
import type { Test } from "../ctest/listing";

type ShownTest = Pick<Test, "name" | "labels" | "location">;

const UNLISTED = "Run or refresh to find its tests";
const EMPTY = "No tests";

const storageKey = (folder: WorkspaceFolder) => `tests ${folder.uri}`;

/** VS Code would draw `$(name)` as an icon. */
export const withoutIcons = (text: string) => text.replaceAll("$(", "\\$(");

/** A message as it stands beside an item: its first line, with no full stop, since VS Code adds ": 10ms". */
export const asDescription = (message: string) => withoutIcons(message.replace(/\.?(\n.*)?$/s, ""));

/**
 * The items of the Testing view: folders, then suites, then tests. Listing tests runs the project's code, so a new
 * window shows the tests that were last listed, from our own storage.
 */
export class TestTree {
  constructor(
    private readonly controller: TestController,
    private readonly storage: Memento,
  ) {}

  root(folder: WorkspaceFolder): TestItem {
    const known = this.controller.items.get(folder.uri.toString());
    if (known) return known;
    const root = this.controller.createTestItem(folder.uri.toString(), withoutIcons(folder.name), folder.uri);
    this.controller.items.add(root);
    const stored = this.storage.get<ShownTest[]>(storageKey(folder));
    if (stored) this.fill(root, stored);
    else root.description = UNLISTED;
    return root;
  }

  showOnly(folders: WorkspaceFolder[]): void {
    this.controller.items.replace(folders.map((folder) => this.root(folder)));
  }

  /** Returns the item of each test. */
  show(folder: WorkspaceFolder, tests: Test[]): Map<Test, TestItem> {
    const stored = tests.map(({ name, labels, location }) => ({ name, labels, location }));
    void this.storage.update(storageKey(folder), stored);
    return this.fill(this.root(folder), tests);
  }

  private fill<T extends ShownTest>(root: TestItem, tests: T[]): Map<T, TestItem> {
    const items = new Map<T, TestItem>();
    const suites = new Map<string, T[]>();
    for (const test of tests) {
      const suite = /^([A-Za-z_][^\s.]*)\.[A-Za-z_]/.exec(test.name)?.[1] ?? "";
      suites
        .set(suite, suites.get(suite) ?? [])
        .get(suite)
        ?.push(test);
    }

    const children: TestItem[] = [];
    const namesakes = new Map<string, number>();
    for (const [suite, members] of suites) {
      const group = suite && members.length > 1 ? this.item(root.children, `suite ${suite}`, suite) : undefined;
      const leaves = members.map((test) => {
        // Tests in different directories may share a name.
        const rank = namesakes.get(test.name) ?? 0;
        namesakes.set(test.name, rank + 1);
        const item = this.item((group ?? root).children, `test ${rank} ${test.name}`, test.name, test);
        items.set(test, item);
        return item;
      });
      group?.children.replace(leaves);
      children.push(...(group ? [group] : leaves));
    }
    root.children.replace(children);
    // The summary of the last run stays as long as its tick does, since only it says what did not run.
    if (tests.length === 0) root.description = EMPTY;
    else if (root.description === UNLISTED || root.description === EMPTY) root.description = "";
    return items;
  }

  /** Keeps the item that is already shown where it can, since a run in progress reports to it. */
  private item(siblings: TestItemCollection, id: string, name: string, test?: ShownTest): TestItem {
    const { location, labels = [] } = test ?? {};
    const shown = siblings.get(id);
    const item =
      shown && shown.uri?.fsPath === location?.file
        ? shown
        : this.controller.createTestItem(id, withoutIcons(name), location && Uri.file(location.file));
    item.range = location && new Range(location.line - 1, 0, location.line - 1, 0);
    item.tags = labels.map((label) => new TestTag(label));
    return item;
  }
}

/** The tests at and under an item. */
export function leavesOf(item: TestItem): TestItem[] {
  const children = [...item.children].flatMap(([, child]) => leavesOf(child));
  return children.length > 0 || !item.parent ? children : [item];
}

const rootOf = (item: TestItem): TestItem => (item.parent ? rootOf(item.parent) : item);

/** A request names items from before the build, which the listing after it may have replaced; so ids are compared. */
export function requestedIn(root: TestItem, { include, exclude = [] }: TestRunRequest) {
  const idsOf = (items: readonly TestItem[]) =>
    new Set(items.filter((item) => rootOf(item).id === root.id).map(({ id }) => id));
  const included = idsOf(include ?? [root]);
  const excluded = idsOf(exclude);
  if (included.size === 0 || excluded.has(root.id)) return undefined;
  const isUnder = (ids: Set<string>, item?: TestItem): boolean =>
    !!item && (ids.has(item.id) || isUnder(ids, item.parent));
  return (item: TestItem) => isUnder(included, item) && !isUnder(excluded, item);
}
