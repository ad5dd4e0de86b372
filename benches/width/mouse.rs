//! The route planner, and the host with a real solver: this program, started again.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::Arc,
};

use legwork::{
    maze::{Size, generate::Kind},
    mouse::{
        Motion, Preset, Profile, Route,
        mms::{Audience, Ending, Host, Limits, Session},
    },
    platform::process::Program,
};

use crate::{best_time, maze};

const LINES: u32 = 200_000;
const AS_SOLVER: &str = "--as-solver";

/// Sends one line over and over as a solver does, flushed, waiting for the answer if it is a question.
pub fn be_the_solver_if_asked() {
    let [_, flag, line] = &std::env::args().collect::<Vec<_>>()[..] else { return };
    if flag == AS_SOLVER {
        let (mut out, mut answers) = (io::stdout().lock(), io::stdin().lock());
        for _ in 0..LINES {
            writeln!(out, "{line}").unwrap();
            if is_question(line) {
                answers.skip_until(b'\n').unwrap();
            }
        }
        std::process::exit(0);
    }
}

fn is_question(line: &str) -> bool {
    line.starts_with("wall")
}

/// The least that any host could do, which shows the solver's own speed.
fn bare_host(line: &str) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut solver = command.args([AS_SOLVER, line]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut answers, mut lines) = (solver.stdin.take().unwrap(), BufReader::new(solver.stdout.take().unwrap()));
    while lines.skip_until(b'\n').unwrap() > 0 {
        if is_question(line) {
            answers.write_all(b"true\n").unwrap();
        }
    }
    assert!(solver.wait().unwrap().success());
}

pub fn run() {
    println!("| Micromouse | ms | Under a host that does nothing, ms |\n|---|--:|--:|");
    let size = Size::clamped(32, 32);
    let profile = Profile { motion: Motion::Diagonal, ..Preset::Champion.profile() };
    let contest = Arc::new(maze(Kind::Contest, size));
    for (name, maze) in [("contest", &*contest), ("braided", &maze(Kind::Prim, size))] {
        let (time, _) = best_time(|| Route::fastest(maze, &profile).unwrap().unwrap());
        println!("| the fastest diagonal route on a 32x32 {name} maze | {:.2} | - |", time.as_secs_f64() * 1e3);
    }
    for line in ["setColor 3 4 G", "wallFront"] {
        let program = Program::new([std::env::current_exe().unwrap(), AS_SOLVER.into(), line.into()]).unwrap();
        let hosted = best_time(|| {
            let session = Session::new(contest.clone(), profile, Limits::for_maze(size), Audience::Nobody);
            assert_eq!(Host::start(&program, session).wait().ending(), Some(&Ending::Exited));
        });
        let [ours, bare] = [hosted, best_time(|| bare_host(line))].map(|(time, ())| time.as_secs_f64() * 1e3);
        println!("| a solver that sends `{line}` 200,000 times | {ours:.0} | {bare:.0} |");
    }
}
