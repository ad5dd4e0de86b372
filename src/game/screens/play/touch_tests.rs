//! The Play screen on a phone, with no keys and no pointer.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Event, vec2};

use super::{input::ArrowKey, tests::level};
use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, PHONES},
        saved::Settings,
        widgets::action::Action,
    },
    levels::{Level, Medal, PlayMode, campaign},
    maze::{Heading, Pos},
};

/// The level menu, reached from the screen that the game opens on.
fn menu(window: [u32; 2], density: u8) -> Harness {
    let mut game = Harness::touching(Launch::default(), window, density);
    game.app.world_mut().resource_mut::<Settings>().reduced_motion = true;
    game.tap("Play");
    // Long enough for any step, and too short for a long press.
    game.frame_time = Duration::from_millis(250);
    game
}

fn on(name: &str, window: [u32; 2]) -> Harness {
    let mut game = menu(window, 2);
    game.tap(&level(name).info().title);
    game
}

/// What is on the screen suits a phone, and asks for nothing that a phone lacks.
#[track_caller]
fn assert_suits_a_finger(game: &Harness) {
    game.assert_fits();
    for word in ["lick", "Enter", "arrow keys", "Space"] {
        assert!(!game.text().contains(word), "{word:?} is in:\n{}", game.text());
    }
}

/// Plays the level's solution with a finger. It walks by tapping cells, or else by the arrows on the screen.
fn solve(game: &mut Harness, level: &Level, taps_cells: bool) {
    let (mut cursor, mut is_drawing) = (level.maze().start(), false);
    for letter in level.info().solution.chars().filter(|&letter| letter != ' ') {
        assert_suits_a_finger(game);
        let side = Heading::SIDES.into_iter().find(|side| side.letters() == letter.to_string());
        cursor = side.and_then(|side| level.maze().size().neighbour(cursor, side)).unwrap_or(cursor);
        match (side, letter, level.mode()) {
            (Some(_), _, PlayMode::Architect | PlayMode::Predict) => continue,
            (Some(side), ..) if is_drawing || !taps_cells => game.tap(ArrowKey::arrow(side).binding().label),
            (Some(_), ..) | (_, '_', _) => game.tap_cell("Maze", cursor),
            (.., PlayMode::Architect) => game.tap(&format!("Start {}", level.bots()[0].algo.title())),
            _ => game.tap(if std::mem::replace(&mut is_drawing, true) { "Race!" } else { "I have seen enough" }),
        }
        if letter == '!' {
            assert_suits_a_finger(game);
        }
        game.run_to_rest();
    }
    assert_eq!(game.medal(), Some(Medal::Gold), "{}", level.info().title);
    assert_suits_a_finger(game);
}

#[test]
fn the_first_level_of_each_game_is_won_by_touch_alone() {
    for (window, density) in PHONES.into_iter().zip([1, 3, 2]) {
        let mut game = menu(window, density);
        for level in ["first-steps", "one-brick", "the-stack", "first-lap"].map(level) {
            assert_suits_a_finger(&game);
            game.tap(&level.info().title);
            game.tap("About this level");
            assert_suits_a_finger(&game);
            game.tap("Close");
            solve(&mut game, level, true);
            game.tap("Next level");
            assert_eq!(game.medal(), None);
            game.tap("Levels");
        }
    }
}

#[test]
fn every_level_is_won_on_the_smallest_phone() {
    let mut game = menu(PHONES[0], 2);
    game.tap("First steps");
    for (number, (_, level)) in campaign().iter().enumerate() {
        solve(&mut game, level, false);
        game.tap(if number + 1 < campaign().len() { "Next level" } else { "All levels" });
    }
    assert_suits_a_finger(&game);
}

#[test]
fn the_menu_a_miss_and_a_lost_level_fit_every_room() {
    let mut game = menu(PHONES[0], 1);
    game.assert_fits_everywhere("the menu");
    for name in ["first-steps", "the-final", "the-queue", "far-apart"] {
        game.tap(&level(name).info().title);
        game.assert_fits_everywhere(name);
        game.tap("About this level");
        game.assert_fits_everywhere("the sheet");
        game.tap("Close");
        if name == "the-queue" {
            let start = level(name).maze().start();
            game.tap_cell("Maze", Pos::new(start.row, start.col + 1));
            game.assert_shows("Tap the green cell to go on.");
            game.assert_fits_everywhere("a miss");
        } else if name == "far-apart" {
            game.tap("Start BFS");
            game.run_to_rest();
            game.assert_shows("No medal this time");
            game.assert_fits_everywhere("a result");
        }
        game.tap("Levels");
    }
}

