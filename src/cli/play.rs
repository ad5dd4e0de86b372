//! `legwork play`: opens the window.

use std::path::PathBuf;

use super::{
    input::ScenarioArgs,
    mouse::read_profile,
    usage,
    yours::{YourSource, Yours, YoursArgs},
};
use crate::{
    check::program_input,
    game::{self, Launch, Mode, Snapshot, View, YourSearch, sim::MAX_SIDE},
    maze::{Cost, Size, generate::Kind},
    platform::process::Program,
    race::MAX_LANES,
};

/// Open the game on a maze and settings
#[derive(clap::Args, Default)]
#[command(after_help = "Examples:
  legwork play --lab hendrix
  legwork play --kind caves --size 60x60 --algo astar,surveyor --turn-penalty 2
  legwork play --algo bfs --as bfs -- python3 search.py
  legwork play --size 5x7 --algo bfs --show code,present --at 0
  legwork play japan.maz --mode mouse --profile mine.toml -- python3 solver.py
  legwork play --seed 7 --screenshot race.png --at 200")]
pub(super) struct Args {
    /// The screen to open on [default: race, or a level's own game]
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// With --mode mouse: beginner, champion, half-size, or a TOML file [default: champion]
    #[arg(long, value_name = "NAME")]
    profile: Option<PathBuf>,
    /// Save a picture of the window, and exit
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The window's size in pixels [default: 1280x720, scaled like other windows but no larger than the screen]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = window_size)]
    window: Option<[u32; 2]>,
    /// Print each frame's milliseconds, in all and without rendering, as CSV
    #[arg(long)]
    frame_times: bool,
    /// Stop the race at the first mistake of your search
    #[arg(long, conflicts_with_all = ["at", "mode"])]
    first_mistake: bool,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    yours: YoursArgs,
    #[command(flatten)]
    view: View,
}

fn window_size(text: &str) -> Result<[u32; 2], &'static str> {
    text.parse().map(|size: Size| [size.rows(), size.cols()]).map_err(|_| "expected WIDTHxHEIGHT, each from 1 to 4096")
}

fn your_search(Yours { source, rule, time_limit }: Yours, goes_to_mistake: bool) -> YourSearch {
    let (program, trace) = match source {
        YourSource::Saved(trace) => (None, Some(trace.into())),
        YourSource::Submission(submission) => (Some((submission, time_limit)), None),
    };
    YourSearch { program, trace, rule, goes_to_mistake }
}

pub(super) fn run(mut args: Args) -> anyhow::Result<()> {
    super::output::protect_inputs(
        args.screenshot.as_deref(),
        [args.scenario.maze.as_deref(), args.yours.replay.as_deref()],
    )?;
    let is_mouse = args.mode == Some(Mode::Mouse);
    if args.profile.is_some() && !is_mouse {
        return Err(usage("--profile needs --mode mouse"));
    }
    let named = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let profile =
        args.profile.as_ref().map(|path| read_profile(path).map(|profile| (named(path), profile))).transpose()?;
    // On the Mouse screen, the command is an mms solver and not a search.
    let solver = Program::new(&args.yours.submission.command).filter(|_| is_mouse).map(|program| {
        args.yours.submission.command.clear();
        program.in_folder(args.yours.folder.take())
    });
    let yours = args.yours.resolve(&mut args.scenario)?.map(|yours| your_search(yours, args.first_mistake));
    if args.first_mistake && yours.is_none() {
        return Err(usage("--first-mistake needs your search: `-- CMD`, --replay FILE or --lab with --as"));
    }
    let is_asked = args.scenario != ScenarioArgs::default();
    let ScenarioArgs { maze, generate, lanes, .. } = &mut args.scenario;
    let names_no_kind =
        maze.is_none() && generate.recipe.kind.is_none() && generate.density.is_none() && lanes.lab.is_none();
    if names_no_kind && matches!(args.mode, Some(Mode::Mouse | Mode::Sprint)) {
        generate.recipe.kind = Some(Kind::Contest);
        generate.recipe.size.get_or_insert(Size::clamped(16, 16));
    }
    let asked = is_asked.then(|| args.scenario.load_within(MAX_SIDE)).transpose()?;
    let is_level = matches!(asked, Some((_, _, Some(_))));
    let wants_its_maze =
        yours.is_some() || matches!(args.mode, Some(Mode::Race | Mode::Edit | Mode::Lab | Mode::Mouse));
    let (scenario, level) = match asked {
        Some((_, _, level @ Some(_))) if !wants_its_maze => (None, level),
        asked => (asked.map(|(scenario, maze, _)| (scenario, maze)), None),
    };
    if let Some((scenario, maze)) = &scenario {
        let lanes = scenario.lanes.len() + usize::from(yours.is_some());
        if lanes > MAX_LANES {
            return Err(usage(format!("{lanes} lanes is past the window's limit of {MAX_LANES}")));
        }
        yours.as_ref().map(|_| program_input(maze)).transpose()?;
    }
    if args
        .screenshot
        .as_ref()
        .is_some_and(|path| !path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("png")))
    {
        return Err(usage("--screenshot needs a file name that ends in .png"));
    }
    let path = args.scenario.maze.clone();
    let is_as_saved = args.scenario == ScenarioArgs { maze: path.clone(), ..ScenarioArgs::default() };
    // Save would write a level's maze over the level.
    let file = path.filter(|path| is_as_saved && !is_level && path.is_file()).map(std::path::absolute).transpose()?;
    let snapshot =
        args.screenshot.map(|path| Snapshot { path, at: Cost::from_moves(args.view.at.unwrap_or_default()) });
    let exit = game::open(Launch {
        scenario,
        file,
        level,
        yours,
        profile,
        solver,
        mode: args.mode.unwrap_or_default(),
        view: View { at: args.view.at.or(snapshot.as_ref().map(|_| 0.0)), ..args.view }.with_default_pace(),
        window: args.window,
        has_coarse_pointer: false,
        snapshot,
        prints_frame_times: args.frame_times,
    });
    anyhow::ensure!(exit.is_success(), "the window closed before its work was done");
    Ok(())
}
