// What the browser tests share: a built site, a real Chromium, and the checks that every page must pass.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { folder as writeProject, succeeds } from "../cli/harness.js";

export { writeProject };
export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** Runs the program in `cwd` and returns its standard output. It must succeed. */
export const headroom = (cwd, ...words) => succeeds(words, { cwd }).stdout;

/** Builds a project without PDFs. `url("a/b.html")` is that page's address on disk. */
export function buildSite(files) {
  const folder = writeProject(files);
  headroom(folder, "build", "--no-pdf");
  return { folder, url: (page) => pathToFileURL(path.join(folder, "public", page)).href };
}

// The headless shell is the same engine without a browser's windows, and takes half the processor time.
function findChromium() {
  const candidates = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  assert.ok(found, "Chromium is not on PATH: run `make setup test`, or set CHROMIUM to its path");
  return found;
}

const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", ...OFFLINE] });

let browser;

/** Each test file that opens a page ends with `after(closeBrowser)`. */
export async function closeBrowser() {
  await (await browser)?.close();
  browser = undefined;
}

/**
 * Opens `url` in a fresh profile, hands the page to `use`, and closes it. `options` are those of Playwright's
 * newContext: viewport, colorScheme, javaScriptEnabled; and `first`, a function to run in the page before its scripts.
 * A script error fails the test, and so does a request to anywhere but the page's own origin, which is never sent.
 */
export async function withPage(url, { first, ...options }, use) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({ viewport: DESKTOP, ...options });
  const faults = [];
  try {
    const isForeign = (target) => target.protocol.startsWith("http") && target.origin !== new URL(url).origin;
    await context.route(isForeign, (route) => {
      faults.push(`third-party request: ${route.request().url()}`);
      return route.abort();
    });
    const page = await context.newPage();
    page.setDefaultTimeout(30_000);
    page.on("pageerror", (error) => faults.push(`script error: ${error.message}`));
    if (first) await page.addInitScript(first);
    await page.goto(url);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Fails on any axe-core violation, in light and then in dark. */
export async function assertAccessible(page) {
  const axePath = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(fs.readFileSync(axePath, "utf8"));
  // Only the colours differ between the two schemes.
  for (const [colorScheme, rules] of [
    ["light", {}],
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
  ]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async (options) => {
      const results = await window.axe.run({ ...options, preload: false, resultTypes: ["violations"] });
      return results.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
    }, rules);
    assert.deepEqual(violations, [], `in ${colorScheme}:\n${violations.join("\n")}`);
  }
  await page.emulateMedia({ colorScheme: null });
}

/** The colour that a reader sees at a point of the window, as [red, green, blue]. */
export async function colourAt(page, x, y) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  const packed = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12)
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      packed.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  // With one pixel, no filter has a neighbour to refer to.
  return [...inflateSync(Buffer.concat(packed)).subarray(1, 4)];
}

/** Fails if the page scrolls sideways at 360 px. */
export async function assertFitsPhone(page) {
  const before = page.viewportSize();
  await page.setViewportSize(PHONE);
  const width = await page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    return document.documentElement.scrollWidth;
  });
  assert.ok(width <= PHONE.width, `the page is ${width} px wide on a ${PHONE.width} px screen`);
  await page.setViewportSize(before);
}
