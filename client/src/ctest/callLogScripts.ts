import { callLogVariables, logFileVariable } from "./callLog";
import { deviceAccessScript } from "./deviceAccess";

const { AMD_LOG_LEVEL: level, AMD_LOG_MASK: mask } = callLogVariables;
const usersProlog = "ROCM_AUTHORING_TASK_PROLOG";

/**
 * Shell code that sets `access`, and turns the runtime's log on if there is no GPU. Under salloc it is in a job but is
 * no task of it, so the file named by `$prolog` decides again in each task. There, a log of the user's own is left be.
 */
export const callLogScript = [
  deviceAccessScript(),
  `logs() { export AMD_LOG_LEVEL=${level} AMD_LOG_MASK=${mask}; unset ${logFileVariable}; }`,
  `if [ "\${SLURM_JOB_ID:+job}$SLURM_PROCID" != job ]; then [ $access = possible ] || logs`,
  `elif [ "\${AMD_LOG_LEVEL:-0}" != 0 ]; then access=possible`,
  `else [ $access = possible ] || logs`,
  `access=unknown`,
  `export ${usersProlog}="$SLURM_TASK_PROLOG" SLURM_TASK_PROLOG="$prolog"`,
  `fi`,
].join("; ");

/** srun runs this on the node before each task, and applies what it prints to the task's environment. */
export const taskProlog = `#!/bin/sh
${deviceAccessScript()}
if [ $access = possible ]; then
  [ "$AMD_LOG_LEVEL" != ${level} ] || echo export AMD_LOG_LEVEL=0
  [ "$AMD_LOG_MASK" != ${mask} ] || echo unset AMD_LOG_MASK
elif [ "\${AMD_LOG_LEVEL:-0}" = 0 ]; then
  printf '%s\\n' 'export AMD_LOG_LEVEL=${level}' 'export AMD_LOG_MASK=${mask}' 'unset ${logFileVariable}'
fi
[ -z "$${usersProlog}" ] || exec "$${usersProlog}"
`;
