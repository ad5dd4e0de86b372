//! The Race screen on a phone, worked by touch alone, and in someone's page.

use bevy::prelude::default;

use crate::{
    game::{
        Launch, Mode, Panel, View,
        harness::{Harness, PHONES},
        sim::SimCommand,
    },
    maze::Pos,
    race::{Algorithm, Lane, LaneSettings},
};

#[test]
fn a_race_with_micromouse_is_finished_by_touch_alone() {
    for (window, density) in [([390, 720], 3), ([844, 390], 2)] {
        let mut game = Harness::touching(Launch::default(), window, density);
        game.tap("Micromouse");
        game.tap("Skip to the end");
        game.assert_fits();
        let (lanes, grid) = game.read(|race| (race.lanes(), race.active.grid.clone()));
        for (number, lane) in lanes.into_iter().enumerate() {
            assert_eq!(lane.turn_penalty.value(), 2.0);
            assert_eq!(game.read(move |race| race.counters(number)), Lane::new(lane).run(&grid));
        }
        ["\n42\n", "path cost", "path: 30 moves"].into_iter().for_each(|words| game.assert_shows(words));
        game.tap("Results");
        game.assert_shows("Cheapest path\n30 moves, 6 turns");
        game.assert_shows("A* walked further than before");
        game.tap_at([2.0, 2.0].into());
        assert!(!game.text().contains("Walk cost"));
    }
}

#[test]
fn every_sheet_fits() {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    game.tap("Play or pause");
    game.assert_fits_everywhere("the start");
    game.tap("Micromouse");
    game.tap("Skip to the end");
    game.assert_fits_everywhere("the finish");
    let sheets: [&[&str]; 7] =
        [&["Settings"], &["Settings", "Advanced"], &["Results"], &["More"], &["Playback"], &["Lane 3: A*"], &["Help"]];
    for taps in sheets {
        taps.iter().for_each(|label| game.tap(label));
        game.assert_fits_everywhere(taps[0]);
        game.tap("Close");
    }
}

#[test]
fn what_is_read_beside_a_board_fits() {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    game.tap("Micromouse");
    game.press(&format!("Space R {}", "Shift+Right ".repeat(12)));
    for panel in ["Look inside", "Code"] {
        game.tap("More");
        game.tap(panel);
        for _ in 0..3 {
            game.assert_fits_everywhere(panel);
            game.tap("Next lane");
        }
        game.tap("Close");
    }
    for (taps, way_out) in [(["More", "Your own search"], "Close"), (["More", "Present"], "Present")] {
        taps.iter().for_each(|label| game.tap(label));
        game.assert_fits_everywhere(taps[1]);
        game.tap(way_out);
    }
    game.tap("One lane only");
    game.assert_fits_everywhere("one lane");
}

#[test]
fn a_trace_with_a_mistake_and_prints_fits() {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    game.paste("S..\n..G");
    game.paste("first\nexpand 0 0\na longer print, which has to wrap on a phone\nexpand 1 1\npath none");
    game.run_to_rest();
    game.tap("Go to first mistake");
    game.assert_fits_everywhere("the verdict");
    game.scroll_to("Only your lane");
    game.assert_fits_everywhere("the prints");
}

#[test]
fn any_number_of_lanes_fits() {
    use Algorithm::*;
    let algos = [Bidirectional, Bfs, Astar, Surveyor, Astar, Dfs].map(LaneSettings::of);
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    for lanes in [1, 2, 4, 6] {
        game.send(SimCommand::SetLanes(algos[..lanes].into()));
        game.tap("Skip to the end");
        game.assert_fits_everywhere("the boards");
        for window in PHONES {
            game.resize(window, 1);
            assert!(cut_short(&game).iter().all(|text| text.contains(char::is_alphabetic)), "{:?}", cut_short(&game));
        }
        game.tap("Results");
        game.assert_fits_everywhere("the results");
        game.tap("Close");
    }
}

