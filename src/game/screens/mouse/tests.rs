//! The Mouse screen, driven by its labels.

use std::sync::Arc;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_egui::egui::vec2;

use super::{actions::PROFILE_FILE, schedule::RunSchedule, state::MouseScreen};
use crate::{
    game::{
        Launch, Mode, Snapshot,
        files::dialogs::FileOpened,
        harness::{Harness, PHONES},
        shell::{MouseMaze, MouseRoute, OpenInMouse, Screen},
        sim::{Mice, MousePose, MouseRole, Notice, Playback},
    },
    maze::{Cost, Maze},
    mouse::Preset,
    race::MazeSource,
};

fn on(maze: &str) -> Harness {
    let (mut game, maze) = (Harness::on(Mode::Edit), Arc::new(maze.parse::<Maze>().unwrap()));
    game.app.world_mut().write_message(OpenInMouse(MazeSource::Drawn(maze.clone()), maze));
    game.input(Vec::new());
    game
}

fn pose(game: &mut Harness, role: MouseRole) -> MousePose {
    game.app.world_mut().run_system_once(move |mice: Mice| mice.pose(role)).unwrap().unwrap()
}

fn position(game: &Harness) -> f64 {
    RunSchedule::new(&game.resource::<MouseScreen>().plans).position(game.resource::<Playback>().now)
}

#[test]
fn the_opening_maze_has_a_ghost_to_beat() {
    let mut game = Harness::on(Mode::Mouse);
    game.assert_shows("Finding the goal");
    game.click("Skip to the end");
    game.assert_shows("Goal!");
    game.assert_text_is_whole();
    let plans = &game.resource::<MouseScreen>().plans;
    assert!(plans.ghost().unwrap().route.seconds() - plans.sprint().unwrap().route.seconds() > 0.1);
}

#[test]
fn the_file_menu_is_told_which_maze_is_shown() {
    let mut game = Harness::on(Mode::Mouse);
    let shown = |game: &Harness| game.resource::<MouseMaze>().0.clone().unwrap();
    let (source, first) = shown(&game);
    assert_eq!(source.maze().unwrap(), first);
    game.click("New maze");
    let (source, second) = shown(&game);
    assert!(source.maze().unwrap() == second && second != first);
    game.click("Use the race's maze");
    assert_eq!(shown(&game).1, Launch::opening_race().1);

    let game = on("S.G");
    assert_eq!((game.screen(), &*shown(&game).1), (Screen::Mouse, &"S.G".parse().unwrap()));
    game.assert_shows("Your own maze, 1 × 3");
}

#[test]
fn a_profile_file_is_taken_and_a_bad_one_changes_nothing() {
    let mut game = on("S.G");
    for text in ["speed = 3.25", "speed = -1"] {
        let file = FileOpened { purpose: PROFILE_FILE, path: "mine.toml".into(), bytes: text.into() };
        game.app.world_mut().write_message(file);
        game.input(Vec::new());
        assert_eq!(game.resource::<MouseScreen>().plans.profile.unwrap().speed, 3.25);
    }
    assert!(matches!(&game.notices[..], [Notice::Trouble(text)] if text.contains("speed is -1")), "{:?}", game.notices);
}

#[test]
fn a_run_ends_with_the_sprint_and_can_be_sought_anywhere() {
    let (mut game, mut last) = (on("..G\n.#.\nS.."), 0.0);
    while game.resource::<Playback>().is_running() {
        game.frame(Vec::new());
        assert!(std::mem::replace(&mut last, position(&game)) <= last);
    }
    let seconds = game.resource::<MouseScreen>().plans.sprint().unwrap().route.seconds();
    let sprinter = pose(&mut game, MouseRole::Sprinter);
    assert!((sprinter.seconds - seconds).abs() < 1e-9);
    assert!((sprinter.stance.at.x - 2.5).abs() + (sprinter.stance.at.y - 0.5).abs() < 1e-4);

    let track = game.find("Timeline").shrink2(vec2(14.0, 0.0));
    for share in [0.0, 0.3, 0.62, 0.8, 1.0] {
        game.click_at(track.lerp_inside([share, 0.5]));
        assert!((position(&game) - f64::from(share)).abs() < 1e-4, "{share}");
    }
}

#[test]
fn with_no_way_to_the_goal_it_ends_with_the_exploration() {
    for maze in ["S..#G", "S#G"] {
        let mut game = on(maze);
        game.run_to_rest();
        game.assert_shows("There is no way from the start to a goal in this maze.");
        let seconds = game.resource::<MouseScreen>().plans.exploration().unwrap().route.seconds();
        assert!((pose(&mut game, MouseRole::Explorer).seconds - seconds).abs() < 1e-9);
    }
}

#[test]
fn in_a_maze_too_large_to_explore_it_only_sprints() {
    let mut game = on(&format!("S{}G", vec![".".repeat(70); 70].join("\n").split_at(1).1.strip_suffix('.').unwrap()));
    game.assert_shows("too large to explore");
    game.press("E");
    assert!(pose(&mut game, MouseRole::Sprinter).seconds > 1.0);
}

