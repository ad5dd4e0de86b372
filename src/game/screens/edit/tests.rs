//! Strokes on their own, and the screen driven with no window.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Event, Modifiers, PointerButton};

use super::{
    frame::Editor,
    reshape,
    stroke::{End, Refusal, ToolStroke},
    tools::{Brush, Tool},
};
use crate::{
    game::{
        Launch, Mode,
        harness::Harness,
        sim::{ActiveMaze, CellNumber, CellType, Setup, SimCommand},
    },
    maze::{
        Grid, Heading, Layout, Maze, Pos, Size, Tile,
        generate::{Kind, Recipe},
    },
    picture::Point,
    race::{Algorithm, Lane, LaneSettings, MazeSource, Scenario, default_lanes},
};

pub(super) fn maze(rows: &str) -> Arc<Maze> {
    Arc::new(rows.replace(' ', "\n").parse().unwrap())
}

/// Plain ground, from the top right corner to the bottom left.
pub(super) fn field(side: u32) -> Arc<Maze> {
    let layout = Layout::filled(Size::clamped(side, side), Tile::FREE);
    Arc::new(Maze::new(layout, Pos::new(0, side - 1), vec![Pos::new(side - 1, 0)]).unwrap())
}

fn brush(tool: Tool) -> Brush {
    Brush { tool, ..Brush::default() }
}

/// Drags through `points`, each a row and a column, with the left button.
fn dragged(maze: &Arc<Maze>, brush: Brush, points: &[(f32, f32)]) -> Result<Arc<Maze>, Refusal> {
    let mut points = points.iter().map(|&(y, x)| Point { x, y });
    let first = points.next().unwrap();
    let mut stroke = ToolStroke::begin(maze.clone(), brush, false, first, End::near(maze, first, 0.3));
    points.for_each(|point| stroke.extend(&[point]));
    stroke.finish().map(|()| stroke.maze().clone())
}

#[test]
fn a_drag_leaves_no_gap_however_fast() {
    let open = field(40);
    for (tool, end) in
        [Tool::Obstacle, Tool::Wall].into_iter().flat_map(|tool| [25.3, 39.5, 52.0].map(|end| (tool, end)))
    {
        let cut = dragged(&open, brush(tool), &[(-2.0, -2.0), (end, 45.0)]).unwrap();
        assert!(!Grid::new(&cut).is_solvable(), "{tool:?} to row {end}");
    }
}

#[test]
fn the_eraser_carves_a_corridor_through_blocks_and_walls() {
    let solid = Arc::new(reshape::filled(&reshape::filled(&field(9), brush(Tool::Wall)), brush(Tool::Obstacle)));
    let mut stroke = ToolStroke::begin(solid.clone(), brush(Tool::Eraser), false, solid.start().into(), None);
    stroke.extend(&[solid.goals()[0].into()]);
    let layout = stroke.maze().layout();
    let gaps = layout
        .size()
        .positions()
        .flat_map(|pos| [Heading::South, Heading::East].map(|side| layout.has_wall(pos, side)));
    assert_eq!((layout.free_cells(), gaps.filter(|is_walled| !is_walled).count()), (17, 16));
    assert!(Grid::new(stroke.maze()).is_solvable());
}

#[test]
fn a_second_click_takes_away_what_the_first_drew() {
    let open = field(4);
    for tool in [Tool::Obstacle, Tool::Wall, Tool::Terrain, Tool::AddGoal] {
        let spot = if tool == Tool::Wall { [(1.9, 1.5)] } else { [(1.5, 1.5)] };
        let once = dragged(&open, brush(tool), &spot).unwrap();
        assert_ne!(once, open, "{tool:?}");
        assert_eq!(dragged(&once, brush(tool), &spot).unwrap(), open, "{tool:?}");
    }
    assert_eq!(dragged(&open, brush(Tool::AddGoal), &[(3.5, 0.5)]), Err(Refusal::LastGoal));
}

#[test]
fn ends_are_never_buried_and_leave_no_trace() {
    let row = maze(".S#3G.");
    let sweep = [(0.5, 0.5), (0.5, 5.5)];
    assert_eq!(dragged(&row, brush(Tool::Obstacle), &sweep), Ok(maze("#S##G#")));
    assert_eq!(dragged(&row, brush(Tool::Obstacle), &[(0.5, 1.5), (0.5, 2.5), (0.5, 9.0)]), Ok(maze("..#3GS")));
    assert_eq!(dragged(&row, brush(Tool::Goal), &[(0.5, 2.5)]), Ok(maze(".SG3..")));
    assert_eq!(dragged(&maze("..#SG"), brush(Tool::Terrain), &[(0.5, 0.5), (0.5, 2.5)]), Ok(maze("55#SG")));
}

