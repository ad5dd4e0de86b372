//! The Edit screen on a phone.

use std::sync::Arc;

use bevy::prelude::default;
use bevy_egui::egui::vec2;

use super::{
    frame::Editor,
    tests::{active, field, maze},
};
use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, PHONES},
        shell::Screen,
        sim::SimCommand,
    },
    maze::{Maze, Pos},
    race::{Algorithm::*, LaneSettings, MazeSource, Scenario, default_lanes},
};

fn touching(maze: &Arc<Maze>, window: [u32; 2]) -> Harness {
    let scenario = Scenario { maze: MazeSource::Drawn(maze.clone()), lanes: default_lanes() };
    Harness::touching(Launch { mode: Mode::Edit, scenario: Some((scenario, maze.clone())), ..default() }, window, 2)
}

fn draw(game: &mut Harness, cells: [(u32, u32); 2]) {
    game.swipe(&cells.map(|(row, col)| game.cell("Board", Pos::new(row, col))));
}

#[test]
fn one_finger_draws_and_every_tool_is_at_hand() {
    for window in PHONES {
        let mut game = touching(&maze("S.... ..... ....G"), window);
        draw(&mut game, [(0, 2), (2, 2)]);
        assert_eq!(active(&mut game), maze("S.#.. ..#.. ..#.G"));
        game.assert_shows("The goal cannot be reached.");
        game.tap_cell("Board", Pos::new(1, 2));
        game.tap("Terrain");
        game.tap_cell("Board", Pos::new(1, 3));
        draw(&mut game, [(0, 0), (2, 0)]);
        assert_eq!(active(&mut game), maze("..#.. ...5. S.#.G"));
        game.tap("Undo");
        assert_eq!(active(&mut game), maze("S.#.. ...5. ..#.G"));
        game.tap("BFS");
        assert_eq!(game.resource::<Editor>().live.shown, Some(1));
        ["Brush and maze", "Clear", "Close"].into_iter().for_each(|label| game.tap(label));
        assert_eq!(active(&mut game), maze("S.... ..... ....G"));
        game.tap("Race it");
        assert_eq!(game.screen(), Screen::Race);
    }
}

#[test]
fn two_fingers_zoom_without_drawing_or_losing_what_can_be_redone() {
    let (open, cell) = (field(30), Pos::new(15, 15));
    let mut game = touching(&open, PHONES[1]);
    game.tap_cell("Board", cell);
    let drawn = active(&mut game);
    game.tap("Undo");
    let side = |game: &Harness| game.cell("Board", Pos::new(0, 1)).x - game.cell("Board", Pos::new(0, 0)).x;
    let whole = side(&game);
    for tool in ["Block", "Wall", "Start", "+ Goal"] {
        game.tap(tool);
        game.pinch(game.cell("Board", cell) + vec2(4.0, 4.0), 2.0);
        assert!(side(&game) > 1.5 * whole);
        assert_eq!(active(&mut game), open, "{tool}");
        game.tap("Whole maze");
    }
    game.tap("Redo");
    assert_eq!(active(&mut game), drawn);
}

#[test]
fn the_tools_and_their_sheet_fit_every_room() {
    let mut game = touching(&field(40), PHONES[0]);
    for lanes in [default_lanes(), [Dfs, Bfs, Astar, Bidirectional, Surveyor, Dijkstra].map(LaneSettings::of).into()] {
        game.send(SimCommand::SetLanes(lanes));
        game.tap("BFS");
        game.assert_fits_everywhere("the tools");
        game.tap("Brush and maze");
        game.assert_fits_everywhere("the sheet");
        game.tap("Close");
    }
}
