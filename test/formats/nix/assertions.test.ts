import { expect, it } from "vitest";
import { findingsOf } from "../../support/check";

const kiln = (inputs = "[ rocm-thunk ]") =>
  `stdenv.mkDerivation { pname = "kiln"; buildInputs = [ clr ] ++ ${inputs}; }`;
const forTools = kiln("lib.optional tools rocm-thunk");

it.each([
  ["warning", `assert rocm-thunk != null; ${kiln()}`],
  ["warning", `assert clr != null && null != rocm-thunk; ${kiln()}`],
  ["warning", `assert lib.assertMsg (rocm-thunk != null) "needed"; ${kiln()}`],
  ["warning", `let inputs = [ rocm-thunk ]; in assert rocm-thunk != null; { kiln = ${kiln("inputs")}; }`],
  ["warning", `assert tools -> rocm-thunk != null; ${forTools}`],
  ["information", kiln()],
  ["information", `assert zlib != null; ${kiln()}`],
  ["information", `assert rocm-thunk == null; ${kiln()}`],
  ["information", `assert rocm-thunk != null || zlib != null; ${kiln()}`],
  ["information", `assert lib.versionOlder clr.version "6.3" -> rocm-thunk != null; ${kiln()}`],
  ["information", `{ kiln = ${kiln()}; other = assert rocm-thunk != null; zlib; }`],
])("gives %s for a removed input that defaults to null in %s", async (severity, body) => {
  const text = `{ lib, stdenv, clr, zlib ? null, rocm-thunk ? null, tools ? true }:\n${body}`;
  const findings = await findingsOf({ "default.nix": text }, { rocm: "6.4.3" });
  expect(findings.map((each) => `${each.severity} ${each.code}`)).toEqual([`${severity} removed-rocm-component`]);
});
