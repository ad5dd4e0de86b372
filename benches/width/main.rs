//! Every generator, file format, search, explorer and walk rule through the library, small and
//! large. Each is given as time per unit of its job, so a growth near 1 means that it scales.
//!
//! `cargo bench --no-default-features --bench width [-- GROUP...]` runs the groups whose names hold
//! one of the words, or all of them.

mod mouse;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use clap::ValueEnum;
use legwork::{
    Choice,
    maze::{
        Grid, Maze, Moves, Size, TurnPenalty,
        format::ReadOptions,
        generate::{Kind, Recipe, Share},
    },
    race::{
        Algorithm, Lane, LaneSettings, MazeSource, Scenario,
        file::{self, FileFormat},
    },
    walk::WalkRule,
};

const GROUPS: [(&str, fn()); 6] = [
    ("generators", generators),
    ("files", files),
    ("catalogue", catalogue),
    ("explorers", explorers),
    ("walks", walks),
    ("mouse", mouse::run),
];

fn main() {
    if mouse::act_as_solver() {
        return;
    }
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in GROUPS {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            run();
            println!();
        }
    }
}

/// The best time of `job`, and what it gave. It runs up to seven times, for about half a second.
fn best_time<T>(mut job: impl FnMut() -> T) -> (Duration, T) {
    let (began, mut best, mut rounds) = (Instant::now(), Duration::MAX, 0);
    loop {
        let round = Instant::now();
        let result = black_box(job());
        (best, rounds) = (best.min(round.elapsed()), rounds + 1);
        if rounds == 7 || began.elapsed() > Duration::from_millis(500) {
            return (best, result);
        }
    }
}

/// A table of jobs on square mazes with two lengths of side.
struct Table([u32; 2]);

impl Table {
    fn new(title: &str, unit: &str, sides @ [small, large]: [u32; 2]) -> Self {
        println!("| {title} | {small}x{small}, ns a {unit} | {large}x{large}, ns a {unit} | Growth | Large, ms |");
        println!("|---|--:|--:|--:|--:|");
        Self(sides)
    }

    /// `job` gives its time at a size, and how many units of work that was.
    fn row(&self, name: &str, mut job: impl FnMut(Size) -> (Duration, u64)) {
        let runs = self.0.map(|side| job(Size::clamped(side, side)));
        let [small, large] = runs.map(|(time, units)| time.as_secs_f64() * 1e9 / units as f64);
        println!("| {name} | {small:.1} | {large:.1} | {:.1}× | {:.1} |", large / small, runs[1].0.as_secs_f64() * 1e3);
    }

    fn row_by_cell<T>(&self, name: &str, input: impl Fn(Size) -> T, job: impl Fn(&T)) {
        self.row(name, |size| {
            let input = input(size);
            (best_time(|| job(&input)).0, size.area() as u64)
        });
    }
}

fn recipe(kind: Kind, size: Size) -> Recipe {
    Recipe { kind, size, seed: 2, ..Recipe::default() }
}

/// A solvable maze with loops, from one corner to the other.
fn maze(kind: Kind, size: Size) -> Maze {
    let corner = |row, col| (row, col).into();
    let recipe = Recipe { braid: Share::clamped(0.5), ..recipe(kind, size) };
    let ends =
        Recipe { start: Some(corner(0, 0)), goals: vec![corner(size.rows() - 1, size.cols() - 1)], ..recipe.clone() };
    if kind == Kind::Scatter { ends } else { recipe }.first_solvable().unwrap().1
}

fn generators() {
    let table = Table::new("Generator", "cell", [64, 2048]);
    for &kind in Kind::value_variants() {
        table.row_by_cell(
            &kind.name(),
            |size| recipe(kind, size),
            |recipe| drop(black_box(recipe.generate().unwrap())),
        );
    }
    let braided = |size| Recipe { braid: Share::clamped(1.0), ..recipe(Kind::Prim, size) };
    table.row_by_cell("prim, fully braided", braided, |recipe| drop(black_box(recipe.generate().unwrap())));
    table.row_by_cell("a grid from a maze", |size| maze(Kind::Scatter, size), |maze| drop(black_box(Grid::new(maze))));
}

fn files() {
    let table = Table::new("File", "cell", [64, 2048]);
    for kind in [Kind::Scatter, Kind::Backtracker] {
        let drawn =
            |side| Scenario { maze: MazeSource::Drawn(maze(kind, Size::clamped(side, side)).into()), lanes: vec![] };
        let scenarios = table.0.map(drawn);
        let scenario = |size: Size| &scenarios[usize::from(size.rows() == table.0[1])];
        for &format in FileFormat::value_variants().iter().filter(|&&format| file::save(&scenarios[0], format).is_ok())
        {
            let name = format!("{}, {}", format.name(), if kind == Kind::Scatter { "blocks" } else { "thin walls" });
            let save = |scenario| file::save(scenario, format).unwrap().bytes;
            table.row_by_cell(&format!("write {name}"), scenario, |scenario| drop(black_box(save(scenario))));
            let open = |bytes: &Vec<u8>| drop(black_box(file::open(bytes, &ReadOptions::default()).unwrap()));
            table.row_by_cell(&format!("read {name}"), |size| save(scenario(size)), open);
        }
    }
}

/// One whole run from a maze, with nothing built beforehand, by the step or else by the cell discovered.
fn run(kind: Kind, size: Size, settings: LaneSettings) -> (Duration, u64) {
    let maze = maze(kind, size);
    let (time, counters) = best_time(|| Lane::new(settings).run(&Grid::new(&maze)));
    (time, counters.walk_steps.unwrap_or(counters.discovered))
}

fn catalogue() {
    let table = Table::new("Search with no walker, on scatter", "cell discovered", [128, 2048]);
    for &algo in Algorithm::value_variants().iter().filter(|algo| !algo.is_explorer()) {
        for moves in [Moves::Four, Moves::Eight] {
            let settings = LaneSettings { moves, walk: WalkRule::None, ..LaneSettings::of(algo) };
            table.row(&format!("{}, {} moves", algo.name(), moves.name()), |size| run(Kind::Scatter, size, settings));
        }
    }
}

fn explorers() {
    let table = Table::new("Explorer", "step", [32, 256]);
    for &algo in Algorithm::value_variants().iter().filter(|algo| algo.is_explorer()) {
        for kind in [Kind::Scatter, Kind::Backtracker] {
            table.row(&format!("{} on {}", algo.name(), kind.name()), |size| run(kind, size, LaneSettings::of(algo)));
        }
    }
}

fn walks() {
    let table = Table::new("Walk", "step", [32, 256]);
    for kind in [Kind::Scatter, Kind::Tunnels, Kind::Backtracker] {
        for algo in [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar] {
            let known = LaneSettings::of(algo);
            for (rule, settings) in [
                ("tree", LaneSettings { walk: WalkRule::Tree, ..known }),
                ("known", known),
                ("known, turn penalty", LaneSettings { turn_penalty: TurnPenalty::nearest(2.0), ..known }),
            ] {
                table.row(&format!("{} on {}, {rule}", algo.name(), kind.name()), |size| run(kind, size, settings));
            }
        }
    }
}
