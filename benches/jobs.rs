//! The jobs that people wait for, each timed as a process of its own.
//!
//! `cargo bench --no-default-features --bench jobs [-- WORD...]` runs the jobs whose names hold one of the words, or
//! all of them. `LEGWORK` names another build to time, such as an earlier release. Two builds that show the same
//! "Output" have printed and written the same bytes.

use std::{
    env, fs,
    hash::{DefaultHasher, Hasher},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use legwork::{
    for_tests::{Level, Optimiser, PlayMode},
    maze::{
        Maze, Pos, Size, Tile,
        format::{self, Format},
        generate::{Kind, Recipe, Share},
    },
    platform::spare_cores,
    report::Brief,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use wait4::Wait4;

enum Job {
    /// Arguments for the program. A word that ends in `.txt` is a maze that [`maze`] builds.
    Command(&'static str),
    /// Work that only the window asks for. It is always this build's.
    Library(fn()),
}

const JOBS: &[(&str, Job)] = &[
    ("legs-terrain", Job::Command("solve terrain-300.txt --algo astar")),
    ("legs-diagonal", Job::Command("solve scatter-300.txt --algo dijkstra --moves 8")),
    ("legs-turns", Job::Command("solve scatter-300.txt --algo astar --turn-penalty 2")),
    ("report", Job::Command("report --seed 1 -o out.html")),
    ("mouse-plan", Job::Command("mouse scatter-1024.txt --profile champion")),
    ("mouse-sluggish", Job::Command("mouse scatter-1024.txt --profile champion --accel 1")),
    ("mouse-explore", Job::Command("mouse winding-64.txt --explore --profile half-size")),
    ("surveyor", Job::Command("solve --seed 1 --kind rooms --size 1000x1000 --algo surveyor")),
    ("gif-without", Job::Command("solve scatter-1000.txt")),
    ("gif-large", Job::Command("solve scatter-1000.txt --picture out.gif")),
    ("gif-small", Job::Command("solve --seed 40 --picture out.gif")),
    ("handout", Job::Command("solve scatter-40.txt --steps --handout out.html --key")),
    ("architect", Job::Library(architect)),
    ("lab-screen", Job::Library(lab)),
    ("lab-command", Job::Command("sweep --seed 0 --trials 3000 --threads SPARE")),
];

/// A solvable maze from corner to corner, named as in `scatter-300.txt`.
fn maze(name: &str) -> Maze {
    let (ground, side) = name.trim_end_matches(".txt").split_once('-').expect("a ground and a side");
    let side: u32 = side.parse().expect("a side");
    let recipe = Recipe {
        kind: if ground == "winding" { Kind::Backtracker } else { Kind::Scatter },
        braid: Share::clamped(0.5),
        size: Size::clamped(side, side),
        start: Some(Pos::default()),
        goals: vec![Pos::new(side - 1, side - 1)],
        seed: 1,
        ..Recipe::default()
    };
    let (_, plain) = recipe.first_solvable().expect("a solvable maze");
    let (mut layout, mut rng) = (plain.layout().clone(), Xoshiro256PlusPlus::seed_from_u64(1));
    let is_end = |pos: &Pos| *pos == plain.start() || plain.goals().contains(pos);
    for pos in plain.layout().free_positions().filter(|pos| ground == "terrain" && !is_end(pos)) {
        layout.set_ground(pos, Tile::costing(rng.random_range(1..=Tile::MAX_COST)));
    }
    Maze::new(layout, plain.start(), plain.goals().into()).expect("the ends are free")
}

fn text(maze: &Maze) -> Vec<u8> {
    let format = if maze.layout().has_thin_walls() { Format::Walls } else { Format::Text };
    format::write(maze, format).expect("the format holds it").bytes
}

/// The medals of the largest level, against A*.
fn architect() {
    let cells = String::from_utf8(text(&maze("terrain-100.txt"))).expect("text").replace(['S', 'G'], ".");
    let file = format!(
        "legwork = 1\n[drawn]\nstart = [0, 0]\ngoals = [[99, 99]]\ncells = '''\n{cells}'''\n\
         [[lane]]\nalgo = 'astar'\n[extra]\nmode = 'architect'\nwalls = 30\n"
    );
    let level = Level::open(&file, PlayMode::Architect).expect("a legal level");
    println!("{:?}", Optimiser::new(&level).finish());
}

/// The sweep of `lab-command`, as the Lab screen runs it.
fn lab() {
    let sweep = Brief { trials: 3000, ..Brief::default() }.sweep().expect("the usual sweep");
    println!("{:?}", sweep.job_on(spare_cores()).flatten().last().expect("rows"));
}

fn time(name: &str, mut command: Command, folder: &Path) -> std::io::Result<()> {
    command.current_dir(folder).stdin(Stdio::null()).stdout(fs::File::create(folder.join("out.log"))?);
    let began = Instant::now();
    let ended = command.spawn()?.wait4()?;
    let (seconds, usage) = (began.elapsed().as_secs_f64(), ended.rusage);

    let mut hasher = DefaultHasher::new();
    for file in ["out.log", "out.html", "out.gif"] {
        hasher.write(&fs::read(folder.join(file)).unwrap_or_default());
    }
    let output = if ended.status.success() { format!("{:08x}", hasher.finish() as u32) } else { "failed".into() };
    let (processor, megabytes) = ((usage.utime + usage.stime).as_secs_f64(), usage.maxrss >> 20);
    println!("| {name} | {seconds:.2} | {processor:.2} | {megabytes} | {output} |");
    Ok(())
}

fn main() -> std::io::Result<()> {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let jobs = JOBS.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    if env::args().any(|word| word == "--inside") {
        for (_, job) in jobs {
            if let Job::Library(work) = job {
                work();
            }
        }
        return Ok(());
    }
    let other = env::var_os("LEGWORK").map(std::path::absolute).transpose()?;
    println!("| Job | Seconds | CPU seconds | Peak MB | Output |\n|---|--:|--:|--:|---|");
    for (name, job) in jobs {
        let folder = tempfile::tempdir()?;
        let mut command;
        match job {
            Job::Command(line) => {
                for file in line.split(' ').filter(|word| word.ends_with(".txt")) {
                    fs::write(folder.path().join(file), text(&maze(file)))?;
                }
                command = Command::new(other.clone().unwrap_or(env!("CARGO_BIN_EXE_legwork").into()));
                command.args(line.replace("SPARE", &spare_cores().to_string()).split(' '));
            }
            Job::Library(_) if other.is_some() => continue,
            Job::Library(_) => {
                command = Command::new(env::current_exe()?);
                command.args(["--inside", name]);
            }
        }
        time(name, command, folder.path())?;
    }
    Ok(())
}