#[test]
fn the_brush_is_a_disc() {
    let cells = |width| Brush { width, ..Brush::default() }.rows([0, 0]).map(|(_, cols)| cols.len()).sum::<usize>();
    assert_eq!([1, 2, 3, 4, 5].map(cells), [1, 4, 9, 12, 21]);
}

#[test]
fn resizing_keeps_the_top_left_and_brings_the_ends_in() {
    let small = reshape::resized(&maze("S3# .#. ..G"), Size::clamped(2, 2));
    assert_eq!(small, *maze("S3 .G"));
    assert_eq!(reshape::resized(&small, Size::clamped(3, 4)), *maze("S3.. .G.. ...."));
}

fn editing(maze: &Arc<Maze>) -> Harness {
    let scenario = Scenario { maze: MazeSource::Drawn(maze.clone()), lanes: default_lanes() };
    Harness::new(Launch { mode: Mode::Edit, scenario: Some((scenario, maze.clone())), ..default() }, None)
}

/// Moves the pointer to a cell, and there presses or lets go of the left button if `pressed` says so.
fn point(game: &mut Harness, (row, col): (u32, u32), pressed: Option<bool>) {
    let pos = game.cell("Board", Pos::new(row, col));
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
    game.input([Event::PointerMoved(pos)].into_iter().chain(pressed.map(button)).collect());
}

fn click(game: &mut Harness, row: u32, col: u32) {
    game.click_at(game.cell("Board", Pos::new(row, col)));
}

/// The maze that the searches read, which must be what the cell entities make up.
pub(super) fn active(game: &mut Harness) -> Arc<Maze> {
    let (maze, world) = (game.resource::<ActiveMaze>().maze.clone(), game.app.world_mut());
    for (&CellNumber(cell), &cell_type) in world.query::<(&CellNumber, &CellType)>().iter(world) {
        assert_eq!(cell_type, CellType::of(&maze, cell));
    }
    maze
}

fn assert_counters_are_true(game: &mut Harness) {
    let grid = Grid::new(&active(game));
    let truth: Vec<_> = default_lanes().into_iter().map(|lane| Lane::new(lane).run(&grid)).collect();
    let live = &game.resource::<Editor>().live;
    assert_eq!(live.runs[..3].iter().map(|latest| latest.run.as_ref().unwrap().counters).collect::<Vec<_>>(), truth);
    assert_eq!(live.best.run.as_ref().unwrap().counters.path_cost, truth[2].path_cost);
}

/// The +/- figures on the screen.
fn changes(game: &Harness) -> Vec<String> {
    let is_change = |line: &&str| line.strip_prefix(['+', '−']).is_some_and(|rest| rest.parse::<u32>().is_ok());
    game.text().lines().filter(is_change).map(String::from).collect()
}

#[test]
fn a_stroke_updates_the_counters_as_it_goes_and_is_one_step() {
    let before = maze("S.... ..... ....G");
    let mut game = editing(&before);
    let id = game.resource::<Setup>().maze_id();
    point(&mut game, (0, 2), Some(true));
    point(&mut game, (1, 2), None);
    assert_eq!(active(&mut game), maze("S.#.. ..#.. ....G"));
    assert_counters_are_true(&mut game);
    point(&mut game, (2, 2), Some(false));
    let after = maze("S.#.. ..#.. ..#.G");
    assert_eq!((active(&mut game), game.resource::<Setup>().maze_id()), (after.clone(), id));
    assert_counters_are_true(&mut game);
    game.assert_shows("No path");

    game.click("Undo");
    assert_eq!(active(&mut game), before);
    game.press("Ctrl+Y");
    assert_eq!(active(&mut game), after);
}

#[test]
fn escape_takes_a_stroke_back_and_the_keyboard_draws() {
    let mut game = editing(&maze("S.. ..G"));
    point(&mut game, (1, 0), Some(true));
    game.press("Escape");
    point(&mut game, (1, 0), Some(false));
    game.press("Right Space");
    assert_eq!(active(&mut game), maze("S#. ..G"));
    game.press("Down A D D W");
    let walls = Heading::SIDES.map(|side| active(&mut game).layout().has_wall(Pos::new(1, 1), side));
    assert_eq!(walls, [true, true, false, true]);
}

#[test]
fn dragging_the_ends_moves_them_in_the_cell_entities() {
    let mut game = editing(&maze("S.. ..G"));
    for (from, to) in [((0, 0), (1, 0)), ((1, 2), (0, 1))] {
        point(&mut game, from, Some(true));
        point(&mut game, to, Some(false));
    }
    assert_eq!(active(&mut game), maze(".G. S.."));
}

