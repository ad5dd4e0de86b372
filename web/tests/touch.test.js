// The site on a phone, by touch alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Key } from "selenium-webdriver";

import { codeOf, play, rest, waitFor } from "./game.js";

const SIDES = { N: [-1, 0], S: [1, 0], W: [0, -1], E: [0, 1] };

/** The middle of a cell of the board, which shows a whole maze of `size`. */
async function cell(game, [rows, cols], [row, col]) {
  const { x, y, width, height } = await game.find(/^Maze\b/);
  const side = Math.min(width / cols, height / rows);
  return [x + width / 2 + (col + 0.5 - cols / 2) * side, y + height / 2 + (row + 0.5 - rows / 2) * side];
}

/** Follows `moves` from `from`, and taps the cell at each `_`. */
async function tapCells(game, size, from, moves) {
  for (const move of moves) {
    if (move === "_") await game.tap(await cell(game, size, from));
    else from = from.map((at, axis) => at + SIDES[move][axis]);
  }
}
const walk = (moves) => moves.replace(/./g, "$&_");

/** Drags the list under the top bar until the control is in the middle of the screen. */
async function scrollTo(game, name, height) {
  await rest();
  const [, y] = await game.placeOf(name);
  for (let left = y - height / 2; left > 20; left -= height - 120) {
    const [from, to] = [height - 40, height - 40 - Math.min(left, height - 120)];
    // The finger stops before it lifts, so that the list does not fly on.
    await game.drag("touch", [from, from - 10, to, to, to, to].map((y) => [9, y]));
  }
}

const levels = {
  "First steps": (game) => tapCells(game, [5, 9], [1, 0], walk("EENEESEEESSE")),
  "One brick": async (game) => (await tapCells(game, [7, 9], [3, 7], "_"), game.tap(/^Start /)),
  "The stack": (game) => tapCells(game, [5, 7], [2, 2], "W_N_W_N_SSEEE_E_S_S_E_NNNW_E_E_"),
  "First run": async (game) => {
    await tapCells(game, [6, 6], [5, 0], walk("NESENN"));
    await game.tap("I have seen enough", "Up, or forward", "Down, or turn around", "Up, or forward", "Race!");
  },
};

for (const [size, density] of [[[390, 720], 3], [[844, 390], 2]]) {
  test(`a race with Micromouse and a level of each game are finished by touch at ${size.join("x")}`, () =>
    play({ size, density }, async (game) => {
      await game.open();
      await game.tap("Micromouse", "Skip to the end");
      await game.finishesLike("--seed 40 --turn-penalty 2");
      await game.keepPicture(`${size[0]}-race`);
      await game.tap("Play");
      for (const [title, solve] of Object.entries(levels)) {
        await scrollTo(game, new RegExp(title), size[1]);
        await game.tap(new RegExp(title));
        await rest();
        await solve(game);
        await game.find("Gold!");
        await game.keepPicture(`${size[0]}-${title}`);
        await game.tap("Levels");
      }
    }));
}

/** Types over the page's own field, which is what raises a phone's keyboard. */
async function type(game, held, text, button = "OK") {
  await waitFor(() => game.run(() => document.activeElement.closest("#typing") && document.activeElement.value), held);
  await game.driver.actions().sendKeys(text.replaceAll("\n", Key.RETURN)).perform();
  await game.keepPicture("typing");
  await game.driver.findElement({ xpath: `//button[.="${button}"]` }).click();
}

test("a seed, a size and a maze are typed by touch, and a pinch zooms", () =>
  play({ size: [360, 640] }, async (game) => {
    await game.open();
    await game.tap("Skip to the end", "Settings", "Seed");
    await type(game, "40", "7", "Cancel");
    await game.tap("Seed");
    await type(game, "40", "41");
    await game.tap("Rows");
    await type(game, "30", "12");
    await game.tap("Close", "Skip to the end");
    await game.finishesLike("--seed 41 --size 12x30 --solvable");

    const maze = "S..#\n.#..\n...G";
    await game.tap("File", "Paste or type…", "Maze or code");
    await type(game, "", maze);
    await game.tap("Open", "Skip to the end");
    await game.finishesLike(codeOf(maze));

    const isZoomed = async () => (await game.controls()).some(({ name }) => name === "Whole maze");
    assert.equal(await isZoomed(), false);
    const [x, y] = await game.placeOf(/^Board 1/);
    await game.drag("touch", ...[-1, 1].map((way) => [10, 20, 35, 50].map((gap) => [x + way * gap, y])));
    await waitFor(isZoomed);
  }));
