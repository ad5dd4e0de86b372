//! `legwork solve`: the counters of some searches on one maze.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::{Serialize, Serializer, ser::SerializeSeq};
use serde_json::json;

use super::{
    handouts::{self, HandoutArgs},
    input::ScenarioArgs,
    output::{self, OutputFormat},
    progress::{Stdout, while_reading, while_showing},
    usage,
    your_run::YourRun,
    yours::YoursArgs,
};
use crate::{
    check,
    maze::{Cost, Grid, Pos},
    picture::{self, Export, ExportProgress, Layers, Numbers, PictureStyle, palette::Theme},
    platform::files,
    race::{Algorithm, Counters, Lane, MAX_LANES, MazeSource},
    search::{Ending, Event},
    text::readable,
};

/// Run searches on one maze and print the counters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork solve --seed 7
  legwork solve --seed 7 --algo astar,surveyor --turn-penalty 2 --picture race.gif
  legwork solve --seed 7 --size 5x7 --algo astar --steps --handout page.html
  legwork solve --seed 7 --algo bfs --as bfs -- python3 search.py
  legwork generate --kind prim --seed 1 | legwork solve - --format json --trace")]
pub(super) struct Args {
    /// How the results are printed
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
    /// With --format json, add each run's path, order of expansion and walk, cell by cell
    #[arg(long)]
    trace: bool,
    /// Also draw the race: its finish as a .png, or all of it as an animated .gif
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Give the picture a white background, for paper
    #[arg(long, requires = "picture")]
    light: bool,
    /// Write numbers in the cells of a .png picture
    #[arg(long, requires = "picture")]
    numbers: Option<Numbers>,
    /// Only print the maze, as your program reads it
    #[arg(long, conflicts_with_all = ["format", "trace", "picture", "replay", "command"])]
    print_input: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    handout: HandoutArgs,
    #[command(flatten)]
    yours: YoursArgs,
}

pub(super) fn run(mut args: Args) -> anyhow::Result<()> {
    if args.trace && args.format != OutputFormat::Json {
        return Err(usage("--trace lists cells, which only --format json can hold"));
    }
    let picture = args.picture.as_deref().map(|path| picture_kind(path).map(|kind| (path, kind))).transpose()?;
    for output in [&args.picture, &args.handout.handout] {
        output::protect_inputs(output.as_deref(), [args.scenario.maze.as_deref(), args.yours.replay.as_deref()])?;
    }
    let yours =
        while_reading("reading your trace", args.yours.replay.as_deref(), || args.yours.resolve(&mut args.scenario))?;
    if args.handout.steps && yours.is_some() {
        return Err(usage("--steps follows the built-in searches, so it cannot run your own"));
    }
    let doing = if args.scenario.maze.is_some() { "reading the maze" } else { "making the maze" };
    let (scenario, maze) = while_reading(doing, args.scenario.maze.as_deref(), || args.scenario.load())?;
    let seed = match &scenario.maze {
        MazeSource::Generated(recipe) => Some(recipe.seed),
        MazeSource::Drawn(_) => None,
    };
    let drawn_seed = seed.filter(|&seed| args.scenario.generate.recipe.seed != Some(seed));
    if let Some(seed) =
        drawn_seed.filter(|_| args.print_input || args.handout.steps || args.format == OutputFormat::Csv)
    {
        output::note(format_args!("seed {seed}"));
    }
    if args.print_input {
        return Ok(output::print(check::program_input(&maze)?.trim_end())?);
    }

    let yours = yours.map(|yours| while_showing("running your search", || YourRun::new(yours, &maze))).transpose()?;
    let mut lanes: Vec<Lane> = scenario.lanes.iter().copied().map(Lane::new).collect();
    lanes.extend(yours.as_ref().map(|yours| yours.lane(scenario.lanes[0].yours())));
    let grid = Grid::new(&maze);
    let tables = args.handout.make(&grid, &scenario.lanes)?;
    let mut drawn = Vec::new();
    if let Some((path, kind)) = picture {
        // Dark ground would hide the numbers.
        let layers = Layers { heat: args.numbers.is_none(), ..Layers::default() };
        let theme = if args.light { Theme::LIGHT } else { Theme::DARK };
        drawn = draw(&grid, lanes.clone(), PictureStyle { layers, theme, numbers: args.numbers }, path, kind)?;
    }
    if args.handout.steps {
        return handouts::print_steps(args.format, &tables);
    }
    let run = |(place, lane)| LaneOutput::new(&grid, lane, drawn.get(place).copied(), args.trace, yours.as_ref());
    let runs: Vec<LaneOutput> = lanes.into_iter().enumerate().map(run).collect();
    if let Some(yours) = yours.as_ref().filter(|_| !args.trace) {
        yours.note_prints();
    }

    let mut out = BufWriter::new(Stdout);
    match args.format {
        OutputFormat::Table => {
            let goals: Vec<String> = maze.goals().iter().map(Pos::to_string).collect();
            let (size, free, start) = (maze.size(), grid.free_cells(), maze.start());
            write!(out, "{size} maze, {free} free cells, from {start} to {}", goals.join(" or "))?;
            writeln!(out, "{}\n", seed.map(|seed| format!(", seed {seed}")).unwrap_or_default())?;
            write_table(&mut out, &runs)?;
        }
        OutputFormat::Csv => output::print_rows(OutputFormat::Csv, runs.iter().map(|run| run.counters))?,
        OutputFormat::Json => {
            let (rows, cols) = (maze.size().rows(), maze.size().cols());
            let maze = json!({
                "rows": rows, "cols": cols, "free_cells": grid.free_cells(),
                "start": maze.start(), "goals": maze.goals(), "seed": seed,
            });
            while_showing("listing the cells", || output::write_json(&mut out, &SolveOutput { maze, runs }))?;
        }
    }
    out.flush()?;
    yours.map_or(Ok(()), |yours| yours.conclude(args.format))
}

