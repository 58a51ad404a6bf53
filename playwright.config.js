import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/host.js";

export default defineConfig({
  testDir: "tests/browser",
  // The page uses every core by itself. A second test only fills the gaps.
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 120_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // A service worker would hide requests from the tests that hold or fail them.
  use: {
    launchOptions: launchOptions(),
    serviceWorkers: "block",
    viewport: { width: 1280, height: 720 },
  },
});
