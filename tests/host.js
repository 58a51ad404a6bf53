// A plain static host, and a browser to visit it, for the tests and the benchmark.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** `cargo xtask test` leaves it there. */
export const ZSLAB = path("../target/tested/zslab");

/** Serves the site under /any/path/, and an empty page beside the package under /pkg/. */
export async function host(site = path("../dist")) {
  const folders = { "/any/path/": site, "/pkg/": path("../pkg") };
  const server = createServer((request, response) => {
    const prefix = Object.keys(folders).find((prefix) => request.url.startsWith(prefix));
    if (!prefix) return response.writeHead(404).end();
    if (request.url === "/pkg/") return response.setHeader("content-type", "text/html").end();
    request.url = request.url.slice(prefix.length - 1);
    sirv(folders[prefix], { dev: true })(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    site: `${origin}/any/path/`,
    bare: `${origin}/pkg/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Without the flag, a headless Chromium has no WebGPU adapter; with it, a software one. */
export function launchOptions({ webgpu = false } = {}) {
  return {
    executablePath: process.env.ZSLAB_CHROMIUM,
    args: webgpu ? ["--enable-unsafe-webgpu"] : ["--disable-features=WebGPUService"],
  };
}
