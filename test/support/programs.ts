import which from "which";

/** The path of a program on PATH, or undefined. Daemons are in sbin, which an ordinary user's PATH lacks. */
export function findProgram(name) {
  return which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin` }) ?? undefined;
}
