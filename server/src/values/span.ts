/** A stretch of a file, in UTF-16 offsets of its text with "\n" line ends and no byte-order mark. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

export function spanKey({ file, start, end }: Span): string {
  return `${start}-${end}@${file}`;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}
