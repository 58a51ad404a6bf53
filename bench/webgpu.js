// What can be measured of the WebGPU engine on any adapter. Its speed is timed in the page.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { header, row } from "./report.js";

export async function webgpu({ newLab }) {
  const { page, time } = await newLab(1);
  header("WebGPU", "Measured");
  for (const objective of ["clip", "vicreg"]) {
    const dispatches = async (steps) => {
      await time(`series=${objective}_accuracy&engine=webgpu&seeds=2&pairs=500&epochs=${steps}`);
      return page.evaluate(() => {
        const count = (name) => window.calls.find((call) => call.name === name).reply.dispatches;
        return count("gpuTrain") - count("gpuCheck");
      });
    };
    row(
      `dispatches in a step of ${objective}`,
      ((await dispatches(3)) - (await dispatches(1))) / 2,
    );
  }
  const module = readFileSync("pkg/wasm/gpu.wasm");
  const [plain, packed] = [module, gzipSync(module)].map((bytes) =>
    (bytes.length / 1e6).toFixed(1),
  );
  row("its module", `${plain} MB; ${packed} MB gzipped`);
}
