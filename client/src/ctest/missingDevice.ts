const noDevice =
  /\bhipErrorNoDevice\b|no ROCm-capable device|No HIP GPUs are available|\bhsa_init failed\b|ROCk module is NOT loaded|Unable to open \/dev\/kfd/;

// These have other causes too, so they count only where there is known to be no GPU.
const noDeviceWhereAbsent = [
  /\bhipErrorInvalidDevice\b|invalid device ordinal|\bHSA_STATUS_ERROR_OUT_OF_RESOURCES\b|\bhsa_init\b.{0,20}\bfail/,
  /\bhip ?error\W{1,3}10[01]\b/i,
  /\bno ((AMD|HIP|ROCm|usable)[ -])*(GPU|device)s?( devices?)?( (is|are|was|were))? (found|available|detected|present)\b/i,
  /OMP_TARGET_OFFLOAD.{0,40}\b(no|not available)\b|offloading is mandatory/i,
];

/** The first line which says that the program got no GPU. */
export function findMissingDevice(lines: string[], gpuAbsent: boolean): string | undefined {
  const patterns = gpuAbsent ? [noDevice, ...noDeviceWhereAbsent] : [noDevice];
  return lines.find((line) => patterns.some((pattern) => pattern.test(line)))?.trim();
}
