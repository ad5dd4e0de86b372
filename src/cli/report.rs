//! `legwork report`: both labs' experiments as one page.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::{
    output::{self, OutputFormat},
    sweep::{ExperimentArgs, print_trials},
    usage,
};
use crate::{
    platform::files,
    race::Course,
    report::{Brief, Experiments},
};

/// Run the labs' experiments and write the answers as one page to print
#[derive(clap::Args)]
#[command(after_help = "With --lab, the page answers only that lab's questions. Densities are always studied on \
scatter. The walking section compares scatter with tunnels, or with the --kind that you give. The Hendrix table follows \
your options only with --lab hendrix.

Examples:
  legwork report -o report.html
  legwork report -o report.html --lab colby
  legwork report -o report.html --seed 1 --figures figures
  legwork report -o report.html --size 50x50 --algo bfs,astar,greedy --trials 200")]
pub(super) struct Args {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Also write each chart to this folder, as SVG with its numbers as CSV
    #[arg(long, value_name = "DIR")]
    figures: Option<PathBuf>,
    /// Also print, as CSV, each run behind the charts of path length, cells and steps by density
    #[arg(long)]
    per_trial: bool,
    #[command(flatten)]
    experiment: ExperimentArgs,
}

pub(super) fn run(Args { output, figures, per_trial, experiment }: Args) -> anyhow::Result<()> {
    let lanes = experiment.lanes.lanes(None)?;
    if experiment.lanes.lab == Some(Course::Hendrix) && !experiment.lanes.algo.is_empty() {
        output::note("note: the Hendrix lab compares a stack with a queue, so --algo is ignored");
    }
    let brief = Brief {
        lab: experiment.lanes.lab,
        recipe: experiment.recipe(),
        densities: experiment.density.unwrap_or_default(),
        trials: experiment.trials,
        algos: lanes.iter().map(|lane| lane.algo).collect(),
        settings: lanes[0],
    };
    let experiments = Experiments::new(brief).map_err(usage)?;
    let sweep = experiments.main_sweep().clone();
    experiment.threads.apply()?;
    if let Some(folder) = &figures {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    check_destination(&output)?;

    let progress = output::progress(experiments.mazes());
    let report = experiments.run(|begun| progress.set_position(begun));
    progress.finish_and_clear();

    files::write(&output, report.html.as_bytes())?;
    if let Some(folder) = figures {
        for figure in &report.figures {
            files::write(&folder.join(figure.name).with_extension("svg"), figure.svg.as_bytes())?;
            files::write(&folder.join(figure.name).with_extension("csv"), figure.csv.as_bytes())?;
        }
    }
    if experiment.recipe.seed.is_none() {
        output::note(format_args!("seed {}", sweep.recipe().seed));
    }
    if per_trial { print_trials(OutputFormat::Csv, &sweep) } else { Ok(()) }
}

/// Finds a mistyped path before the long run rather than after it.
fn check_destination(file: &Path) -> anyhow::Result<()> {
    ensure!(!file.is_dir(), "cannot write {}: it is a folder", file.display());
    let has_folder = path::absolute(file)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "cannot write {}: its folder does not exist", file.display());
    Ok(())
}
