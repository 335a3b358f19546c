/** A word that does not count inside other names, such as ship. It may follow "l" or "lib". */
const atStart = (word: string) => `${word}(?<=(?<![a-z])(?:l|lib)?${word})`;

const rocLibrary = "::|blas|fft|rand|s[op]|prim|thrust|wmma|alution|prof|tracer|r-";

// V8 skips through text the faster the fewer letters a pattern can start with, so three searches take less time than one.
const rocmWords = [
  ["rocm(?<!procm)", `${atStart("roc")}(?:${rocLibrary})`, atStart("rccl")],
  [`${atStart("hip")}(?!c?he|po|e(?![a-z])|erc)`, `${atStart("hsa")}(?:(?![a-z])|kmt|co)`, "gfx\\d"],
  ["amd(?:gpu|gcn|hip|devicelibs|_smi|-dbgapi)|offload-arch|gpu_targ", ...["miopen", "migraphx", "comgr"].map(atStart)],
];
// The hashes of Guix and Nix hold any letters.
const notInHash = /(?<!"(?=[\da-z]{52}"|sha\d+[-:])[\w+/=:-]{0,100})/;
const mentions = rocmWords.map((words) => new RegExp(`(?:${words.join("|")})${notInHash.source}`, "i"));

/** The quick test that lets nearly all files go unparsed. It errs on the side of yes. */
export function mayConcernRocm(text: string): boolean {
  return mentions.some((mention) => mention.test(text));
}
