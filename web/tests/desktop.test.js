// The site with a mouse and a keyboard.

import assert from "node:assert/strict";
import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { engine } from "./browser.js";
import { codeOf, lanes, legwork, play, rest, traceOf, waitFor } from "./game.js";

test("a click on a still page works, and the race counts as on the desktop and outlasts a reload", () =>
  play({}, async (game) => {
    await game.open();
    await game.press("e");
    await game.finishesLike("--seed 40");
    await game.click("Micromouse");
    await game.press("e");
    await game.finishesLike("--seed 40 --turn-penalty 2");
    await game.keepPicture("desktop");
    await game.reload();
    await game.press("e");
    await game.finishesLike("--seed 40 --turn-penalty 2");
  }));

test("every search counts as on the desktop, over many seeds", () =>
  play({}, async (game) => {
    await game.open();
    const groups = [
      lanes(["dfs", "bfs", "astar", "dijkstra", "greedy", "scout"]),
      lanes(["surveyor", "tremaux", "wall-left", "wall-right", "scout", "astar"], "turn-penalty = 0.37"),
      lanes(["jps", "bidirectional", "astar"], 'moves = "8"'),
    ];
    await game.press("Space");
    for (let seed = 18; seed < 42; seed++) {
      const maze = legwork(`generate --seed ${seed} --solvable --to legwork`).replace(/\[\[lane]][^]*/, "");
      const code = codeOf(maze + groups[seed % groups.length]);
      await game.drop("code.txt", code);
      await waitFor(async () => (await game.stored("race"))?.code, code);
      await game.driver.actions().sendKeys("e").perform();
      await game.finishesLike(code);
    }
  }));

