import "./style.css";
import { mount } from "svelte";
import { createLab } from "zeroshot-lab";
import App from "./App.svelte";
import { PACKED } from "./offline/packed.js";
import { messageOf } from "./words.js";

try {
  const lab = await createLab(import.meta.env.MODE === "one-file" ? PACKED : {});
  mount(App, { target: document.body, props: { lab } });
  document.getElementById("loading")?.remove();
} catch (error) {
  const advice =
    typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError
      ? "It needs WebAssembly with SIMD: Chrome 116, Firefox 124, Safari 17.4 or later, with WebAssembly allowed."
      : "Check the connection, and reload the page.";
  const status = document.getElementById("status");
  status?.setAttribute("role", "alert");
  status?.replaceChildren(`The lab could not start (${messageOf(error)}). ${advice}`);
}
