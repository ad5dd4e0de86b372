//! The Lab screen, driven with no window.

use std::path::Path;

use bevy::prelude::*;

use super::{settings::LabSettings, state::LabScreen};
use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, PHONES, key_events},
        shell::Screen,
        sim::{Notice, Setup},
    },
    maze::{
        Size,
        generate::{Kind, Recipe, Share},
    },
    platform::Store,
    race::{Algorithm, LaneSettings, MazeSource, Scenario, default_lanes},
    report::caption,
};

/// A data folder with settings that are quick to run.
fn small_settings() -> tempfile::TempDir {
    let (folder, recipe) = (tempfile::tempdir().unwrap(), Recipe { size: Size::clamped(8, 8), seed: 1, ..default() });
    let densities = (Share::clamped(0.0), Share::clamped(0.3), 0.1);
    Store::in_folder(folder.path())
        .update(&default(), &LabSettings { recipe, densities, trials: 2, ..default() })
        .unwrap();
    folder
}

fn open(folder: &Path) -> Harness {
    Harness::new(Launch { mode: Mode::Lab, ..default() }, Some(folder))
}

fn close(mut game: Harness) {
    game.app.world_mut().write_message(AppExit::Success);
    game.frame(Vec::new());
}

#[test]
fn the_screen_ends_with_the_figures_of_the_command_that_it_copies() {
    let folder = small_settings();
    let mut game = open(folder.path());
    let rows = game.resource::<LabSettings>().brief().sweep().unwrap().run(|_| {});
    assert_eq!(game.resource::<LabScreen>().sweep.progress.rows, rows);
    game.assert_shows("8 mazes searched");
    game.press("Left Left Left Right");
    game.assert_shows("at density 0.1");
    let measure = crate::experiment::Measure::WalkSteps;
    game.find(&caption::value(measure, rows[4].estimate(measure).unwrap().value));
    game.click("Copy the command");
    assert_eq!(game.copied, "legwork sweep --seed 1 --size 8x8 --density 0:0.3:0.1 --trials 2");

    let sweep = &game.resource::<LabScreen>().sweep;
    assert_eq!([0.0, 0.12, 1.0].map(|density| sweep.nearest(Share::clamped(density))), [0, 1, 3]);
}

#[test]
fn a_click_on_a_chart_races_a_maze_from_that_density() {
    let folder = small_settings();
    let mut game = open(folder.path());
    game.click_at(game.find("Steps walked").right_center() - bevy_egui::egui::vec2(5.0, 0.0));
    assert_eq!(game.screen(), Screen::Race);
    let Scenario { maze: MazeSource::Generated(recipe), lanes } = game.resource::<Setup>().scenario() else {
        panic!("drawn")
    };
    assert_eq!((recipe.size, recipe.density.value(), lanes), (Size::clamped(8, 8), 0.3, &default_lanes()));
}

#[test]
fn a_sweep_that_cannot_run_says_why_and_saves_nothing() {
    let folder = small_settings();
    let mut game = open(folder.path());
    let mut settings = game.app.world_mut().resource_mut::<LabSettings>();
    (settings.recipe.kind, settings.algos) = (Kind::Prim, vec![Algorithm::Jps]);
    game.press("Enter S");
    game.assert_shows("This experiment cannot run: JPS");
    assert!(game.notices.contains(&Notice::News("There are no numbers to save yet.".into())));
    assert_eq!(game.screen(), Screen::Lab);
}

#[test]
fn a_report_in_progress_outlasts_a_change_of_settings() {
    let folder = small_settings();
    let mut game = open(folder.path());
    game.input([key_events("R"), key_events("M")].concat());
    assert!(game.notices.contains(&Notice::News("The report goes on with the settings that it began with.".into())));
    let screen = game.resource::<LabScreen>();
    assert!(screen.sweep.brief.settings.turn_penalty.is_on());
    let command = "legwork report --seed 1 --size 8x8 --density 0:0.3:0.1 --trials 2 -o";
    assert!(screen.report.page.as_ref().unwrap().contains(command));
    game.assert_shows("report.html");
}