fn picture_kind(path: &Path) -> anyhow::Result<Export> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" => Ok(Export::FINISH),
        Some(extension) if extension == "gif" => Ok(Export::Gif),
        _ => Err(usage("--picture needs a file name that ends in .png or .gif")),
    }
}

/// Writes the picture, and gives the counters of the lanes that it ran.
fn draw(
    grid: &Grid,
    lanes: Vec<Lane>,
    style: PictureStyle,
    path: &Path,
    kind: Export,
) -> anyhow::Result<Vec<Counters>> {
    if lanes.len() > MAX_LANES {
        return Err(usage(format!("{} searches is past a picture's limit of {MAX_LANES}", lanes.len())));
    }
    let (size, most) = (grid.size(), Numbers::MAX_SIDE);
    if style.numbers.is_some() && kind == Export::Gif {
        return Err(usage("--numbers needs a picture whose name ends in .png"));
    } else if style.numbers.is_some() && size.rows().max(size.cols()) > most {
        return Err(usage(format!("{size} is past the limit of {most}x{most} for a picture with numbers")));
    }
    let bar = output::progress(100).with_message("drawing");
    let mut job = picture::export(grid.clone(), lanes, style, kind);
    for progress in &mut job {
        match progress {
            ExportProgress::Working(share) => bar.set_position((share * 100.0) as u64),
            ExportProgress::Done(file) => files::write(path, &file)?,
        }
    }
    Ok(job.counters())
}

/// A column for each search, since there are more counters than searches.
fn write_table(out: &mut impl Write, runs: &[LaneOutput]) -> io::Result<()> {
    let columns: Vec<_> = runs.iter().map(|run| crate::csv_rows::fields(&run.counters)).collect();
    let rows = columns[0].iter().enumerate().filter(|(_, (name, _))| name != "algo" && name != "ended");
    let rows = rows.map(|(field, (name, _))| {
        let mut row = serde_json::Map::from_iter([("counter".into(), json!(name.replace('_', " ")))]);
        for (run, column) in runs.iter().zip(&columns) {
            let mut title = name_of(run.counters.algo);
            while row.contains_key(&title) {
                title.push('\'');
            }
            row.insert(title, column[field].1.clone());
        }
        row
    });
    writeln!(out, "{}", output::table(rows))?;

    if runs.iter().any(|run| run.counters.ended == Some(Ending::Unreachable)) {
        writeln!(out, "\nNo goal can be reached from the start.")?;
    }
    for run in runs.iter().filter(|run| run.counters.ended == Some(Ending::Circling)) {
        writeln!(out, "\n{} was going in circles, and stopped.", name_of(run.counters.algo))?;
    }
    Ok(())
}

