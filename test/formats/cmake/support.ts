import { asString } from "../../../server/src/values/strings";
import { alternatives } from "../../../server/src/values/text";
import { expectFindings, projectOf } from "../../support/check";

/** A project whose top file is `project(...)` and then `text`. */
export function project(text, more = {}) {
  return { "CMakeLists.txt": `project(demo CXX)\n${text}\n`, ...more };
}

export const check = (text, expected = [], options = {}) => expectFindings(project(text), expected, options);

export async function unitOf(text, more = {}) {
  const { units, notices } = await projectOf(project(text, more));
  if (notices.length > 0) throw new Error(notices[0].message);
  return units[0];
}

/** The forms that `${name}` can take after `text` has run; undefined stands for one that is unknown. */
export async function formsOf(name, text, more = {}) {
  const { settings } = await unitOf(`${text}\nset(ENV{PROBE} "\${${name}}")`, more);
  return alternatives(settings.at(-1).value).map(({ value }) => asString(value));
}