#[test]
fn a_restart_brings_the_settings_back_unless_the_command_line_sets_up_the_lab() {
    let folder = small_settings();
    let mut game = open(folder.path());
    game.click("Hendrix");
    game.press("M L");
    let left = game.resource::<LabSettings>().clone();
    assert!(left.recipe.kind == Kind::TunnelsBraided && left.shared.turn_penalty.is_on() && left.is_logarithmic);
    close(game);
    assert_eq!(*open(folder.path()).resource::<LabSettings>(), left);

    let recipe = Recipe { kind: Kind::Wilson, size: Size::clamped(5, 5), ..default() };
    let asked =
        Scenario { maze: MazeSource::Generated(recipe.clone()), lanes: vec![LaneSettings::of(Algorithm::Greedy)] };
    let scenario = Some((asked, recipe.generate().unwrap().into()));
    let mut racing = Harness::new(Launch { scenario: scenario.clone(), ..default() }, Some(folder.path()));
    racing.click("Lab");
    assert_eq!(*racing.resource::<LabSettings>(), left);
    let game = Harness::new(Launch { mode: Mode::Lab, scenario, ..default() }, Some(folder.path()));
    let settings = game.resource::<LabSettings>();
    assert_eq!((&settings.recipe, &settings.algos[..], settings.trials), (&recipe, &[Algorithm::Greedy][..], 2));
}

#[test]
fn typed_numbers_are_used_or_refused_in_words() {
    let folder = small_settings();
    let mut game = open(folder.path());
    game.type_over("2", "2,5");
    game.assert_shows("Trials was not changed to \"2,5\"");
    game.type_over("0.3", "0,2");
    let settings = game.resource::<LabSettings>();
    assert_eq!((settings.trials, settings.densities.1.value()), (2, 0.2));
}

#[test]
fn the_counters_of_six_searches_are_whole() {
    let folder = small_settings();
    let mut game = open(folder.path());
    use Algorithm::*;
    let mut settings = game.app.world_mut().resource_mut::<LabSettings>();
    settings.algos = vec![Bidirectional, Surveyor, WallLeft, WallRight, Dijkstra, Tremaux];
    game.input(Vec::new());
    game.assert_shows("Right hand");
    game.assert_text_is_whole();
    game.app.world_mut().resource_mut::<LabSettings>().recipe.kind = Kind::Tunnels;
    game.input(Vec::new());
    game.assert_text_is_whole();
}

#[test]
fn the_hendrix_table_has_the_first_ten_mazes_of_the_sweep_and_opens_each() {
    let folder = small_settings();
    let mut game = open(folder.path());
    game.click("Hendrix");
    let brief = crate::report::Brief { trials: 10, ..game.resource::<LabSettings>().brief() };
    let runs: Vec<_> = brief.sweep().unwrap().trial_runs().collect();
    runs.iter().for_each(|run| game.assert_shows(&format!("{:.1}%", run.counters.visited_percent)));
    let stack: f64 = runs.iter().step_by(2).map(|run| run.counters.visited_percent).sum();
    game.assert_shows(&format!("{:.1}%", stack / 10.0));
    game.click("Maze 3");
    let Scenario { maze: MazeSource::Generated(recipe), .. } = game.resource::<Setup>().scenario() else {
        panic!("drawn")
    };
    assert_eq!((game.screen(), recipe.seed), (Screen::Race, runs[4].seed));
}

fn touching(folder: &Path) -> Harness {
    let mut game = Harness::new(Launch { mode: Mode::Lab, has_coarse_pointer: true, ..default() }, Some(folder));
    game.resize(PHONES[0], 1);
    game
}

#[test]
fn each_chart_and_sheet_fits_a_phone() {
    let folder = small_settings();
    let mut game = touching(folder.path());
    for sheet in ["Save", "Experiment"] {
        game.tap(sheet);
        game.assert_fits_everywhere(sheet);
        game.tap("Close");
    }
    use Algorithm::*;
    for algos in [vec![Dfs, Bfs, Astar], vec![Dfs, Bfs, Astar, Bidirectional, Surveyor, Dijkstra]] {
        game.app.world_mut().resource_mut::<LabSettings>().algos = algos;
        for tab in ["Reach", "Path", "Cells", "Walk"] {
            game.tap(tab);
            game.assert_fits_everywhere(tab);
        }
    }
}

#[test]
fn a_finger_reads_a_chart_and_scrolls_the_table_to_its_last_maze() {
    let folder = small_settings();
    let mut game = touching(folder.path());
    game.tap("Walk");
    let chart = game.find("Steps walked");
    game.swipe(&[chart.center(), chart.left_center() + bevy_egui::egui::vec2(5.0, 0.0)]);
    game.assert_shows("at density 0\n");
    assert_eq!(game.screen(), Screen::Lab);
    ["Experiment", "Ten mazes", "Close"].into_iter().for_each(|label| game.tap(label));
    game.assert_fits_everywhere("the table");
    game.tap("Maze 10");
    assert_eq!(game.screen(), Screen::Race);
}
