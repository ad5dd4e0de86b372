//! What the window opens with.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::Resource;

use super::view::{Panel, View};
use crate::{
    check::{Rule, Trace},
    maze::{Cost, Maze, generate::Recipe},
    race::{MazeSource, Scenario, default_lanes},
};

/// The screen to open on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// Watch searches race
    #[default]
    Race,
    /// Draw a maze
    Edit,
    /// Run thousands of mazes
    Lab,
    /// A micromouse run, in seconds
    Mouse,
    /// Play: beat the walkers in fog
    Fog,
    /// Play: place walls to make a search walk far
    Architect,
    /// Play: pick the cell that is expanded next
    Predict,
    /// Play: explore a contest maze, then race the mouse
    Sprint,
}

/// A picture of the window to save before closing it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    /// The PNG file.
    pub path: PathBuf,
    /// The time on the race clock.
    pub at: Cost,
}

/// A student's search to race. It comes from the command line alone, never from a file that holds a maze.
#[derive(Clone, Debug, Default)]
pub struct YourSearch {
    /// The program, and the processor time that it may use on one maze.
    #[cfg(not(target_arch = "wasm32"))]
    pub program: Option<(crate::check::Submission, std::time::Duration)>,
    /// A saved trace, in place of a program.
    pub trace: Option<Arc<Trace>>,
    /// What it is meant to be.
    pub rule: Option<Rule>,
    /// Whether to stop at its first mistake.
    pub goes_to_mistake: bool,
}

/// What the window opens with.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The scenario that was asked for, with its maze; `None` for the opening race.
    pub scenario: Option<(Scenario, Arc<Maze>)>,
    /// The file that holds that scenario just as it is, if any.
    pub file: Option<PathBuf>,
    /// The text of a play mode's level to open.
    pub level: Option<String>,
    /// The lane `yours`, if it was asked for.
    pub yours: Option<YourSearch>,
    /// The Mouse screen's profile and its name, if not the usual.
    pub profile: Option<(String, crate::mouse::Profile)>,
    /// An mms solver to start on the Mouse screen. It comes from the command line alone.
    #[cfg(not(target_arch = "wasm32"))]
    pub solver: Option<crate::platform::process::Program>,
    /// The screen.
    pub mode: Mode,
    /// The moment and the panels.
    pub view: View,
    /// The window's width and height, if not the usual.
    pub window: Option<[u32; 2]>,
    /// Whether the system says that the user points with a finger. After the first tap or click, that decides.
    pub has_coarse_pointer: bool,
    /// A screenshot to take.
    pub snapshot: Option<Snapshot>,
    /// Whether to print how long each frame takes.
    pub prints_frame_times: bool,
}

impl Launch {
    /// Whether saved data is read and written. A screenshot or an embedded race is the same for everyone, and leaves
    /// nothing behind.
    pub fn keeps_data(&self) -> bool {
        self.snapshot.is_none() && !self.is_embedded()
    }

    /// Whether the race is a part of someone's page, and so has nothing round it.
    pub fn is_embedded(&self) -> bool {
        #[cfg(target_arch = "wasm32")]
        if crate::platform::browser::link().is_some_and(|link| View::is_embedding(&link)) {
            return true;
        }
        self.view.show.contains(&Panel::Embed)
    }

    /// The race that a newcomer sees first. On this maze the three searches differ clearly, and
    /// micromouse mode sends A* a longer way round.
    pub fn opening_race() -> (Scenario, Arc<Maze>) {
        let maze = MazeSource::Generated(Recipe { seed: 40, ..Recipe::default() });
        let built = maze.maze().expect("the opening recipe gives a maze");
        (Scenario { maze, lanes: default_lanes() }, built)
    }
}
