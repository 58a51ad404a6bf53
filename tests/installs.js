// Each way to install the lab, in a fresh folder, must give the same small Figure 2. `cargo xtask installs` runs this.
import { chromium } from "@playwright/test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { createLab } from "zeroshot-lab";
import { host, launchOptions } from "./host.js";

const LINK = "#v=1&experiment=figure-2&seeds=2&epochs=3";
const { csv, link } = await (await createLab()).run(LINK);
const checkout = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "zslab-"));
after(() => rmSync(scratch, { recursive: true }));

function run(cwd, line, ...more) {
  const [program, ...words] = line.split(" ");
  return String(execFileSync(program, [...words, ...more], { cwd, stdio: "pipe", maxBuffer: 1e8 }));
}

function folder(name, files = {}) {
  mkdirSync(join(scratch, name), { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), text);
  }
  return join(scratch, name);
}

test("cargo install --locked --git URL zslab", () => {
  const root = folder("git");
  run(root, "cargo install --locked zslab --root . --git", pathToFileURL(checkout).href);
  assert.equal(run(root, "bin/zslab run", LINK), csv);
});

test("the crates of cargo package", () => {
  const { packages } = JSON.parse(run(checkout, "cargo metadata --no-deps --format-version 1"));
  const crates = packages.filter(({ publish }) => publish === null);
  run(
    checkout,
    "cargo package --locked --allow-dirty --no-verify",
    ...crates.map(({ name }) => `-p${name}`),
  );
  const unpacked = folder("crates");
  const patches = crates.map(({ name, version }) => {
    run(
      unpacked,
      "tar -xzf",
      join(process.env.CARGO_TARGET_DIR, `package/${name}-${version}.crate`),
    );
    return `${name}.path = "${name}-${version}"\n`;
  });
  const [{ version }] = crates;
  folder("crates", {
    ".cargo/config.toml": `[patch.crates-io]\n${patches.join("")}`,
    "fresh/Cargo.toml": `[package]\nname = "fresh"\nedition = "2024"\n[dependencies]\nzeroshot-core = "${version}"\n`,
    "fresh/src/main.rs": readFileSync("crate/core/README.md", "utf8").match(
      /```rust\r?\n(.*?)```/s,
    )[1],
  });
  assert.equal(run(join(unpacked, "fresh"), "cargo run --release"), csv);
  assert.equal(run(join(unpacked, `zslab-${version}`), "cargo run --release -- run", LINK), csv);
});

test("pip install from a git URL, and from a wheel", () => {
  const root = folder("python", {
    "main.py": `import zslab\nprint(zslab.run("${LINK}").attrs["link"])`,
  });
  const source = `git+${pathToFileURL(checkout).href}#subdirectory=python`;
  const python = (...words) => run(root, process.env.ZSLAB_PYTHON, ...words);
  python("-m", "pip", "wheel", "--no-deps", "--wheel-dir", "wheels", source);
  python("-m", "venv", "fresh");
  run(root, "fresh/bin/pip install", join("wheels", readdirSync(join(root, "wheels"))[0]));
  // The link holds a fingerprint of the rows.
  assert.equal(run(root, "fresh/bin/python main.py").trim(), link);
});

test("the tarball of npm pack", async (t) => {
  const name = run(
    checkout,
    "npm pack --silent --workspace pkg --pack-destination",
    scratch,
  ).trim();
  const start = `import { createLab } from "zeroshot-lab";\nconst { csv } = await (await createLab()).run("${LINK}");\n`;
  function project(kind, files, ...more) {
    const root = folder(kind, { "package.json": '{ "type": "module" }', ...files });
    run(root, "npm install --no-audit", join(scratch, name), ...more);
    return root;
  }

  await t.test("in a fresh Node script", () => {
    assert.equal(
      run(project("node", { "main.js": `${start}process.stdout.write(csv);` }), "node main.js"),
      csv,
    );
  });

  const files = {
    "index.html": '<script type="module" src="main.js"></script>',
    "main.js": `${start}document.body.appendChild(document.createElement("pre")).textContent = csv;`,
  };
  const app = project("vite", files, "vite");
  const browser = await chromium.launch(launchOptions());
  t.after(() => browser.close());
  async function shown(url) {
    const page = await browser.newPage();
    await page.goto(url);
    return page.locator("pre").textContent({ timeout: 120_000 });
  }

  await t.test("in a fresh Vite app, built", async (t) => {
    run(app, "npx vite build --base ./");
    const hosted = await host(join(app, "dist"));
    t.after(hosted.close);
    assert.equal(await shown(hosted.site), csv);
  });

  // The dev servers of older versions move the package's code away from its files.
  for (const vite of ["vite", "vite@7", "vite@5"]) {
    await t.test(`in a fresh app, served by ${vite}`, async (t) => {
      const root = vite === "vite" ? app : project(vite, files, vite);
      const { createServer } = await import(
        pathToFileURL(join(root, "node_modules/vite/dist/node/index.js"))
      );
      const server = await (
        await createServer({ root, server: { host: "127.0.0.1", port: 0 } })
      ).listen();
      t.after(() => server.close());
      assert.equal(await shown(server.resolvedUrls.local[0]), csv);
    });
  }
});
