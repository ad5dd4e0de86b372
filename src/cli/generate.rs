//! `legwork generate`: write a seeded maze.

use std::path::PathBuf;

use super::{convert::FormatArgs, input::GenerateArgs, options::EndsArgs, output, progress::while_showing};
use crate::race::{Course, MazeSource, Scenario, default_lanes, file::FileFormat};

/// Write a generated maze
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork generate --kind caves --size 20x60
  legwork generate --lab hendrix --seed 1 -o tunnels.legwork
  legwork generate --kind contest --size 16x16 -o practice.num
  legwork generate --density 0.35 --solvable --to code")]
pub(super) struct Args {
    /// The file to write, in the format of its extension [default: standard output, as text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArgs,
    /// Use a course's kind of maze as the default, and its searches in a .legwork file or code
    #[arg(long)]
    lab: Option<Course>,
    #[command(flatten)]
    generate: GenerateArgs,
    #[command(flatten)]
    ends: EndsArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let destination = args.format.destination(args.output)?;
    let (recipe, maze) = while_showing("making the maze", || args.generate.generate(args.lab, &args.ends))?;
    if args.generate.recipe.seed != Some(recipe.seed) {
        output::note(format_args!("seed {}", recipe.seed));
    }
    let scenario = match destination.format {
        FileFormat::Maze(_) => Scenario { maze: MazeSource::Drawn(maze.into()), lanes: Vec::new() },
        FileFormat::Legwork | FileFormat::Code => {
            Scenario { maze: MazeSource::Generated(recipe), lanes: args.lab.map_or_else(default_lanes, Course::lanes) }
        }
    };
    destination.write(&scenario, None)
}
