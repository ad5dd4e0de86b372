//! Opening the window.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::RenderPlugin,
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::EguiPlugin;

use super::{
    modes, saved,
    sim::{self, SimCommand},
    ui, view,
};
use crate::{
    maze::{Cost, Maze, generate::Recipe},
    race::{Course, MazeSource, Scenario},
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

/// What the window opens with.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    /// The scenario that was asked for, with its maze; `None` for the opening race.
    pub scenario: Option<(Scenario, Arc<Maze>)>,
    /// The file that holds that scenario just as it is, if any.
    pub file: Option<PathBuf>,
    /// The text of a play mode's level to open.
    pub level: Option<String>,
    /// The screen.
    pub mode: Mode,
    /// The window's width and height, if not the usual.
    pub window: Option<[u32; 2]>,
    /// A screenshot to take.
    pub snapshot: Option<Snapshot>,
    /// Whether to print how long each frame takes.
    pub prints_frame_times: bool,
}

impl Launch {
    /// The race that a newcomer sees first. On this maze the three searches differ clearly, and
    /// micromouse mode sends A* a longer way round.
    pub fn opening_race() -> (Scenario, Arc<Maze>) {
        let maze = MazeSource::Generated(Recipe { seed: 40, ..Recipe::default() });
        let built = maze.maze().expect("the opening recipe gives a maze");
        (Scenario { maze, lanes: Course::Colby.lanes() }, built)
    }
}

/// Opens the window, and returns when it is closed.
pub fn open(launch: Launch) -> AppExit {
    #[cfg(not(target_arch = "wasm32"))]
    explain_missing_graphics();
    let [width, height] = launch.window.unwrap_or([1280, 720]);
    let window = Window {
        title: "Legwork".into(),
        name: Some("legwork".into()),
        resolution: (width, height).into(),
        canvas: Some("#legwork".into()),
        fit_canvas_to_parent: true,
        // The page must still get its paste events.
        prevent_default_event_handling: false,
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { filter: "error,wgpu_hal=off".into(), level: bevy::log::Level::ERROR, ..default() });
    // That handler only sets a flag, which an idle window would never see.
    #[cfg(not(target_arch = "wasm32"))]
    let engine = engine.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    // Frames are drawn on input, and whenever a screen asks for another.
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(3600));

    let mut app = App::new();
    app.insert_resource(launch.clone())
        .add_plugins((engine, EguiPlugin::default()))
        .insert_resource(WinitSettings { focused_mode: on_demand, unfocused_mode: on_demand })
        // After a pause in drawing, the race goes on from where it was and does not leap.
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(100)))
        .add_plugins((sim::plugin, saved::plugin, view::plugin, ui::plugin, modes::plugin));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins((super::screenshot::plugin, super::frame_times::plugin));
    let (scenario, maze) = launch.scenario.unwrap_or_else(Launch::opening_race);
    app.world_mut()
        .write_message_batch([SimCommand::Load(scenario, maze), SimCommand::Play(launch.mode == Mode::Race)]);
    app.world_mut().write_message_batch(launch.level.map(modes::play::SharedLevel));
    app.run()
}

/// Bevy and winit panic when there is no display or driver. This turns those panics into a sentence.
#[cfg(not(target_arch = "wasm32"))]
fn explain_missing_graphics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let (message, file) = (panic.payload_as_str().unwrap_or_default(), panic.location().map_or("", |at| at.file()));
        let lack = if message.starts_with("Failed to build event loop") {
            "there is no display"
        } else if message.starts_with("Unable to find a GPU") || message.starts_with("Failed to create wgpu surface") {
            "there is no graphics driver (on Linux it needs Vulkan)"
        } else if file.contains("xkbcommon") {
            "the keyboard library libxkbcommon-x11 is missing"
        } else {
            return usual(panic);
        };
        eprintln!(
            "error: the window cannot open because {lack}, but solve, generate, convert, sweep, report, scen and mouse still work"
        );
        std::process::exit(1);
    }));
}
