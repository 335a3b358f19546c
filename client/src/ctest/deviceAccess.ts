/**
 * "denied": the machine has AMD's driver, but this user or job may not use a GPU.
 * "unknown": each test may run here or go on to other nodes, as under salloc.
 */
export type DeviceAccess = "possible" | "absent" | "denied" | "unknown";

/**
 * Shell code that sets `access` for the place where it runs. The runtime needs /dev/kfd and a render node; a user
 * outside the render group gets neither, and a job that asked for no GPU gets no render node. WSL has /dev/dxg instead.
 */
export function deviceAccessScript(devices = "/dev"): string {
  return [
    `opens() { for file; do [ -r "$file" ] && [ -w "$file" ] && return; done; false; }`,
    `if [ -e ${devices}/dxg ]; then access=possible`,
    `elif [ ! -e ${devices}/kfd ]; then access=absent`,
    `elif opens ${devices}/kfd && opens ${devices}/dri/renderD*; then access=possible`,
    `else access=denied; fi`,
  ].join("; ");
}

export const deniedNote =
  "The tests may not open /dev/kfd or any /dev/dri/renderD*, so those that need a GPU will be skipped. " +
  "Join the group that owns these files (render or video), or have the launcher ask for a GPU.";
