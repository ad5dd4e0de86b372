// Times the site's long jobs at the usual size and at ten times it. Run web/test once first: it installs what this needs.
//   LEGWORK=target/release/legwork node benches/browser.js [WORD...]      ENGINE chooses the browser

import { codeOf, lanes, legwork, play, rest, traceOf, waitFor } from "../web/tests/game.js";

const cornerToCorner = (side) => `--size ${side}x${side} --seed 1 --solvable --start 0,0 --goal ${side - 1},${side - 1}`;
const text = (side) => legwork(`generate ${cornerToCorner(side)} --density 0.25`);
const code = (side, ...race) => codeOf(legwork(`generate ${cornerToCorner(side)} --density 0.25 --to legwork`).replace(/\[\[lane]][^]*/, "") + lanes(...race));
const hasEnded = (game) => waitFor(() => game.run(() => document.title !== "Legwork"));
const hasDownloaded = (game) => waitFor(() => game.run(() => window.downloads?.length > 0));

/** Runs in the page: a photograph of the maze, with ten pixels to a cell. */
async function jpeg(rows) {
  const canvas = new OffscreenCanvas(10 * rows[0].length, 10 * rows.length);
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => [...row].forEach((cell, x) => {
    pen.fillStyle = { "#": "black", S: "green", G: "red" }[cell] ?? "white";
    pen.fillRect(10 * x, 10 * y, 10, 10);
  }));
  window.dropped = new DataTransfer();
  dropped.items.add(new File([await canvas.convertToBlob({ type: "image/jpeg" })], "maze.jpg"));
}

// Each job gets ready, and gives the part to time.
const jobs = {
  async race(game, side) {
    await game.open(`?at=0#${code(side, ["dfs", "bfs", "astar"])}`);
    return () => game.pressAtOnce("e").then(() => hasEnded(game));
  },
  async turns(game, side) {
    await game.open(`?at=0#${code(side, ["astar"], "turn-penalty = 2")}`);
    return () => game.pressAtOnce("e").then(() => hasEnded(game));
  },
  async trace(game, side) {
    const [maze, trace] = [code(side, ["dfs"]), traceOf(code(side, ["dfs"]))];
    await game.open(`?at=0#${maze}`);
    return async () => {
      await game.drop("trace.txt", trace);
      await game.find(/Yours/);
      await game.pressAtOnce("e");
      await hasEnded(game);
    };
  },
  async json(game, side) {
    await game.open("?at=0");
    const rows = text(side).trim().split("\n").map((row) => [...row].map((cell) => ({ "#": 1, ".": 0 })[cell] ?? cell));
    return () => game.drop("maze.json", JSON.stringify(rows)).then(() => game.find(new RegExp(`${side} × ${side}`)));
  },
  async jpeg(game, side) {
    await game.open("?at=0");
    await game.run(jpeg, text(side).trim().split("\n"));
    const drop = () => void dispatchEvent(new DragEvent("drop", { dataTransfer: dropped }));
    return () => game.run(drop).then(() => game.find(new RegExp(`${side} × ${side}`)));
  },
  async gif(game, side) {
    await game.open(`?at=0#${code(side, ["dfs", "bfs", "astar"])}`);
    return () => game.pressAtOnce("Control+g").then(() => hasDownloaded(game));
  },
  async report(game, side) {
    if (side > 100) return null;
    await game.open("?at=0");
    await game.press("F3");
    await rest(10_000);
    const place = await game.placeOf("Save report");
    return () => game.drag("touch", [place]).then(() => hasDownloaded(game));
  },
};

/** Runs in the page. */
function watchFrames() {
  let last = performance.now();
  window.frameTimes = [];
  requestAnimationFrame(function note() {
    frameTimes.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(note);
  });
}

console.log("| Job | Side | Seconds | Longest frame, ms |\n|---|--:|--:|--:|");
const words = process.argv.slice(2);
for (const [name, prepare] of Object.entries(jobs).filter(([name]) => words.length === 0 || words.includes(name))) {
  for (const side of [31, 301]) {
    await play({}, async (game) => {
      const work = await prepare(game, side);
      if (!work) return;
      await rest(3000);
      await game.run(watchFrames);
      const began = performance.now();
      await work();
      const seconds = (performance.now() - began) / 1000;
      console.log(`| ${name} | ${side} | ${seconds.toFixed(1)} | ${Math.round(await game.run(() => Math.max(...frameTimes)))} |`);
    });
  }
}
