import type { Budget } from "../../values/budget";
import type { Flow } from "../../values/flow";
import { standardForms } from "./forms";
import { Scheme } from "./interpreter";
import { provideListProcedures } from "./listProcedures";
import { provideStringProcedures } from "./stringProcedures";

/** An interpreter with the part of Guile that package definitions use. */
export function standardScheme(reading: { budget: Budget; flow: Flow }): Scheme {
  const scheme = new Scheme(reading);
  scheme.provideMacros(standardForms);
  provideListProcedures(scheme);
  provideStringProcedures(scheme);
  return scheme;
}
