//! A solver in the window, driven by labels. The solvers are lines of `sh`.

use std::{fs, path::Path, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_egui::egui::Event;

use super::Solver;
use crate::{
    game::{
        Launch, Mode,
        files::dialogs::DestinationChosen,
        harness::Harness,
        shell::{MouseRoute, OpenInMouse},
        sim::{Mice, MouseRole, Playback},
    },
    maze::Maze,
    platform::process::Program,
    race::MazeSource,
};

const TWO_CELLS: &str = "sh -c 'echo hello >&2; echo moveForward 2; read reply'";
/// To the goal and back for ever, obeying Reset.
const LOOPING: &str = "sh -c 'while true; do for order in \"moveForward 2\" turnLeft turnLeft; do echo $order; read reply; \
                       echo wasReset; read reply; if $reply; then echo ackReset; read reply; break; fi; done; done'";

fn open(game: &mut Harness, maze: &str) {
    let maze = Arc::new(maze.parse::<Maze>().unwrap());
    game.app.world_mut().write_message(OpenInMouse(MazeSource::Drawn(maze.clone()), maze));
    game.input(Vec::new());
}

/// The solver's fields, each found by the example in it and filled in.
fn with_fields(saved: Option<&Path>, fields: &[(&str, &str)]) -> Harness {
    let mut game = Harness::new(Launch { mode: Mode::Mouse, ..default() }, saved);
    open(&mut game, "G\n.\nS");
    game.click("Test your own solver");
    for &(example, text) in fields {
        game.click(example);
        game.input(vec![Event::Text(text.into())]);
    }
    game
}

fn run(command: &str) -> Harness {
    let mut game = with_fields(None, &[("python3 main.py", command)]);
    game.click("Run solver");
    game
}

fn height(game: &mut Harness, role: MouseRole) -> f32 {
    game.app.world_mut().run_system_once(move |mice: Mice| mice.pose(role)).unwrap().unwrap().stance.at.y
}

#[test]
fn a_solver_that_cannot_start_is_over_at_once() {
    let mut game = run("./no-such-solver");
    game.run_to_rest();
    game.assert_shows("Your solver failed");
    game.assert_shows("no-such-solver");
    game.assert_text_is_whole();
    game.click("Back to the built-in mouse");
    game.assert_shows("GHOST RACE");
}

#[test]
fn a_solver_is_replayed_beside_the_built_in_mouse_and_kept_for_the_next_maze() {
    let mut game = run(TWO_CELLS);
    game.run_to_rest();
    game.assert_shows("Your solver has finished");
    game.assert_shows("Built-in mouse");
    assert!(
        [MouseRole::Explorer, MouseRole::Rival]
            .map(|role| height(&mut game, role))
            .iter()
            .all(|y| (y - 0.5).abs() < 1e-4)
    );
    assert_eq!(game.resource::<MouseRoute>().0.as_ref().unwrap().route.named_moves()[0].name, "FWD2");
    game.click("Copy log");
    assert!(game.copied.contains("hello"));

    open(&mut game, "G\nS");
    game.run_to_rest();
    game.assert_shows("It hit a wall 1 time");
}

#[test]
fn a_solver_that_loops_goes_at_the_replays_pace_and_can_be_reset() {
    let mut game = run(LOOPING);
    let outcome = |game: &Harness| game.resource::<Solver>().run.as_ref().unwrap().outcome.clone();
    game.press("Shift+R");
    while outcome(&game).resets == 0 {
        game.frame(Vec::new());
        assert_eq!(outcome(&game).ended, None);
    }
    game.press("E");
    game.run_to_rest();
    game.assert_shows("Ended: used its 5 runs");
    game.click("Run solver");
    assert!(game.resource::<Playback>().end < game.resource::<Playback>().now + 1.0);
}

#[test]
fn the_build_runs_first_and_both_commands_are_remembered_but_not_run() {
    let folder = tempfile::tempdir().unwrap();
    let (mark, saved) = (folder.path().join("built"), folder.path().join("saved"));
    let build = "sh -c 'echo compiling; test ! -e built && touch built'";
    let fields =
        [("python3 main.py", TWO_CELLS), ("optional: make", build), ("this one", folder.path().to_str().unwrap())];
    let mut game = with_fields(Some(&saved), &fields);
    game.click("Build and run");
    game.run_to_rest();
    game.assert_shows("Your solver has finished");
    game.click("Build and run");
    game.assert_shows("The build failed");
    game.assert_shows("compiling");

    fs::remove_file(&mark).unwrap();
    let mut game = Harness::new(Launch { mode: Mode::Mouse, ..default() }, Some(&saved));
    game.press("Enter");
    let solver = game.resource::<Solver>();
    assert_eq!((&*solver.form.command, &*solver.form.build), (TWO_CELLS, build));
    assert!(solver.run.is_none() && solver.build.is_none() && !mark.exists());
}

#[test]
fn a_second_solver_is_the_ghost() {
    let mut game = with_fields(
        None,
        &[("python3 main.py", TWO_CELLS), ("built-in mouse", "sh -c 'echo moveForward; read reply'")],
    );
    game.click("Run solver");
    game.run_to_rest();
    game.assert_shows("The rival failed: did not reach the goal.");
    assert!((height(&mut game, MouseRole::Rival) - 1.5).abs() < 1e-4);
}

#[test]
fn a_folder_is_listed_worst_first_and_a_click_replays_a_run() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.txt", "G\n.\nS"), ("b.txt", "G\n.\n.\nS"), ("c.txt", "Read me?")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut game = with_fields(None, &[("python3 main.py", TWO_CELLS)]);
    game.press("Escape");
    game.app.world_mut().write_message(DestinationChosen { purpose: "folder of mazes", path: folder.path().into() });
    game.run_to_rest();
    game.assert_shows("3 of 3 files done, 1 failed.");
    assert!(["b.txt", "a.txt", "c.txt"].map(|name| game.find(name).top()).is_sorted());
    game.click("b.txt");
    game.run_to_rest();
    game.assert_shows("It did not reach the goal");
    game.assert_shows("Your own maze, 4 × 1");
}

#[test]
fn a_solver_from_the_command_line_starts_at_once() {
    let solver = Program::from_line("sh -c 'echo hello >&2'");
    let mut game = Harness::new(Launch { mode: Mode::Mouse, solver, ..default() }, None);
    game.press("E");
    game.run_to_rest();
    game.assert_shows("It did not reach the goal. Ended: exited.");
}

#[test]
fn the_card_and_the_fields_fit_a_small_window() {
    let mut game = run("sh -c 'echo hello >&2'");
    game.run_to_rest();
    game.resize([800, 500], 1);
    game.assert_fits();
    game.tap("Log");
    game.assert_fits_everywhere("the card");
    game.tap("Maze and mouse");
    game.assert_fits_everywhere("the fields");
}
