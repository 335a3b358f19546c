import { findVariable } from "../../catalog/variables";
import type { GpuList, Setting, Unit } from "../../model/model";
import { spanKey } from "../../values/span";
import { somePiece, type Text } from "../../values/text";

/** The style of CMake project that reads a variable of this name for its targets. */
export function styleOf(name: string): "language" | "package" | undefined {
  return findVariable(name)?.targets?.style;
}

/** Whether a setting belongs to the project itself, and not to a build that it starts. */
export function isOwn({ scope }: Setting): boolean {
  return scope !== "argument" && scope !== "environment";
}

/** Whether some of a value's targets are also in a list. */
export function flowsInto(value: Text, list: GpuList): boolean {
  const places = new Set(list.entries.map(({ span }) => span.file));
  return somePiece(value, (piece) => {
    if (piece.kind === "symbol") return somePiece(list.value, (other) => other === piece);
    const { span } = piece;
    if (!span || !places.has(span.file)) return false;
    return list.entries.some((entry) => span.start <= entry.span.start && entry.span.end <= span.end);
  });
}

/** Whether the project itself hands the value of a setting to the compiler or to another build. */
export function isPassedOn(unit: Unit, setting: Setting, takes: (list: GpuList) => boolean = () => true): boolean {
  return unit.gpuLists.some(
    (list) =>
      list.role !== "listed" &&
      list.role !== "compared" &&
      spanKey(list.span) !== spanKey(setting.span) &&
      takes(list) &&
      flowsInto(setting.value, list),
  );
}
