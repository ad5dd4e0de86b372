//! `legwork convert`: one maze file as another.

use std::{
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::ValueEnum;

use super::{
    input,
    options::{EndsArgs, ReadArgs},
    output,
    progress::{Stdout, while_reading},
    usage,
};
use crate::{
    maze::format::Format,
    platform::files,
    race::{
        MazeSource, Scenario,
        file::{self, FileFormat},
    },
};

/// Change a maze file's format, never dropping a wall, an obstacle or a cost
#[derive(clap::Args)]
#[command(after_help = "Examples:
  legwork convert sheet.csv maze.legwork
  legwork convert rat.txt maze.txt --legend '0=wall,1=free'
  legwork convert classic.maz classic.num
  legwork convert arena.map arena.txt --start 3,3 --goal 40,44
  legwork convert maze.legwork - --to code")]
pub(super) struct Args {
    /// A maze file in any format, a share code, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, in the format of its extension, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    ends: EndsArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let destination = args.format.destination(Some(args.output))?;
    let (opened, level) = while_reading("reading the maze", Some(&args.input), || {
        input::open(&args.input, &args.read.options(&args.ends))
    })?;
    let maze = match destination.format {
        FileFormat::Maze(_) => MazeSource::Drawn(opened.maze),
        FileFormat::Legwork | FileFormat::Code => opened.source,
    };
    let scenario = Scenario { maze, lanes: opened.lanes.unwrap_or_default() };
    destination.write(&scenario, level.as_ref().map(|level| &level.extra))
}

/// The format to write.
#[derive(clap::Args)]
pub(super) struct FormatArgs {
    /// The format, whatever the extension
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<FileFormat>,
}

impl FormatArgs {
    /// Settles the format before any work is done. No path, or `-`, is standard output.
    pub fn destination(&self, path: Option<PathBuf>) -> anyhow::Result<Destination> {
        let path = path.filter(|path| path != Path::new("-"));
        let format = match (self.to, &path) {
            (Some(format), _) => format,
            (None, None) => FileFormat::Maze(Format::Text),
            (None, Some(path)) => FileFormat::of_path(path).ok_or_else(|| {
                let mut known: Vec<_> = FileFormat::value_variants().iter().map(|format| format.extension()).collect();
                known.sort_unstable();
                known.dedup();
                usage(format!("{} names no format; end it in .{} or give --to", path.display(), known.join(", .")))
            })?,
        };
        if path.is_none() && matches!(format, FileFormat::Maze(Format::Png | Format::Maz)) && io::stdout().is_terminal()
        {
            return Err(usage("that format is not text, so it cannot be shown here; name a file or use a pipe"));
        }
        Ok(Destination { path, format })
    }
}

/// Where a maze goes, and as what.
pub(super) struct Destination {
    path: Option<PathBuf>,
    pub format: FileFormat,
}

impl Destination {
    /// Writes `scenario`, and says on standard error what was dropped.
    pub fn write(&self, scenario: &Scenario, extra: Option<&file::Extra>) -> anyhow::Result<()> {
        let name = self.path.as_ref().map_or("standard output".into(), |path| path.display().to_string());
        let _spinner = output::spinner("writing the maze");
        let written =
            file::save_with(scenario, extra, self.format).with_context(|| format!("nothing was written to {name}"))?;
        match &self.path {
            Some(path) => files::write(path, &written.bytes)?,
            None => Stdout.write_all(&written.bytes).and_then(|()| Stdout.flush())?,
        }
        written.notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));
        Ok(())
    }
}
