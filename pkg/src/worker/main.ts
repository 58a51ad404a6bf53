// The whole script of a worker for simulated worlds.
import { initSync, loadWorld } from "../generated/core.js";
import { cpuCalls } from "./cpu.js";
import { gpuCalls, keepWorld } from "./gpu.js";
import { learningCalls, offerWorld } from "./learning.js";
import { serve } from "./serve.js";

serve(
  { ...cpuCalls, ...learningCalls, ...gpuCalls },
  (module) => initSync({ module }),
  (file) => {
    loadWorld(file);
    keepWorld(file);
    offerWorld(file);
  },
);