test("every screen opens, and two tabs keep their own drawings and both their settings", () =>
  play({}, async (game) => {
    const empty = 'legwork = 1\n[generated]\nsize = "9x9"\ndensity = 0.0\nseed = 1\nstart = [0, 0]\ngoals = [[8, 8]]\n';
    await game.open(`#${codeOf(empty + lanes(["dfs", "bfs"]))}`);
    const first = await game.driver.getWindowHandle();
    for (const [key, sign] of [["F3", "Save CSV"], ["F4", /^Top speed/], ["F5", /^Today's maze/], ["F2", /^Undo/]]) {
      await game.press(key);
      await game.find(sign);
    }
    await game.click([600, 360]);
    await waitFor(async () => (await game.drawings()).length, 1);
    const [drawn] = await game.drawings();

    await game.newTab();
    await game.open(`#${drawn}`);
    await game.press("F2", "c");
    await game.click([500, 250]);
    await waitFor(async () => (await game.drawings()).length, 2);
    await game.press("F1", "t");
    await rest();
    await game.driver.switchTo().window(first);
    await game.press("F1", "o");
    const settings = async () => game.stored("settings").then((settings) => [settings?.layers.tree, settings?.solvable_only]);
    await waitFor(settings, [true, false]);

    await game.reload();
    await game.press("e");
    await game.finishesLike(drawn);
    assert.equal((await game.drawings()).length, 2);
  }));

test("files open, drop and download, and a drawing stays stored after a download", () =>
  play({}, async (game) => {
    const [maze, file] = ["S..#\n.#..\n...G\n", `${await mkdtemp(`${tmpdir()}/legwork-`)}/maze.txt`];
    await writeFile(file, maze);
    await game.open();
    await game.press("e", "Control+o");
    await rest();
    await game.driver.findElement({ css: "input[type=file]" }).sendKeys(file);
    await game.finishesLike(codeOf(maze));
    await game.press("Control+s");
    assert.equal(legwork("convert - - --to text", (await game.download()).bytes), maze);

    await rest(10_000);
    const other = "S.#.\n....\n.#.G\n";
    await game.drop("maze.png", legwork("convert - - --to png", Buffer.from(other), "buffer"));
    await game.finishesLike(codeOf(other));

    await game.press("F2", "c");
    await waitFor(async () => (await game.drawings()).length, 1);
    await game.press("Control+Shift+s");
    await game.press("Control+a", ..."mine");
    await game.press("Return");
    assert.equal((await game.download()).name, "mine.legwork");
    await rest();
    assert.equal((await game.drawings()).length, 1);

    await game.press("F3");
    await game.press("Control+p");
    const { bytes } = await game.download();
    assert.deepEqual([bytes.readUInt32BE(16), bytes.readUInt32BE(20)], [1280, 720]);
    assert.ok(bytes.length > 30_000, "a picture of the screen is not blank");
  }));

test("a dropped trace gets a lane, which counts as on the desktop", () =>
  play({}, async (game) => {
    const [code, file] = [codeOf(legwork("generate --seed 40")), `${await mkdtemp(`${tmpdir()}/legwork-`)}/trace.txt`];
    const trace = traceOf(code, "clockwise", "chatty");
    await writeFile(file, trace);
    await game.open(`#${code}`);
    await game.drop("trace.txt", trace);
    await game.find(/Yours/);
    await game.press("e");
    await game.finishesLike(`${code} --replay ${file}`);
    await game.keepPicture("trace");
  }));

test("a link opens paused at its step, and a reload opens that step again", () =>
  play({}, async (game) => {
    const code = codeOf("S...\n.##.\n...G\n");
    await game.open(`?at=500#${code}`);
    await game.finishesLike(code);
    await game.open(`?pace=cells&at=2&show=code#${code}`);
    await rest();
    const counters = () => game.run(() => document.getElementById("counters").textContent);
    const before = await counters();
    assert.match(before, /\d/);
    await game.reload();
    await waitFor(counters, before);
    assert.equal(await game.run(() => document.title), "Legwork");
  }));

test("a copied link opens again when it is pasted", () =>
  play({}, async (game) => {
    const code = codeOf("S...\n.##.\n...G\n");
    await game.open(`#${code}`);
    await game.press("Control+k");
    // WebKit may want a click of its own.
    const asksForClick = () => game.run(() => document.getElementById("by-hand").open);
    await rest();
    if (engine === "webkit" && (await asksForClick())) await game.driver.findElement({ css: "[value=copied]" }).click();
    await game.find(/^Copied a link/);
    await game.press("Shift+n", "F2", "c", "F1");
    await waitFor(async () => (await game.drawings()).length, 1);
    await game.press("Control+v");
    await game.press("e");
    await game.finishesLike(code);
  }));

test("with no clipboard, as on plain http, the link is copied only by a click", () =>
  play({ head: "<script>delete Navigator.prototype.clipboard; delete Navigator.prototype.serviceWorker</script>" }, async (game, site) => {
    await game.open();
    await game.press("e", "Control+k");
    const shown = () => game.run(() => document.querySelector("#by-hand[open] textarea")?.value ?? "");
    await waitFor(async () => (await shown()).startsWith(`${site.address}#LW1-`));
    assert.ok(!(await game.controls()).some(({ name }) => name.startsWith("Copied")));
    await game.driver.findElement({ css: "[value=copied]" }).click();
    await game.find(/^Copied a link/);
  }));

test("on a Mac the keys are Cmd", () =>
  play({ head: '<script>Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (Macintosh)" })</script>' }, async (game) => {
    await game.open();
    await game.press("e", "Meta+i");
    await game.find(/^A share code, a link/);
    await game.press("Escape");
    await game.press("?");
    await game.find(/Cmd\+O/);
    assert.ok(!(await game.controls()).some(({ name }) => name.includes("Ctrl")));
  }));

test("blocked storage and a cut link are each reported", () =>
  play({ head: '<script>Object.defineProperty(window, "localStorage", { get() { throw new DOMException("blocked") } })</script>' }, async (game) => {
    await game.open("#LW1");
    await game.find(/share code|link/);
    await game.find(/Not stored/);
  }));

test("a screen reader can use the controls, and is told the counters and the result", () =>
  play({}, async (game) => {
    await game.open();
    await game.find("Skip to the end");
    await game.run(() => document.querySelector('[aria-label="Skip to the end"]').click());
    await game.finishesLike("--seed 40");
    const text = (id) => game.run((id) => document.getElementById(id).textContent.replaceAll(",", ""), id);
    for (const run of JSON.parse(legwork("solve --seed 40 --format json")).runs) assert.match(await text("counters"), new RegExp(`\\b${run.walk_cost}\\b`));
    await waitFor(async () => /walked the least/.test(await text("news")));
    await game.press("Tab");
    await waitFor(() => game.run(() => Boolean(document.getElementById(document.activeElement.getAttribute("aria-activedescendant")))));
  }));
