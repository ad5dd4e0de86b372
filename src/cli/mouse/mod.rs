//! `legwork mouse`: the fastest run in seconds, and how an mms solver compares.

mod baseline;
mod profile;
mod progress;
mod row;
mod solver;
mod tables;

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use rayon::prelude::*;

#[cfg(feature = "game")]
pub(super) use self::profile::read_profile;
use self::{
    baseline::Baseline,
    profile::ProfileArgs,
    progress::MazeProgress,
    row::{Explored, MouseRow, Solved, Traced},
    solver::{ContestArgs, SolverArgs},
};
use super::{
    input,
    options::{EndsArgs, ReadArgs, ThreadArgs},
    output::{self, OutputFormat},
    usage,
};
use crate::{
    maze::Maze,
    mouse::{
        Contest, Plans, Profile, Route,
        mms::{self, Audience, Host, Session},
        moves_as_text,
    },
    picture,
    platform::{files, process::Program},
};

/// Up to this many cells, the built-in mouse is quick enough to be set beside a solver unasked.
const CONTEST_CELLS: usize = 32 * 32;

/// Time a micromouse's fastest run; with a command, host that mms solver
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork generate --kind contest --size 16x16 --seed 1 | legwork mouse - --profile champion --trace
  legwork mouse japan.maz --motion smooth --speed 3 --explore
  legwork mouse japan.maz --profile mine.toml --route moves.txt --picture route.png
  legwork mouse mazes/*.txt --max-over 10 -- python3 solver.py")]
pub(super) struct Args {
    /// Maze files in any format, or - for standard input
    #[arg(value_name = "MAZE", required = true)]
    mazes: Vec<PathBuf>,
    /// A solver and its arguments, started once for each maze and never through a shell
    #[arg(value_name = "CMD", last = true)]
    command: Vec<OsString>,
    /// How the results are printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
    /// Also let the built-in mouse explore each maze, and give its contest score
    #[arg(long)]
    explore: bool,
    /// Add the fastest route and the solver's best run, as named moves
    #[arg(long)]
    trace: bool,
    /// Save the moves of the fastest route as plain text; with CMD, those of the solver's best run
    #[arg(long, value_name = "FILE")]
    route: Option<PathBuf>,
    /// Save a picture of that route, coloured by speed
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Compare with an earlier result of --format json, maze by maze; with --check, a slower run fails
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    contest: ContestArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    ends: EndsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl Args {
    fn check_outputs(&self) -> anyhow::Result<()> {
        if self.trace && self.format == OutputFormat::Csv {
            return Err(usage("a route does not fit in CSV: use --trace with --format json or table"));
        } else if (self.route.is_some() || self.picture.is_some()) && self.mazes.len() > 1 {
            return Err(usage("--route and --picture take one maze; for several, use --trace"));
        } else if self
            .picture
            .as_ref()
            .is_some_and(|path| !path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("png")))
        {
            return Err(usage("--picture needs a file name that ends in .png"));
        } else if self.route.is_some() && self.route == self.picture {
            return Err(usage("--route and --picture need different files"));
        }
        let inputs = [&self.mazes[0], &self.profile.profile].into_iter().chain(&self.baseline).map(PathBuf::as_path);
        let inputs = Vec::from_iter(inputs.chain(self.command.iter().map(Path::new)).map(Some));
        [&self.route, &self.picture]
            .into_iter()
            .try_for_each(|file| output::protect_inputs(file.as_deref(), inputs.clone()))
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    args.check_outputs()?;
    let (profile, program) = (args.profile.load()?, Program::new(&args.command));
    let baseline = args.baseline.as_deref().map(|path| Baseline::read(path, program.is_some())).transpose()?;
    let is_unrelated = baseline.as_ref().is_some_and(|baseline| baseline.has_none_of(&args.mazes));
    anyhow::ensure!(!is_unrelated, "the baseline has none of these mazes");
    args.threads.apply()?;
    let progress = output::progress(args.mazes.len() as u64 * MazeProgress::STEPS);
    let measure = |path: &PathBuf| measure(path, &args, &profile, program.as_ref(), MazeProgress::new(&progress));
    // One maze at a time, since a solver may take a thousand times longer on one than on the next.
    let results: Vec<_> = args.mazes.par_iter().with_max_len(1).map(measure).collect();
    progress.finish_and_clear();

    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        let (row, saved) = result.map_or_else(|error| (None, Err(error)), |(row, saved)| (Some(row), saved));
        rows.extend(row);
        errors.extend(saved.err().map(|error| format!("{error:#}")));
    }
    if let Some(baseline) = baseline {
        rows.iter_mut().for_each(|row| baseline.compare(row));
    }
    tables::print_notes(&rows);
    match args.format {
        _ if rows.is_empty() => {}
        OutputFormat::Table => tables::write_tables(&mut io::stdout().lock(), &rows, &args.profile.describe(&profile))?,
        format => output::print_rows(format, &rows)?,
    }
    let failures = rows.iter().filter(|row| row.has_failed()).count();
    if args.solver.is_checked() && failures > 0 {
        errors.push(format!("the solver failed on {failures} of {} mazes", rows.len()));
    }
    anyhow::ensure!(errors.is_empty(), errors.join("\nerror: "));
    Ok(())
}

/// A maze's row, and whether its route was saved as asked.
fn measure(
    path: &Path,
    args: &Args,
    profile: &Profile,
    program: Option<&Program>,
    mut progress: MazeProgress,
) -> anyhow::Result<(MouseRow, anyhow::Result<()>)> {
    progress.say("reading the maze");
    let (opened, name) = (input::open_quietly(path, &args.read.options(&args.ends))?.1, path.display().to_string());
    let (maze, mut notes) = (opened.maze, Vec::from_iter(opened.notes.iter().map(ToString::to_string)));
    let rules = args.contest.rules(maze.size(), profile);
    let explores = args.explore || args.contest.prove || (program.is_some() && maze.size().area() <= CONTEST_CELLS);
    let contest = explores.then(|| Contest::new(&maze, profile)).transpose().with_context(|| name.clone())?;
    let attempt = contest.map(|contest| {
        progress.say("exploring");
        if args.contest.prove { contest } else { contest.under(rules) }.finish()
    });
    progress.say("planning");
    // A solver's time cannot be foreseen, so it gets half of the bar.
    let share = if program.is_some() { 0.5 } else { 1.0 };
    let plans = Plans::watched(&maze, profile, |done| progress.reach(share * done)).with_context(|| name.clone())?;
    let (shortest, fastest) = plans.as_ref().map(|plans| (&plans.shortest, &plans.fastest)).unzip();

    let traced = |route: Option<&Route>| args.trace.then(|| route.map(Traced::new));
    let mut best_run = None;
    let solver = program.map(|program| {
        progress.say("running the solver");
        let limits = args.solver.limits(maze.size(), profile, rules);
        let host = Host::start(program, Session::new(maze.clone(), *profile, limits, Audience::Nobody));
        let session = host.wait();
        if args.solver.log {
            output::note(format_args!("log of {name:?}:\n{}", session.log().text().trim_end()));
        }
        notes.extend(mms::surprises(&maze).into_iter().map(String::from));
        // A line's number differs from maze to maze, so only a single maze has it.
        notes.extend(session.first_unknown().iter().map(|unknown| match args.mazes.len() {
            1 => unknown.to_string(),
            _ => format!("unknown command {:?}", unknown.text),
        }));
        let outcome = session.outcome(fastest);
        if args.solver.reset_at.is_some_and(|at| session.actions() < at) {
            notes.push("the solver ended before the move that --reset-at names".into());
        }
        best_run = session.best_run().cloned();
        Solved {
            failed: outcome.failure(plans.is_some(), args.solver.criteria()),
            outcome,
            route: traced(session.best_run()),
        }
    });
    progress.say("saving");
    let saved = match program {
        Some(_) => save_route(args, &maze, "Solver's best run", best_run.as_ref(), fastest),
        None => save_route(args, &maze, "Fastest route", fastest, None),
    };
    let row = MouseRow {
        maze: name,
        found: plans.is_some(),
        shortest_moves: shortest.map(|route| route.moves()),
        shortest_seconds: shortest.map(|route| route.seconds()),
        fastest_moves: fastest.map(|route| route.moves()),
        fastest_seconds: fastest.map(|route| route.seconds()),
        explore: attempt.map(|attempt| Explored::new(&attempt, rules)).or(program.map(|_| Explored::default())),
        solver,
        baseline: None,
        route: traced(fastest),
        notes,
    };
    Ok((row, saved))
}

fn save_route(
    args: &Args,
    maze: &Maze,
    title: &str,
    route: Option<&Route>,
    fastest: Option<&Route>,
) -> anyhow::Result<()> {
    let route = |path: &Path| route.with_context(|| format!("{} was not saved: no run reaches a goal", path.display()));
    if let Some(path) = &args.route {
        files::write(path, moves_as_text(&route(path)?.named_moves()).as_bytes())?;
    }
    if let Some(path) = &args.picture {
        files::write(path, &picture::route_png(maze, title, route(path)?, fastest))?;
    }
    Ok(())
}
