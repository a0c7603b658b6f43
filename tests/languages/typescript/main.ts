// Previews and deploys the stack in the current folder, and fails if the next preview shows a change.

import { LocalWorkspace } from "@pulumi/pulumi/automation";
import { declareFeatures } from "./features";
import { callFunctions } from "./functions";
import { declareReadme } from "./readme";

async function program() {
  const worker = declareReadme();
  return { address: worker.ipv4Address, ...declareFeatures(worker), ...(await callFunctions()) };
}

async function main() {
  const stack = await LocalWorkspace.selectStack(
    { stackName: "test", projectName: "languages", program },
    { workDir: "." },
  );
  const onOutput = (text: string) => process.stdout.write(text);
  await stack.preview({ onOutput });
  await stack.up({ onOutput });
  await stack.preview({ onOutput, refresh: true, expectNoChanges: true });
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
