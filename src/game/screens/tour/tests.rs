use bevy::prelude::default;

use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, PHONES},
        shell::{Screen, Workspace},
    },
    maze::{Grid, Pos},
    race::{Algorithm, Lane, LaneSettings},
};

const OFFER: &str = "Take the tour";

fn click_cell(game: &mut Harness, row: u32, col: u32) {
    game.click_at(game.cell("Maze", Pos::new(row, col)));
    game.run_to_rest();
    game.assert_text_is_whole();
}

#[test]
fn the_tour_is_done_by_clicking_and_ends_at_play() {
    let mut game = Harness::on(Mode::Race);
    game.click(OFFER);
    click_cell(&mut game, 0, 0);
    game.click("Next");
    game.assert_shows("Click the goal");
    let cards: [(&[(u32, u32)], &str); 4] = [
        (&[(4, 6)], "Yes."),
        (&[(2, 2)], "are the frontier"),
        (&[(2, 3), (2, 1), (2, 4)], "have been expanded"),
        (&[(2, 0)], "It walked 4 steps to expand only one cell."),
    ];
    for (cells, finding) in cards {
        cells.iter().for_each(|&(row, col)| click_cell(&mut game, row, col));
        game.assert_shows(finding);
        game.click("Next");
    }
    game.click("Finish the search");
    game.run_to_rest();
    let solved = Lane::new(LaneSettings::of(Algorithm::Bfs)).run(&Grid::new(&super::walk::MAZE.parse().unwrap()));
    game.assert_shows(&format!("The path has 6 moves, but the walker took {} steps", solved.walk_steps.unwrap()));
    game.click("Try it in Play");
    assert_eq!(game.screen(), Screen::Play);
}

#[test]
fn enter_alone_goes_through_it_at_the_largest_text_size() {
    let mut game = Harness::on(Mode::Edit);
    game.press("Ctrl+Plus Ctrl+Plus Ctrl+Plus Questionmark");
    game.click("Start the tour");
    for _ in 0..12 {
        assert_eq!(game.screen(), Screen::Tour);
        game.run_to_rest();
        game.assert_text_is_whole();
        game.press("Enter");
    }
    assert_eq!(game.screen(), Screen::Play);
}

#[test]
fn skipping_gives_back_the_race_as_it_was() {
    let mut game = Harness::on(Mode::Race);
    (0..20).for_each(|_| game.frame(Vec::new()));
    game.click(OFFER);
    let left = game.read(|race| (race.frontier.race_number, race.clock.now()));
    game.press("Enter Enter Enter");
    assert_eq!(game.read(|race| (race.frontier.race_number, race.clock.now())), left);
    game.click("Skip the tour");
    assert_eq!(game.screen(), Screen::Race);
    assert!(
        game.read(move |race| race.is_running() && race.frontier.race_number == left.0 && race.clock.now() > left.1)
    );
    assert!(!game.text().contains(OFFER));
}

#[test]
fn it_is_offered_until_it_is_refused_and_never_over_something_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let start = |launch| Harness::new(launch, Some(folder.path()));
    assert!(!start(Launch { scenario: Some(Launch::opening_race()), ..default() }).text().contains(OFFER));
    let mut game = Harness::on(Mode::Race);
    game.app.world_mut().resource_mut::<Workspace>().is_presenting = true;
    game.frame(Vec::new());
    assert!(!game.text().contains(OFFER));

    let mut game = start(Launch::default());
    game.assert_text_is_whole();
    game.click("No tour");
    assert!(!game.text().contains(OFFER) && !start(Launch::default()).text().contains(OFFER));
}

#[test]
fn it_is_done_by_touch_and_every_card_fits_a_phone() {
    let mut game = Harness::touching(Launch::default(), PHONES[0], 1);
    let check = |game: &mut Harness| {
        game.run_to_rest();
        for (window, density) in PHONES.into_iter().flat_map(|window| [1, 2, 3].map(|density| (window, density))) {
            game.resize(window, density);
            game.assert_fits();
            game.assert_nothing_scrolls();
            assert!(!game.text().contains("lick") && !game.text().contains("Enter"), "{}", game.text());
        }
    };
    game.tap(OFFER);
    game.assert_shows("Tap the goal");
    for cells in [&[(4, 6)][..], &[(2, 2)], &[(2, 3), (2, 1), (2, 4)], &[(2, 0)]] {
        for &(row, col) in cells {
            check(&mut game);
            game.tap_cell("Maze", Pos::new(row, col));
        }
        check(&mut game);
        game.tap("Next");
    }
    for button in ["Finish the search", "Try it in Play"] {
        check(&mut game);
        game.tap(button);
    }
    assert_eq!(game.screen(), Screen::Play);
}
