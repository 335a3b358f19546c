import type { Handler } from "../call";
import { argumentCommands } from "./arguments";
import { controlCommands } from "./control";
import { externalProjectCommands } from "./externalProjects";
import { fileCommands } from "./files";
import { findCommands } from "./find";
import { includeCommands } from "./include";
import { linkCommands } from "./links";
import { listCommands } from "./lists";
import { mathCommands } from "./math";
import { optionCommands } from "./options";
import { packageCommands } from "./packages";
import { pathCommands } from "./paths";
import { processCommands } from "./processes";
import { projectCommands } from "./project";
import { propertyCommands } from "./properties";
import { rocmCmakeCommands } from "./rocmCmake";
import { stringCommands } from "./strings";
import { targetCommands } from "./targets";
import { templateCommands } from "./templates";
import { variableCommands } from "./variables";

/** Every command that we evaluate, but for those with a body. */
export const commands = new Map<string, Handler>(
  [
    argumentCommands,
    controlCommands,
    externalProjectCommands,
    fileCommands,
    findCommands,
    includeCommands,
    linkCommands,
    listCommands,
    mathCommands,
    optionCommands,
    packageCommands,
    pathCommands,
    processCommands,
    projectCommands,
    propertyCommands,
    rocmCmakeCommands,
    stringCommands,
    targetCommands,
    templateCommands,
    variableCommands,
  ].flatMap((table) => Object.entries(table)),
);
