import "./style.css";
import { mount } from "svelte";
import { createLab } from "zeroshot-lab";
import App from "./App.svelte";
import { PACKED } from "./offline/packed.js";
import { messageOf } from "./words.js";

const status = document.getElementById("status");

// In a browser that cannot run the lab, browser-check.js has already turned the status into an alert.
if (status?.getAttribute("role") === "status") {
  try {
    const lab = await createLab(import.meta.env.MODE === "one-file" ? PACKED : {});
    mount(App, { target: document.body, props: { lab } });
    document.getElementById("loading")?.remove();
  } catch (error) {
    status.setAttribute("role", "alert");
    status.textContent = `The lab could not start (${messageOf(error)}). Check the connection, and reload the page.`;
  }
}