#[test]
fn a_tap_that_just_misses_a_cell_counts_and_a_far_one_does_not() {
    let mut game = on("first-steps", PHONES[1]);
    let [start, next] = [0, 1].map(|col| game.cell("Maze", Pos::new(1, col)));
    let side = next.x - start.x;
    for (down, steps) in [(1.2 * side, 0), (0.5 * side + 8.0, 1)] {
        game.tap_at(next + vec2(0.0, down));
        game.run_to_rest();
        assert_eq!(game.steps(), steps);
    }
}

#[test]
fn a_pinch_and_a_pan_move_only_the_view() {
    for (name, cell) in
        [("first-steps", Pos::new(1, 1)), ("one-brick", Pos::new(level("one-brick").maze().start().row, 7))]
    {
        let mut game = on(name, PHONES[1]);
        let (text, place) = (game.text(), game.cell("Maze", cell));
        let side = |game: &Harness| game.cell("Maze", Pos::new(0, 1)).x - game.cell("Maze", Pos::new(0, 0)).x;
        let whole = side(&game);
        // The first finger lies still on a cell where a tap would do something.
        game.pinch(place + vec2(15.0, 0.0), 2.0);
        assert!(side(&game) > 1.5 * whole, "{name}");
        let place = game.cell("Maze", cell);
        game.swipe(&[place, place + vec2(if cell.col == 1 { -25.0 } else { 25.0 }, 0.0)]);
        assert_ne!(game.cell("Maze", cell), place, "{name}");
        game.pinch(game.cell("Maze", cell) + vec2(15.0, 0.0), 0.3);
        game.run_to_rest();
        assert_eq!((side(&game), game.text()), (whole, text), "{name}");
    }
}

#[test]
fn undo_hint_retry_steering_and_sharing_need_no_key() {
    let mut game = on("one-brick", PHONES[2]);
    game.tap("Hint");
    game.assert_shows("The small bricks are where the computer builds.");
    for button in ["Undo", "Retry"] {
        game.tap_cell("Maze", Pos::new(level("one-brick").maze().start().row, 7));
        assert_eq!(game.steps(), 56);
        game.tap(button);
        assert_eq!(game.steps(), 8);
    }

    let mut game = on("first-steps", PHONES[2]);
    for label in ["About this level", "Steer by turning", "Share", "Right", "Up, or forward"] {
        game.tap(label);
        game.run_to_rest();
    }
    assert_eq!(game.steps(), 1);
    assert_eq!(Level::open(&game.copied, PlayMode::Sprint).unwrap().info().title, "First steps");
    assert_suits_a_finger(&game);
}

#[test]
fn a_friends_code_is_pasted_by_touch() {
    let mut game = menu(PHONES[0], 2);
    game.tap("Paste a friend's code");
    game.tap_at(game.find("Open").center_top() - vec2(0.0, 30.0));
    game.input(vec![Event::Text(level("one-brick").share_code(Some(20.0), None).unwrap())]);
    game.tap("Open");
    game.run_to_rest();
    game.assert_shows("A friend scored 20. Beat that.");
    assert_suits_a_finger(&game);
}

#[test]
fn a_sprint_is_drawn_by_taps() {
    let mut game = on("first-lap", PHONES[1]);
    let (level, mut at) = (level("first-lap"), level("first-lap").maze().start());
    for letter in level.info().solution.chars().take_while(|&letter| letter != ' ') {
        let side = Heading::SIDES.into_iter().find(|side| side.letters() == letter.to_string()).unwrap();
        at = level.maze().size().neighbour(at, side).unwrap();
        game.tap_cell("Maze", at);
        game.run_to_rest();
    }
    ["I have seen enough", "Explore more", "I have seen enough"].into_iter().for_each(|label| game.tap(label));
    let goals = level.maze().goals().iter().copied();
    game.tap_cell("Maze", goals.min_by_key(|goal| goal.gap(at).0 + goal.gap(at).1).unwrap());
    game.tap("Race!");
    game.tap("Skip to the end");
    assert_eq!(game.medal(), Some(Medal::Gold));
}

#[test]
fn a_small_window_is_played_by_its_keys() {
    let mut game = Harness::sized(Launch { mode: Mode::Fog, ..default() }, [800, 500], 1);
    game.assert_fits();
    game.assert_shows("Walk with the arrow keys, or click a light cell.");
    game.press("Escape Down Down Down");
    game.assert_fits();
    assert!(game.find("First run").bottom() < 500.0);
}
