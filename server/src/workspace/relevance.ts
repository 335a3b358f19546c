const rocmWord =
  /gfx\d|rocm|amdgpu|amdgcn|amdhip|offload-arch|gpu_targ|(?<![a-z])(?:l|lib)?(?:hip(?!c?he|po)|hsa(?![a-z])|hsa(?:kmt|co)|rccl|miopen|migraphx|comgr|roc(?:::|blas|fft|rand|s[op]|prim|thrust|wmma|alution|prof|tracer|r-))/i;

/** The quick test that lets nearly all files go unparsed. It errs on the side of yes. */
export function mayConcernRocm(text: string): boolean {
  return rocmWord.test(text);
}