#[test]
fn undo_reaches_back_over_changes_made_on_other_screens() {
    let drawing = maze("S#. ..G");
    let mut game = editing(&drawing);
    let id = game.resource::<Setup>().maze_id();
    game.click("Race");
    game.send(SimCommand::Generate { recipe: Recipe { kind: Kind::Prim, ..default() }, solvable: false });
    let generated = game.resource::<Setup>().scenario().clone();
    assert_ne!(game.resource::<Setup>().maze_id(), id);
    game.press("Ctrl+Z");
    assert_eq!((active(&mut game), game.resource::<Setup>().maze_id()), (drawing, id));
    game.press("Ctrl+Y");

    let (opening, maze) = Launch::opening_race();
    let opened = Scenario { maze: MazeSource::Drawn(maze.clone()), lanes: opening.lanes[..1].to_vec() };
    game.send(SimCommand::Load(opened, maze));
    game.press("Ctrl+Z");
    assert_eq!(*game.resource::<Setup>().scenario(), generated, "its seed and lanes come back too");

    game.press("F4 Ctrl+Z");
    assert_eq!(*game.resource::<Setup>().scenario(), generated, "a screen that does not show the maze leaves it alone");
}

#[test]
fn undo_brings_back_a_jps_lane_that_terrain_replaced() {
    let mut game = editing(&maze("S.. ..G"));
    game.send(SimCommand::SetLanes(vec![LaneSettings::of(Algorithm::Jps)]));
    game.click("Terrain");
    click(&mut game, 0, 1);
    for (keys, algo) in [("", Algorithm::Astar), ("Ctrl+Z", Algorithm::Jps), ("Ctrl+Y", Algorithm::Astar)] {
        game.press(keys);
        assert_eq!(game.read(|race| race.lanes()), [LaneSettings::of(algo)], "{keys}");
    }
}

#[test]
fn the_change_in_steps_is_that_of_the_last_edit_of_this_maze() {
    let mut game = editing(&maze("S.G ... ..."));
    click(&mut game, 0, 1);
    let added = changes(&game);
    assert!(!added.is_empty());
    game.press("Ctrl+Z");
    let reversed =
        |change: &String| if change.contains('+') { change.replace('+', "−") } else { change.replace('−', "+") };
    assert_eq!(changes(&game), added.iter().map(reversed).collect::<Vec<_>>());

    game.paste("S........\n........G");
    game.run_to_rest();
    assert_eq!((active(&mut game), changes(&game)), (maze("S........ ........G"), Vec::new()));
    assert_counters_are_true(&mut game);
}

#[test]
fn a_lane_is_drawn_from_the_run_that_gave_its_counters() {
    let mut game = editing(&field(9));
    let run = game.read(|race| race.forecast.outcomes().result_runs[1].clone()).unwrap();
    game.click("BFS");
    assert!(Arc::ptr_eq(game.resource::<Editor>().live.drawn().0.run.as_ref().unwrap(), &run));
    assert_eq!(Some(run.records.iter().map(|record| u64::from(record.footfalls)).sum()), run.counters.walk_steps);
}

#[test]
fn the_board_zooms_by_key_and_button_and_keeps_the_cursor_in_view() {
    let mut game = editing(&field(60));
    let side = |game: &Harness| game.cell("Board", Pos::new(0, 1)).x - game.cell("Board", Pos::new(0, 0)).x;
    let whole = side(&game);
    game.press("Plus Plus");
    game.click("Zoom in");
    assert!(side(&game) > 3.0 * whole);
    game.press("Ctrl+Down Ctrl+Down Ctrl+Down Ctrl+Down Ctrl+Down");
    assert!(game.find("Board").contains(game.cell("Board", Pos::new(50, 59))));
    game.click("Whole maze");
    assert_eq!(side(&game), whole);
}

#[test]
fn a_typed_brush_width_is_used_or_refused_in_words() {
    let mut game = editing(&maze("S.. ..G"));
    game.type_over("1", "99");
    game.assert_shows("Brush was not changed to \"99\". Type a whole number from 1 to 64.");
    game.type_over("1", "7");
    assert_eq!(game.resource::<Editor>().brush.width, 7);
}

#[test]
fn the_figures_of_six_lanes_are_whole() {
    let mut game = editing(&field(40));
    let lanes = [
        Algorithm::Dfs,
        Algorithm::Bfs,
        Algorithm::Astar,
        Algorithm::Bidirectional,
        Algorithm::Surveyor,
        Algorithm::Dijkstra,
    ];
    let turn_penalty = crate::maze::TurnPenalty::nearest(999.25);
    game.send(SimCommand::SetLanes(lanes.map(|algo| LaneSettings { turn_penalty, ..LaneSettings::of(algo) }).into()));
    game.assert_shows("2 turns · path cost 2,076.5");
    game.assert_text_is_whole();
}
