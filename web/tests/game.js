// Uses the game as a person does: with a rest before each input, and never the same input twice.
// Controls are found by their names, in the list that the page makes for screen readers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { Key } from "selenium-webdriver";
import { Command, Name } from "selenium-webdriver/lib/command.js";

import { engine, startBrowser } from "./browser.js";
import { serve } from "./site.js";

const quiet = { stdio: "pipe", maxBuffer: Infinity };
/** The desktop build, whose results the page must match. */
export const legwork = (args, input, encoding = "utf8") => execFileSync(process.env.LEGWORK ?? "legwork", args.split(" "), { input, encoding, ...quiet });
export const codeOf = (text) => legwork("convert - - --to code", text).trim();
export const lanes = (algos, settings = "") => algos.map((algo) => `[[lane]]\nalgo = "${algo}"\n${settings}\n`).join("");
const student = fileURLToPath(new URL("../../tests/data/students/search.py", import.meta.url));
/** What a student's BFS prints for the maze of a share code. */
export const traceOf = (code, ...habits) =>
  execFileSync("python3", [student, "bfs", ...habits], { input: legwork("solve - --print-input", code), encoding: "utf8", ...quiet });
export const rest = (ms = 1200) => sleep(ms);

/** Waits up to PATIENCE seconds for `look` to give `wanted`. */
export async function waitFor(look, wanted = true) {
  for (const began = Date.now(); Date.now() - began < 1000 * (process.env.PATIENCE ?? 90); await sleep(100)) {
    if (JSON.stringify(await look()) === JSON.stringify(wanted)) return;
  }
  assert.deepEqual(await look(), wanted);
}

/** Runs `steps` with a fresh browser and site. The pages must log no error. */
export async function play({ size = [1280, 720], density = 1, head = "" }, steps) {
  const [site, driver] = [await serve(), await startBrowser(density)];
  // No desktop browser's window gets as narrow as a phone.
  site.extraHead = `<style>main { width: ${size[0]}px; height: ${size[1]}px }</style>${head}`;
  try {
    await driver.manage().window().setRect({ x: 0, y: 0, width: Math.max(size[0], 500) + 20, height: size[1] + 200 });
    await steps(new Game(driver, site), site);
    await rest(300);
    assert.deepEqual(site.errors, []);
  } catch (error) {
    site.errors.forEach((logged) => console.log(logged));
    await new Game(driver, site).keepPicture("failure").catch(() => {});
    throw error;
  } finally {
    await driver.quit();
    site.close();
  }
}

class Game {
  constructor(driver, site) {
    Object.assign(this, { driver, site });
  }

  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  async open(link = "") {
    // Firefox's driver does not wait for an address that has the same `#` part as the last.
    await this.driver.get("about:blank");
    await this.driver.get(this.site.address + link);
    await this.started();
  }

  async newTab() {
    const { width, height } = await this.driver.manage().window().getRect();
    // WebKit's driver hangs on a second tab.
    await this.driver.switchTo().newWindow(engine === "webkit" ? "window" : "tab");
    await this.driver.manage().window().setRect({ width, height });
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.started();
  }

  async started() {
    await waitFor(() => this.run(() => document.querySelector("#loading")?.innerText ?? "started"), "started");
    await this.run(() => document.getElementById("list-controls").click());
    await waitFor(async () => (await this.controls()).length > 0);
  }

