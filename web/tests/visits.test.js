// Coming back to the site: with no network, after a new version, and inside a course page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { engine } from "./browser.js";
import { codeOf, play, rest, waitFor } from "./game.js";

const keptVersions = (game) => game.driver.executeAsyncScript(async (answer) => {
  await navigator.serviceWorker.ready;
  answer((await caches.keys()).map((name) => name.split(" ").at(-1)));
});

test("the site opens with no network after one visit, and a new version keeps the drawings", () =>
  play({}, async (game, site) => {
    await game.open();
    await game.press("F2", "c");
    await waitFor(async () => (await game.drawings()).length, 1);
    const drawings = await game.drawings();
    await waitFor(async () => (await keptVersions(game)).length, 1);
    // Under WebDriver, WebKit has no HTTP cache.
    const downloads = site.requests.filter((path) => path.endsWith(".wasm")).length;
    assert.equal(downloads, engine === "webkit" ? 2 : 1);

    site.isDown = true;
    await game.open("?from=home");
    await game.press("e");
    await game.finishesLike(drawings[0]);

    Object.assign(site, { isDown: false, version: "v2" });
    await game.open("?from=mail");
    assert.ok(site.requests.includes("/legwork/v2/legwork_bg.wasm"), "the first visit takes up the new version");
    await waitFor(() => keptVersions(game), ["v2"]);

    site.isDown = true;
    await game.open("index.html");
    await game.press("e");
    await game.finishesLike(drawings[0]);
    assert.deepEqual(await game.drawings(), drawings);
  }));

test("the site can be added to a home screen", { skip: engine !== "chromium" && "only Chromium can be asked" }, () =>
  play({}, async (game) => {
    await game.open();
    const { installabilityErrors } = await game.driver.sendAndGetDevToolsCommand("Page.getInstallabilityErrors");
    assert.deepEqual(installabilityErrors, []);
  }));

test("an embedded race has no side panels, and takes neither the page's focus nor the visitor's race", () =>
  play({}, async (game, site) => {
    const code = codeOf("S...\n.##.\n...G\n");
    await game.open();
    await waitFor(async () => Boolean(await game.stored("race")));
    const own = await game.stored("race");

    site.extraHead = "";
    site.coursePage = `<!doctype html><h1>Lab 5</h1><iframe src="${site.address}?show=embed#${code}" width="640" height="400"></iframe>`;
    await game.driver.get(new URL("/course", site.address).href);
    await game.driver.switchTo().frame(0);
    await game.started();
    await game.finishesLike(code);
    assert.ok(!(await game.controls()).some(({ name }) => /^(File|Edit|New maze)/.test(name)));
    await game.keepPicture("embed");
    assert.deepEqual(await game.stored("race"), own);

    await game.driver.switchTo().defaultContent();
    await game.driver.navigate().refresh();
    await game.driver.switchTo().frame(0);
    await waitFor(() => game.run(() => !document.getElementById("loading")));
    await rest();
    assert.equal(await game.run(() => document.activeElement.tagName), "BODY");
  }));
