import type { GpuList } from "../../model/model";
import { and, not, type Guard } from "../../values/guard";
import type { Scope } from "./variables";

/**
 * The values of GPU_TARGETS and its like that nothing has used yet. Projects often start from a long list and then
 * filter or replace it, and only what is left in the end gets built.
 */
export class TargetLists {
  private unused: { list: GpuList; scope: Scope }[] = [];

  add(list: GpuList, scope: Scope): void {
    this.unused.push({ list, scope });
  }

  /** The variable gets another value in `scope`, where `guard` holds. */
  replace(name: string, scope: Scope, guard: Guard): void {
    this.unused = this.unused.filter(({ list, scope: owner }) => {
      if (list.consumer !== name || !owner.isWithin(scope)) return true;
      const left = and(list.guard, not(guard));
      if (left === false) {
        Object.assign(list, { role: "listed", separators: undefined, direct: undefined });
        return false;
      }
      list.guard = left;
      list.entries = list.entries
        .map((entry) => ({ ...entry, guard: and(entry.guard, not(guard)) }))
        .filter((entry) => entry.guard !== false);
      return true;
    });
  }

  /** These variables hold candidates, of which the project goes on to keep those that the compiler has. */
  filter(names: string[]): void {
    for (const { list } of this.unused) if (names.includes(list.consumer)) list.role = "filtered";
  }

  use(...names: string[]): void {
    this.unused = this.unused.filter(({ list }) => !names.includes(list.consumer));
  }
}
