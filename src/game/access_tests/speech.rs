//! What a screen reader is given.

use bevy_egui::egui::accesskit::Live;

use super::{recording::Recording, scenes};
use crate::game::{Mode, harness::Harness, shell::Spoken, sim::Notice};

fn live_text(game: &Harness) -> Vec<String> {
    let nodes = Recording::of(game).nodes.into_values();
    nodes.filter(|node| node.live() == Some(Live::Polite)).map(|node| node.value().unwrap().into()).collect()
}

#[test]
fn a_race_is_silent_until_it_gives_its_result_once() {
    let mut game = scenes::open(Mode::Race, [1280, 720]);
    let said = |game: &Harness| game.resource::<Spoken>().news_number;
    let before = said(&game);
    game.run_to_rest();
    assert_eq!(said(&game), before + 1);
    let verdict = game.read(|race| crate::race::verdict(&race.lanes(), &[0, 1, 2].map(|lane| race.counters(lane))));
    assert_eq!(live_text(&game), [format!("The race is over. {verdict}")]);

    let steps = format!("BFS, steps walked: {}", game.read(|race| race.counters(1).walk_steps.unwrap()));
    assert!(Recording::of(&game).nodes.values().any(|node| node.value() == Some(&steps)));
    game.press("F2");
    assert_eq!(game.resource::<Spoken>().counters, "");
}

#[test]
fn each_step_of_a_paused_race_and_each_notice_is_read_out() {
    let mut game = scenes::open(Mode::Race, [1280, 720]);
    game.press("Space 2 Shift+Right");
    let steps = game.read(|race| race.counters(1).walk_steps.unwrap());
    assert!(
        live_text(&game)[0].starts_with(&format!("BFS, steps walked: {steps}. Expanded")),
        "{:?}",
        live_text(&game)
    );

    let before = game.resource::<Spoken>().news_number;
    for _ in 0..2 {
        game.app.world_mut().write_message(Notice::News("Saved.".into()));
        game.input(Vec::new());
    }
    assert_eq!((live_text(&game), game.resource::<Spoken>().news_number), (vec!["Saved.".into()], before + 2));
}