#[test]
fn a_tap_gives_a_cells_numbers_and_a_pinch_only_zooms() {
    let mut game = Harness::touching(Launch::default(), PHONES[1], 2);
    game.tap("Skip to the end");
    game.tap_cell("Board 2", Pos::new(11, 25));
    game.assert_shows("Row 11, column 25");
    game.assert_fits();
    let before = scale(&game, "Board 1");
    game.pinch(game.find("Board 1").center(), 3.0);
    assert!(scale(&game, "Board 1") > 2.0 * before && !game.text().contains("Row "));
    game.tap("Whole maze");
    assert_eq!(scale(&game, "Board 1"), before);
}

#[test]
fn a_lane_is_changed_and_removed_from_its_sheet() {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 2);
    for label in ["Lane 1: DFS", "Search", Algorithm::Greedy.title(), "Close", "Lane 2: BFS", "Remove the lane"] {
        game.tap(label);
    }
    let algos = game.read(|race| race.lanes().iter().map(|lane| lane.algo).collect::<Vec<_>>());
    assert_eq!(algos, [Algorithm::Greedy, Algorithm::Astar]);
}

/// The text that ends in "…" for want of room.
fn cut_short(game: &Harness) -> Vec<&str> {
    game.texts.iter().filter(|drawn| drawn.is_elided).map(|drawn| drawn.text.as_str()).collect()
}

fn scale(game: &Harness, board: &str) -> f32 {
    game.cell(board, Pos::new(0, 1)).x - game.cell(board, Pos::new(0, 0)).x
}

#[test]
fn the_boards_have_about_half_of_a_desktop_window() {
    for (window, least) in [([1280, 720], 0.49), ([1920, 1080], 0.51)] {
        let game = Harness::sized(Launch::default(), window, 1);
        let zoom = game.resource::<crate::game::shell::Workspace>().ctx().zoom_factor();
        let share = 3.0 * (30.0 * scale(&game, "Board 1") * zoom).powi(2) / (window[0] * window[1]) as f32;
        assert!(share > least, "{share} of {window:?}");
    }
}

#[test]
fn an_embedded_race_has_only_its_boards_and_clock_and_leaves_stored_work_alone() {
    let folder = tempfile::tempdir().unwrap();
    let stored = || {
        let files = glob::glob(&format!("{}/**/*.json", folder.path().display())).unwrap();
        files.map(|file| std::fs::read(file.unwrap()).unwrap()).collect::<Vec<_>>()
    };
    Harness::new(Launch { mode: Mode::Edit, ..default() }, Some(folder.path())).paste("S.#\n..G");
    let before = stored();
    assert!(!before.is_empty());

    let view = View { show: vec![Panel::Embed], ..default() };
    let mut game = Harness::new(Launch { view, ..default() }, Some(folder.path()));
    game.paste("S..G");
    game.press("N M L Y P F2 E");
    assert_eq!(game.read(|race| race.setup.scenario().clone()), Launch::opening_race().0);
    for window in [[1280, 720], [640, 400], [400, 300], [340, 300], [900, 400]] {
        game.resize(window, 1);
        ["DFS\n", "BFS\n", "A*\n", "2,408\n"].into_iter().for_each(|words| game.assert_shows(words));
        assert_eq!(cut_short(&game), [""; 0], "at {window:?}");
        let text = game.text();
        assert!(
            ["File", "Edit", "tour", "Settings", "Micromouse", "Code"].iter().all(|word| !text.contains(word)),
            "{text}"
        );
        if window[0] < 1000 { game.assert_fits() } else { game.assert_text_is_whole() }
    }
    assert_eq!(stored(), before);
    assert!(View::is_embedding("https://example.org/?at=soon&show=inside%2Cembed#LW1-e"));
    assert!(!View::is_embedding("https://example.org/?show=code#LW1-e"));
}
