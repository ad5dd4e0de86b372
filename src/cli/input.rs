//! The maze that a command works on: a file, or else a generated one.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;

use super::{
    options::{EndsArgs, LaneArgs, RecipeArgs},
    usage,
};
use crate::{
    maze::{
        Maze,
        generate::{Recipe, Share},
    },
    platform::files,
    race::{Course, LaneSettings, MazeSource, Scenario},
};

/// One generated maze.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(super) struct GenerateArgs {
    #[command(flatten)]
    pub recipe: RecipeArgs,
    /// Each cell's chance of being an obstacle, for scatter [default: 0.25]
    #[arg(long, value_name = "0..1", allow_negative_numbers = true)]
    pub density: Option<Share>,
    /// Try the following seeds until a goal can be reached
    #[arg(long)]
    pub solvable: bool,
}

impl GenerateArgs {
    /// The maze, and the recipe that rebuilds it.
    pub fn generate(&self, course: Course, ends: &EndsArgs) -> anyhow::Result<(Recipe, Maze)> {
        let base = self.recipe.recipe(course.recipe());
        let recipe = Recipe {
            density: self.density.unwrap_or(base.density),
            start: ends.start,
            goals: ends.goal.clone(),
            ..base
        };
        if self.solvable {
            return recipe.first_solvable().map_err(usage);
        }
        let maze = recipe.generate().map_err(|error| usage(format!("seed {}: {error}", recipe.seed)))?;
        Ok((recipe, maze))
    }
}

/// A maze and its lanes.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(super) struct ScenarioArgs {
    /// A maze file in any format, or - for standard input; without it, a maze is generated
    pub maze: Option<PathBuf>,
    #[command(flatten)]
    pub generate: GenerateArgs,
    #[command(flatten)]
    pub ends: EndsArgs,
    #[command(flatten)]
    pub lanes: LaneArgs,
}

impl ScenarioArgs {
    /// The scenario and its maze, with every lane checked against it.
    pub fn load(&self) -> anyhow::Result<(Scenario, Arc<Maze>)> {
        let (source, maze, saved) = match &self.maze {
            Some(_) if self.generate != GenerateArgs::default() => {
                return Err(usage("give a maze file or the options that generate a maze, not both"));
            }
            Some(path) => {
                let opened = open(path, &self.ends)?;
                (opened.source, opened.maze, opened.lanes)
            }
            None => {
                let (recipe, maze) = self.generate.generate(self.lanes.course(), &self.ends)?;
                (MazeSource::Generated(recipe), Arc::new(maze), None)
            }
        };
        let lanes = self.lanes.lanes(saved)?;
        lanes.iter().try_for_each(|lane| lane.check_on(maze.layout())).map_err(usage)?;
        Ok((Scenario { maze: source, lanes }, maze))
    }
}

/// What a maze file holds.
pub(super) struct Opened {
    pub source: MazeSource,
    pub maze: Arc<Maze>,
    pub lanes: Option<Vec<LaneSettings>>,
}

/// Reads a maze file, with `ends` in place of its own.
pub(super) fn open(path: &Path, ends: &EndsArgs) -> anyhow::Result<Opened> {
    let maze: Maze = String::from_utf8(files::read(path)?)?.parse().with_context(|| path.display().to_string())?;
    let maze = Arc::new(maze.with_ends(ends.start, &ends.goal)?);
    Ok(Opened { source: MazeSource::Drawn(maze.clone()), maze, lanes: None })
}
