export const header = (name = "lab tiles", imports = "") =>
  `(define-module (${name})\n  #:use-module (guix packages)\n  #:use-module (guix gexp)${imports})\n`;

/** A module with one package, which has `fields`, after the definitions `before`. */
export function recipe(fields, before = "") {
  return {
    "lab/tiles.scm": `${header()}${before}\n(define-public tiles\n  (package\n    (name "tiles")\n    (version "1.0")\n    ${fields}))\n`,
  };
}

export const flags = (code) => `(arguments (list #:configure-flags #~(list ${code})))`;
export const phase = (code) =>
  `(arguments (list #:phases #~(modify-phases %standard-phases (add-after 'unpack 'prepare (lambda* (#:key inputs tests? #:allow-other-keys) ${code})))))`;
export const component = (variable, name, version, more = "") =>
  `(define-public ${variable} (package (name "${name}") (version "${version}") ${more}))\n`;
