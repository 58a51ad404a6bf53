// The whole script of a lab's workers.
import { initSync } from "../generated/core.js";
import { cpuCalls } from "./cpu.js";
import { extensionCalls, loadWorld } from "./extensions.js";
import { gpuCalls } from "./gpu.js";
import { serve } from "./serve.js";

serve({ ...cpuCalls, ...extensionCalls, ...gpuCalls }, (module) => initSync({ module }), loadWorld);
