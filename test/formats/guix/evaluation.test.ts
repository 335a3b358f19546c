import { describe, expect, it } from "vitest";
import { outline } from "../../../server/src/values/strings";
import { alternatives } from "../../../server/src/values/text";
import { projectOf } from "../../support/check";
import { recipe } from "./support";

/** Every form that an expression's string can take, with ? for an unknown piece. */
async function formsOf(expression) {
  const project = await projectOf(
    recipe(
      `(inputs (list hipamd)) (arguments (list #:configure-flags #~(list (string-append "-DOUT=" #$${expression}))))`,
    ),
  );
  expect(project.notices).toEqual([]);
  const settings = project.units.flatMap((unit) => unit.settings).filter(({ name }) => name === "OUT");
  const forms = settings.flatMap(({ value }) => alternatives(value));
  return [...new Set(forms.map(({ value }) => outline(value).replaceAll("\uFFFC", "?")))].sort();
}

describe("Scheme", () => {
  it.each([
    [`(let ((a "1")) (let ((a "2") (b a)) (string-append a b)))`, "21"],
    [`(let* ((a "1") (a (string-append a "2"))) a)`, "12"],
    [
      `(let loop ((rest '("a" "b")) (sum "")) (if (null? rest) sum (loop (cdr rest) (string-append (car rest) sum))))`,
      "ba",
    ],
    [`(let () (define (twice x) (string-append x x)) (twice "a"))`, "aa"],
    [`((lambda* (a #:optional (b "b") #:key (c "c") d) (string-append a b c (or d "-"))) "a" #:c "C")`, "abC-"],
    [`((lambda (a . rest) (string-join rest a)) "+" "x" "y")`, "x+y"],
    ['(string-join `("a" ,(string-upcase "b") ,@(list "c" "d")) "")', "aBcd"],
    [`(cond ((string-prefix? "x" "abc") "1") ((assoc-ref '(("k" . "v")) "k") => identity) (else "3"))`, "v"],
    [`(case 'b ((a) "1") ((b c) "2") (else "3"))`, "2"],
    [`(match '("a" ("b" "c") "d" "e") (("x" . _) "no") ((a (_ c) rest ...) (apply string-append a c rest)))`, "acde"],
    [`(match "arm" ((or "x86" "i686") "pc") ((? string? other) other))`, "arm"],
    [`(format #f "~a-~d~~~{<~a>~^,~}" "a" 7 '("x" "y"))`, "a-7~<x>,<y>"],
    [`(string-join (map (cut string-append "-" <>) (delete "b" (string-split "a;b;c" #\\;))))`, "-a -c"],
    [`(string-join (filter-map (lambda (x) (and (string-suffix? "1" x) x)) '("a1" "b2" "c1")) ",")`, "a1,c1"],
    [`(fold string-append "" (lset-difference string=? '("a" "b" "c") '("b")))`, "ca"],
    [`(if (version>=? "6.10.0" "6.9") (version-major+minor "6.10.0") "old")`, "6.10"],
    [`(let ((a "1")) (set! a "2") a)`, "2"],
    [`"a\\"b\\\\c\\x41"`, 'a"b\\cA'],
    [`(string-append "a" #;"b" #| "c" |# "#$d")`, "a#$d"],
  ])("evaluates %s", async (expression, value) => expect(await formsOf(expression)).toEqual([value]));

  it.each([
    [`(if (elsewhere) "a" "b")`, ["a", "b"]],
    [`(string-append (if x "a" "b") (if x "c" "d"))`, ["ac", "bd"]],
    [`(string-join (append '("a") (if x '("b") '())) ",")`, ["a", "a,b"]],
    [`(let ((a "1")) (when x (set! a "2")) a)`, ["1", "2"]],
    [`(string-append "a" (elsewhere "b"))`, ["a?"]],
    [`(format #f "a~10,2fb" 1)`, ["a?"]],
    [`(let loop ((n x)) (if (zero? n) "end" (loop n)))`, ["?", "end"]],
    [`(match x ((a b) a) (_ "other"))`, ["?", "other"]],
    [`(string-join (map string-upcase x) ",")`, ["?"]],
  ])("follows what is undecided in %s", async (expression, forms) => expect(await formsOf(expression)).toEqual(forms));
});
