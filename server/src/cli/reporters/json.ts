import type { Report } from "../report";

export function json({ files, findings }: Report): string {
  return JSON.stringify({ files, findings: findings.map((entry) => ({ ...entry, source: undefined })) }, null, 2);
}
