//! `legwork sweep`: statistics over many random mazes.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::{
    options::{LaneArgs, RecipeArgs, ThreadArgs},
    output::{self, OutputFormat},
    usage,
};
use crate::{
    Choice,
    experiment::{Densities, Estimate, Measure, Row, Sweep, TrialRun},
    maze::generate::Recipe,
    race::Course,
    text::readable,
};

/// Raw rows are aligned this many at a time, since all of them may not fit in memory.
const PAGE: usize = 1000;

/// Run searches on many random mazes and print statistics by density and search
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork sweep --seed 1
  legwork sweep --size 100x100 --density 0.3:0.5:0.01 --algo bfs --walk none --format csv > threshold.csv
  legwork sweep --lab hendrix --trials 10 --per-trial")]
pub(super) struct Args {
    /// How the results are printed; csv and json have more columns than the table
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
    /// Print each run's counters and its maze's seed instead of statistics
    #[arg(long)]
    per_trial: bool,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

/// The mazes and searches of an experiment.
#[derive(clap::Args)]
pub(super) struct ExperimentArgs {
    /// Obstacle densities for scatter: FROM:TO:STEP with both ends included, or a comma list [default: 0:1:0.05]
    #[arg(long, value_name = "FROM:TO:STEP", allow_hyphen_values = true)]
    pub density: Option<Densities>,
    /// Mazes at each density
    #[arg(long, value_name = "N", default_value_t = 1000, allow_negative_numbers = true)]
    pub trials: u64,
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub recipe: RecipeArgs,
    #[command(flatten)]
    pub lanes: LaneArgs,
}

impl ExperimentArgs {
    /// The mazes: these options, over the named course's.
    pub fn recipe(&self) -> Recipe {
        self.recipe.recipe(self.lanes.lab.map(Course::recipe).unwrap_or_default())
    }
}

pub(super) fn run(Args { format, per_trial, experiment }: Args) -> anyhow::Result<()> {
    let recipe = experiment.recipe();
    if experiment.density.is_some() && !recipe.kind.has_density() {
        output::note(format_args!("note: {} mazes have no density, so --density is ignored", recipe.kind.name()));
    }
    let (densities, lanes) = (experiment.density.unwrap_or_default(), experiment.lanes.lanes(None)?);
    let sweep = Sweep::new(recipe, &densities, experiment.trials, lanes).map_err(usage)?;
    experiment.threads.apply()?;

    let (recipe, mut out) = (sweep.recipe(), io::stdout());
    if format == OutputFormat::Table {
        let trials = format!("{} {}", readable(experiment.trials as f64, 0), recipe.kind.name());
        let mazes = if experiment.trials == 1 { "maze" } else { "mazes" };
        let each = if recipe.kind.has_density() { " at each density" } else { "" };
        writeln!(out, "{trials} {mazes} of {}{each}, seed {}\n", recipe.size, recipe.seed)?;
    } else if experiment.recipe.seed.is_none() {
        output::note(format_args!("seed {}", recipe.seed));
    }
    if per_trial {
        return print_trials(format, &sweep);
    }

    let progress = output::progress(sweep.mazes());
    let rows = sweep.run(|begun| progress.set_position(begun));
    progress.finish_and_clear();
    if format != OutputFormat::Table {
        return output::print_rows(format, rows);
    }
    writeln!(out, "{}\n", summary_table(&rows))?;
    Ok(writeln!(out, "Means are over solved trials. Brackets and ± give 95% confidence intervals.")?)
}

/// Prints raw rows as they are worked out.
pub(super) fn print_trials(format: OutputFormat, sweep: &Sweep) -> anyhow::Result<()> {
    let progress = output::progress(sweep.mazes() * sweep.lanes().len() as u64);
    let mut runs = progress.wrap_iter(sweep.trial_runs()).peekable();
    if format != OutputFormat::Table {
        return output::print_rows(format, runs);
    }
    while runs.peek().is_some() {
        output::print(output::table(runs.by_ref().take(PAGE).map(trial_line)))?;
    }
    Ok(())
}

fn trial_line(TrialRun { density, seed, counters: run }: TrialRun) -> Value {
    json!({
        "density": density.map_or(json!(null), |density| json!(density.value().to_string())),
        "seed": seed, "algo": run.algo, "found": run.found, "path": run.path_moves,
        "discovered": run.discovered, "expanded": run.expanded, "visited %": run.visited_percent,
        "steps": run.walk_steps, "turns": run.walk_turns,
    })
}

/// The columns that fit a terminal, with the ± signs of each one under another.
fn summary_table(rows: &[Row]) -> String {
    let mut lines: Vec<Map<String, Value>> = vec![Map::new(); rows.len()];
    let mut add_column = |title: &str, cell: &dyn Fn(&Row) -> Option<(String, String)>| {
        let cells: Vec<_> = rows.iter().map(cell).collect();
        let Some(width) = cells.iter().flatten().map(|(value, _)| value.len()).max() else { return };
        for (line, cell) in lines.iter_mut().zip(cells) {
            let (value, spread) = cell.unwrap_or(("-".into(), String::new()));
            line.insert(title.into(), format!("{value:>width$}{spread}").into());
        }
    };
    add_column("density", &|row| Some((String::new(), row.density?.value().to_string())));
    add_column("algo", &|row| Some((String::new(), row.lane.algo.name())));
    add_column("solved %", &|row| {
        let Estimate { value, interval } = row.estimate(Measure::Solved)?.times(100.0);
        let (low, high) = interval?;
        Some((format!("{value:.1}"), format!(" ({}-{})", readable(low, 1), readable(high, 1))))
    });
    for (title, measure) in [
        ("path moves", Measure::PathMoves),
        ("discovered", Measure::Discovered),
        ("visited %", Measure::VisitedPercent),
        ("walk steps", Measure::WalkSteps),
    ] {
        add_column(title, &|row| {
            let mean = row.estimate(measure)?;
            let decimals = usize::from(mean.value < 1000.0);
            let margin = mean.margin().map(|margin| format!(" ±{margin:.decimals$}"));
            Some((format!("{:.decimals$}", mean.value), margin.unwrap_or_default()))
        });
    }
    output::table(lines)
}
