// The tour of `npm start`, after packaging: the example's findings, then how to install.
import { execaNode } from "execa";

const { npm_package_name: name, npm_package_version: version } = process.env;

console.log("\n$ rocm-lint examples/mistakes\n");
const { exitCode } = await execaNode("dist/cli.js", ["examples/mistakes"], { stdio: "inherit", reject: false });
// The example has mistakes, so anything but "found some" is a failure.
if (exitCode !== 1) throw new Error(`rocm-lint ended with status ${exitCode}`);
console.log(`\nTo install the extension:\n\n    code --install-extension ${name}-${version}.vsix\n`);
