import type { Span } from "../values/span";
import { literal, type Plain } from "../values/text";

/** A file's text, with "\n" line ends and no byte-order mark. The object stays the same while the text does. */
export interface SourceFile {
  path: string;
  text: string;
}

/** How readers get at files. Every request is noted, so that an edit or a new file invalidates what asked for it. */
export interface Files {
  /** Undefined for what is missing, unreadable or too large. */
  read(path: string): SourceFile | undefined;
  /** As `read`, for a file that is only looked at. It does not become part of the project, so it is still checked by itself. */
  peek(path: string): SourceFile | undefined;
  exists(path: string): boolean;
  /** The names in a directory, sorted; none where it is missing. */
  list(directory: string): string[];
}

export function spanIn(file: SourceFile, range: { start: number; end: number }): Span {
  return { file: file.path, start: range.start, end: range.end };
}

/** A stretch of a file as traced text. */
export function written(file: SourceFile, start: number, end: number): Plain {
  return literal(file.text.slice(start, end), { file: file.path, start, end });
}

/** Makes `parse` run once for each version of a file. */
export function perFile<T>(parse: (file: SourceFile) => T): (file: SourceFile) => T {
  const results = new WeakMap<SourceFile, { value: T }>();
  return (file) => {
    const result = results.get(file) ?? { value: parse(file) };
    results.set(file, result);
    return result.value;
  };
}