/// Its name in JSON, since no flag names the lane `yours`.
fn name_of(algo: Algorithm) -> String {
    json!(algo).as_str().unwrap_or_default().into()
}

#[derive(Serialize)]
struct SolveOutput<'a> {
    maze: serde_json::Value,
    runs: Vec<LaneOutput<'a>>,
}

#[derive(Serialize)]
struct LaneOutput<'a> {
    #[serde(flatten)]
    counters: Counters,
    #[serde(flatten)]
    trace: Option<TraceOutput<'a>>,
    #[serde(flatten)]
    yours: Option<serde_json::Value>,
}

#[derive(Serialize)]
struct TraceOutput<'a> {
    path: Option<Vec<Pos>>,
    order: Rerun<'a>,
    walk: Option<Rerun<'a>>,
}

impl<'a> LaneOutput<'a> {
    /// Runs the lane, unless a picture has `drawn` it and so knows all that is asked for.
    fn new(grid: &'a Grid, mut lane: Lane, drawn: Option<Counters>, traced: bool, yours: Option<&YourRun>) -> Self {
        let (settings, fresh) = (*lane.guide().settings(), lane.clone());
        let counters = drawn.filter(|_| !traced).unwrap_or_else(|| run_with_progress(grid, &mut lane));
        let trace = traced.then(|| TraceOutput {
            path: lane.guide().path(grid).map(|path| path.into_iter().map(|cell| grid.pos(cell)).collect()),
            order: Rerun { grid, lane: fresh.clone(), lists: Listing::Expansions },
            walk: settings.walks().then_some(Rerun { grid, lane: fresh, lists: Listing::Footsteps }),
        });
        let yours = yours.filter(|_| settings.algo == Algorithm::Yours).map(|yours| yours.fields(traced));
        Self { counters, trace, yours }
    }
}

fn run_with_progress(grid: &Grid, lane: &mut Lane) -> Counters {
    let (progress, name) = (output::progress(grid.free_cells()), name_of(lane.guide().settings().algo));
    progress.set_message(name.clone());
    lane.begin(grid, None);
    while !(0..64).any(|_| lane.work(grid)) {
        progress.set_position(lane.guide().driver().tally().expanded);
        if lane.guide().settings().walks() {
            progress.set_message(format!("{name}, {} steps", readable(lane.odometer().steps as f64, 0)));
        }
    }
    lane.counters(grid)
}

#[derive(PartialEq)]
enum Listing {
    Expansions,
    Footsteps,
}

/// A list of cells that is written by running the lane again, since a walk can be too long to store.
struct Rerun<'a> {
    grid: &'a Grid,
    lane: Lane,
    lists: Listing,
}

impl Serialize for Rerun<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let mut lane = self.lane.clone();
        lane.begin(self.grid, None);
        let (mut events, mut footsteps, mut going) = (Vec::new(), vec![self.grid.start()], true);
        while going {
            going = lane.step(self.grid, Cost::MAX, Some(&mut events), |cell| footsteps.push(cell));
            for event in events.drain(..) {
                if let (Event::Expanded(cell), Listing::Expansions) = (event, &self.lists) {
                    list.serialize_element(&self.grid.pos(cell))?;
                }
            }
            for cell in footsteps.drain(..).filter(|_| self.lists == Listing::Footsteps) {
                list.serialize_element(&self.grid.pos(cell))?;
            }
        }
        list.end()
    }
}
