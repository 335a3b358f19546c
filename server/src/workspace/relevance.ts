// Not in other names, such as procmail, ship, hippo or hipe.
const rocmWord =
  /gfx\d|rocm(?<!procm)|amdgpu|amdgcn|amdhip|offload-arch|gpu_targ|(?<![a-z])(?:l|lib)?(?:hip(?!c?he|po|e(?![a-z])|erc)|hsa(?![a-z])|hsa(?:kmt|co)|rccl|miopen|migraphx|comgr|roc(?:::|blas|fft|rand|s[op]|prim|thrust|wmma|alution|prof|tracer|r-))/;
// The hashes of Guix and Nix hold any letters.
const notInHash = /(?<!"(?=[\da-z]{52}"|sha\d+[-:])[\w+/=:-]{0,100})/;
const mention = new RegExp(`(?:${rocmWord.source})${notInHash.source}`, "i");

/** The quick test that lets nearly all files go unparsed. It errs on the side of yes. */
export function mayConcernRocm(text: string): boolean {
  return mention.test(text);
}