  controls() {
    return this.run(() => [...document.querySelectorAll("#controls div")].map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return { name: control.getAttribute("aria-label") ?? control.textContent, role: control.getAttribute("role"), x, y, width, height };
    }));
  }

  /** The last control with this name, which is the one on top. */
  async find(name) {
    const isIt = (control) => (name instanceof RegExp ? name.test(control.name) : control.name === name);
    let all;
    await waitFor(async () => ((all = await this.controls()).some(isIt) ? name : all.map((control) => control.name)), name);
    return all.findLast((control) => isIt(control) && control.role) ?? all.findLast(isIt);
  }

  /** `target` is a control's name, or a place. */
  async placeOf(target) {
    if (Array.isArray(target)) return target;
    const { x, y, width, height } = await this.find(target);
    return [x + width / 2, y + height / 2];
  }

  /** Presses each pointer at the first place of its path, moves it through the rest, and lifts it. */
  async drag(pointerType, ...paths) {
    if (pointerType === "touch" && engine === "webkit") return this.run(makeTouches, paths);
    const to = ([x, y], duration) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration });
    const pause = (duration) => ({ type: "pause", duration });
    const actions = paths.map(([first, ...others], at) => ({
      type: "pointer",
      id: `${pointerType} ${at}`,
      parameters: { pointerType },
      // A mouse rests where it will click. A person's press and release come in different frames.
      actions: [to(first, 0), pause(pointerType === "mouse" ? 1200 : 0), { type: "pointerDown", button: 0 }, pause(100),
        ...others.map((place) => to(place, 100)), { type: "pointerUp", button: 0 }],
    }));
    await this.driver.execute(new Command(Name.ACTIONS).setParameter("actions", actions));
  }

  async click(target) {
    await rest(500);
    await this.drag("mouse", [await this.placeOf(target)]);
  }

  async tap(...targets) {
    for (const target of targets) {
      await rest();
      await this.drag("touch", [await this.placeOf(target)]);
    }
  }

  /** Keys such as "e", "F2" and "Control+s". */
  async press(...chords) {
    await rest();
    for (const chord of chords) await this.pressAtOnce(chord);
  }

  pressAtOnce(chord) {
    if (engine === "webkit" && chord.startsWith("Meta+")) return this.run(makeMetaChord, chord.at(-1));
    const keys = chord.split("+").map((key) => Key[key.toUpperCase()] ?? key);
    const actions = this.driver.actions();
    keys.forEach((key) => actions.keyDown(key));
    keys.reverse().forEach((key) => actions.keyUp(key));
    return actions.perform();
  }

  /** A file dropped on the page. WebDriver cannot drag from outside the browser. */
  async drop(name, bytes) {
    await this.run((name, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt())], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, name, Buffer.from(bytes).toString("base64"));
  }

  async download() {
    await waitFor(() => this.run(() => window.downloads?.length > 0));
    const { name, bytes } = await this.run(() => window.downloads.shift());
    return { name, bytes: Buffer.from(bytes) };
  }

  /** Waits until the title has the walk costs that the desktop build gives for `args`. */
  async finishesLike(args) {
    const { runs } = JSON.parse(legwork(`solve ${args} --format json`));
    const wanted = runs.filter((run) => run.walk_cost !== null).map((run) => Number(run.walk_cost.toFixed(2)));
    const title = () => this.run(() => document.title.replaceAll(",", ""));
    await waitFor(async () => [...(await title()).matchAll(/ ([\d.]+)( \/|$)/g)].map((cost) => Number(cost[1])), wanted);
  }

  async stored(name) {
    return JSON.parse(await this.run((key) => localStorage.getItem(key), `legwork/${name}.json`))?.content;
  }

  async drawings() {
    return ((await this.stored("drawings"))?.list ?? []).map((drawing) => drawing.code);
  }

  /** Writes what the browser shows into the folder PICTURES, if that is set. */
  async keepPicture(name) {
    if (!process.env.PICTURES) return;
    await rest();
    const file = `${process.env.PICTURES}/${engine}-${name}.png`;
    // WebKit's driver hangs on a screenshot, so ImageMagick takes the display.
    if (engine === "webkit") execFileSync("import", ["-window", "root", "-trim", file]);
    else await writeFile(file, await this.driver.takeScreenshot(), "base64");
  }
}

/** Runs in the page, since the driver for WebKit has no touch. */
async function makeTouches(paths) {
  const send = async (type, step) => {
    for (const [finger, path] of paths.entries()) {
      const [clientX, clientY] = path.at(step);
      const button = type === "pointermove" ? -1 : 0;
      const touch = { pointerType: "touch", pointerId: finger + 2, isPrimary: finger === 0, clientX, clientY, button, bubbles: true };
      // A real move lists itself among the moves that it stands for, and winit reads only that list.
      const coalescedEvents = [new PointerEvent(type, touch)];
      document.querySelector("canvas").dispatchEvent(new PointerEvent(type, { ...touch, coalescedEvents }));
    }
    await new Promise((done) => setTimeout(done, 100));
  };
  await send("pointerdown", 0);
  for (let step = 1; step < paths[0].length; step++) await send("pointermove", step);
  await send("pointerup", -1);
}

/** Runs in the page, since the driver for WebKit presses Alt in place of Meta. */
function makeMetaChord(letter) {
  const [meta, key] = [{ key: "Meta", code: "MetaLeft" }, { key: letter, code: `Key${letter.toUpperCase()}` }];
  for (const [type, which, metaKey] of [["keydown", meta, true], ["keydown", key, true], ["keyup", key, true], ["keyup", meta, false]]) {
    document.activeElement.dispatchEvent(new KeyboardEvent(type, { ...which, metaKey, bubbles: true }));
  }
}
