import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env["PATH"] ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env["CHROMIUM"] ?? onPath.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to the path of its program.");

export default defineConfig({
  outputDir: "../../build/playwright",
  reporter: "dot",
  workers: 1,
  // No test waits for time to pass, so these are reached only by one that has failed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions: { executablePath, args: ["--enable-unsafe-swiftshader", "--disable-background-networking"] },
    viewport: { width: 1120, height: 630 },
  },
  projects: [
    // With no graphics card, a picture costs by the pixel.
    { name: "tests", testMatch: "*.test.ts", use: { deviceScaleFactor: 0.25 } },
    { name: "pictures", testMatch: "pictures.ts", use: { deviceScaleFactor: 1.5 } },
  ],
});
