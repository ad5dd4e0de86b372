// Drives dist/ in headless Chromium, and compares what it counts with the desktop build.
// LEGWORK is the desktop binary, and CHROMIUM the browser if it is not on the PATH as `chromium`.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const dist = new URL("../dist/", import.meta.url);
const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const legwork = (args, input) => execFileSync(process.env.LEGWORK ?? "legwork", args.split(" "), { input, encoding: "utf8" });
const MICROMOUSE_SWITCH = [210, 286];
const SKIP_TO_END = [458, 688];

let server, browser, address;

before(async () => {
  server = createServer(async (request, response) => {
    const name = basename(request.url) || "index.html";
    const body = await readFile(new URL(name, dist)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  address = `http://127.0.0.1:${server.address().port}/`;
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });
});

after(async () => {
  await browser?.close();
  server?.close();
});

/** Runs `steps` on a fresh page, which must log no error. */
async function onPage(fragment, options, steps) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(120_000);
  await page.goto(address + fragment);
  await page.locator("#loading").waitFor({ state: "detached" });
  try {
    await steps(page);
  } finally {
    await page.context().close();
    assert.deepEqual(errors, []);
  }
}

/** Waits until the game has drawn a few more frames. */
async function frames(page) {
  for (let frame = 0; frame < 6; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Repeats `skip` until the title has the walk costs that the desktop build gives for `args`. */
async function finishesLike(page, args, skip) {
  const names = { dfs: "DFS", bfs: "BFS", astar: "A*", scout: "Scout", surveyor: "Surveyor" };
  const { runs } = JSON.parse(legwork(`solve ${args} --format json`));
  const wanted = `Legwork - walk cost: ${runs.map((run) => `${names[run.algo]} ${run.walk_cost.toLocaleString("en")}`).join(" / ")}`;
  for (let attempt = 0; attempt < 20 && (await page.title()) !== wanted; attempt++) {
    await skip();
    await frames(page);
  }
  assert.equal(await page.title(), wanted);
}

test("the opening race and its micromouse switch count as on the desktop", () =>
  onPage("", {}, async (page) => {
    const skip = () => page.keyboard.press("e");
    await finishesLike(page, "--seed 40", skip);
    await page.mouse.move(...MICROMOUSE_SWITCH);
    await frames(page);
    await page.mouse.click(...MICROMOUSE_SWITCH);
    await finishesLike(page, "--seed 40 --turn-penalty 2", skip);
  }));

test("a share link opens its maze and lanes, and touch works the controls", async () => {
  const lane = (algo) => `[[lane]]\nalgo = "${algo}"\nturn-penalty = 0.5\n`;
  const recipe = '[generated]\nkind = "wilson"\nsize = "21x34"\nbraid = 0.3\nseed = 123456789012\n';
  const code = legwork("convert - - --to code", `legwork = 1\n${recipe}${lane("astar")}${lane("surveyor")}`).trim();
  await onPage(`#${code}`, { hasTouch: true }, (page) => finishesLike(page, code, () => page.touchscreen.tap(...SKIP_TO_END)));
});

test("the scout's hunch, which is in floating point, chooses as on the desktop", () => {
  const scenario = 'legwork = 1\n[generated]\nsize = "100x100"\ndensity = 0.3\nseed = 5\n[[lane]]\nalgo = "scout"\n';
  const code = legwork("convert - - --to code", scenario).trim();
  return onPage(`#${code}`, {}, (page) => finishesLike(page, code, () => page.keyboard.press("e")));
});

test("every screen opens, and settings are kept in the browser's storage", () =>
  onPage("", {}, async (page) => {
    await finishesLike(page, "--seed 40", () => page.keyboard.press("e"));
    await page.keyboard.press("t");
    const settings = await page.waitForFunction(() => localStorage.getItem("legwork/settings.json"));
    assert.equal(JSON.parse(await settings.jsonValue()).content.layers.tree, true);

    const seen = [];
    for (const key of ["F2", "F3", "F4", "F5"]) {
      await page.keyboard.press(key);
      await frames(page);
      const tabs = (await page.screenshot({ clip: { x: 240, y: 0, width: 360, height: 44 } })).toString("base64");
      assert.ok(!seen.includes(tabs), `${key} opens another tab`);
      seen.push(tabs);
    }
  }));

test("files open and download through the browser", () =>
  onPage("", {}, async (page) => {
    const maze = "S..#\n.#..\n...G\n";
    await finishesLike(page, "--seed 40", () => page.keyboard.press("e"));
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
    await chooser.setFiles({ name: "maze.txt", mimeType: "text/plain", buffer: Buffer.from(maze) });
    await finishesLike(page, legwork("convert - - --to code", maze).trim(), () => page.locator("canvas").press("e"));

    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
    assert.equal(legwork("convert - - --to text", await readFile(await download.path())), maze);
  }));