#[test]
fn a_new_profile_plays_the_sprint_again() {
    let mut game = on("..G\n.#.\nS..");
    game.press("E M");
    assert!(game.resource::<Playback>().is_running() && pose(&mut game, MouseRole::Sprinter).seconds < 0.0);
    game.assert_shows("Ready…");
}

#[test]
fn a_typed_figure_is_taken_as_it_is_meant_or_refused_with_a_reason() {
    let mut game = on("S.G");
    for (typed, is_refused) in [("2,5", false), ("0", true), ("fast", true)] {
        let shown = game.texts.iter().find(|drawn| drawn.text.ends_with(" m/s")).unwrap().text.clone();
        game.type_over(&shown, typed);
        let is_told = game.text().contains(&format!("Top speed was not changed to \"{typed}\""));
        assert_eq!((game.resource::<MouseScreen>().profile.speed, is_told), (2.5, is_refused), "{typed}");
    }
}

#[test]
fn the_run_stands_still_behind_another_tab() {
    let mut game = Harness::on(Mode::Mouse);
    game.press("Up Space Right");
    let before = (*game.resource::<Playback>(), pose(&mut game, MouseRole::Explorer).stance);
    game.click("Play");
    game.click("Mouse");
    assert_eq!((*game.resource::<Playback>(), pose(&mut game, MouseRole::Explorer).stance), before);
}

#[test]
fn a_screenshot_counts_seconds_through_the_exploration_and_then_the_sprint() {
    let at = |seconds| {
        let snapshot = Some(Snapshot { path: "unused.png".into(), at: Cost::from_moves(seconds) });
        Harness::new(Launch { mode: Mode::Mouse, snapshot, ..default() }, None)
    };
    let mut game = at(20.0);
    assert!((pose(&mut game, MouseRole::Explorer).seconds - 20.0).abs() < 1e-6);
    let explored = game.resource::<MouseScreen>().plans.exploration().unwrap().route.seconds();
    assert!((pose(&mut at(explored + 1.0), MouseRole::Sprinter).seconds - 1.0).abs() < 1e-3);
}

#[test]
fn a_race_in_which_turns_cost_is_timed_with_a_mouse_that_stops_to_turn() {
    let mut game = Harness::on(Mode::Mouse);
    game.click("Use the race's maze");
    assert_eq!(game.resource::<MouseScreen>().profile, Preset::Champion.profile());
    game.click("Race");
    game.press("M");
    game.click("Mouse");
    game.click("Use the race's maze");
    game.press("E");
    assert_eq!(game.resource::<MouseScreen>().profile, Preset::Beginner.profile());
    game.assert_shows("30 moves");

    let mut game = on("S.G");
    game.press("E");
    game.assert_shows("This mouse curves through its turns");
}

#[test]
fn a_mouse_that_stops_proving_explores_for_less_time() {
    let mut game = Harness::on(Mode::Mouse);
    let seconds = |game: &Harness| game.resource::<MouseScreen>().plans.exploration().unwrap().route.seconds();
    let proving = seconds(&game);
    game.click("Always prove the route");
    game.press("E");
    assert!(seconds(&game) < proving);
    game.assert_text_is_whole();
}

#[test]
fn the_file_menu_offers_the_route() {
    let mut game = on("G\nS");
    assert_eq!(game.resource::<MouseRoute>().0.as_ref().unwrap().route.named_moves()[0].name, "FWD1");
    game.click("File");
    game.assert_shows("Route as moves…");
    game.assert_shows("Picture of the route…");
}

#[test]
fn a_finger_runs_the_mouse_and_every_part_fits_a_phone() {
    let mut game = Harness::touching(Launch { mode: Mode::Mouse, ..default() }, PHONES[0], 1);
    game.tap("Play or pause");
    game.assert_fits_everywhere("exploring");
    game.tap("Skip to the end");
    game.assert_shows("Goal!");
    game.assert_fits_everywhere("the goal");
    let key = game.scroll_to("SPEED");
    game.swipe(&[key, key - vec2(0.0, 300.0)]);
    game.assert_fits();
    // The plot now fills the card, and a finger on it must still scroll.
    let (middle, title) = (game.find("Timeline").center_top() - vec2(0.0, 80.0), game.find("Maze and mouse"));
    game.swipe(&[middle, middle + vec2(0.0, 50.0)]);
    assert!(game.find("Maze and mouse").top() > title.top() + 20.0);
    game.tap("Playback");
    game.assert_fits_everywhere("the playback");
    game.tap("Close");
    game.tap("Maze and mouse");
    game.assert_fits_everywhere("the controls");
    game.tap("Ghost");
    assert!(game.resource::<MouseScreen>().board.hides_ghost);
    game.assert_fits();
}
