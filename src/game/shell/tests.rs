use bevy::prelude::default;

use crate::{
    game::{
        Launch, Mode,
        harness::{Harness, PHONES},
        shell::{Screen, Workspace},
        widgets::{
            room::{self, Form},
            theme,
        },
    },
    picture::palette::Theme,
};

#[test]
fn the_theme_and_the_text_size_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let start = || Harness::new(Launch { mode: Mode::Edit, ..default() }, Some(folder.path()));
    let mut game = start();
    assert_eq!(theme::current(), Theme::DARK);
    game.press("Questionmark");
    game.click("Light theme");
    game.click("Larger text");
    game.press("Ctrl+Plus");
    game.assert_shows("125%");
    Harness::on(Mode::Edit);

    let mut game = start();
    assert_eq!((theme::current(), game.resource::<Workspace>().ctx().zoom_factor()), (Theme::LIGHT, 1.25));
    game.press("Ctrl+0 Ctrl+Minus Ctrl+Minus Ctrl+Minus");
    assert_eq!(game.resource::<Workspace>().ctx().zoom_factor(), 0.8);
}

#[test]
fn a_lecture_is_light() {
    let mut game = Harness::on(Mode::Race);
    for (is_presenting, expected) in [(true, Theme::LIGHT), (false, Theme::DARK)] {
        game.app.world_mut().resource_mut::<Workspace>().is_presenting = is_presenting;
        game.frame(Vec::new());
        assert_eq!(theme::current(), expected);
    }
}

#[test]
fn text_is_whole_on_every_screen_at_the_smallest_and_largest_sizes() {
    for mode in [Mode::Race, Mode::Edit, Mode::Mouse, Mode::Fog, Mode::Architect, Mode::Predict, Mode::Sprint] {
        let mut game = Harness::on(mode);
        for keys in ["Ctrl+Minus Ctrl+Minus", "Ctrl+0 Ctrl+Plus"] {
            game.press(keys);
            game.assert_text_is_whole();
        }
    }
    let mut game = Harness::on(Mode::Race);
    for keys in ["Ctrl+Plus M E", "I", "Shift+I", "Y", "F5"] {
        game.press(keys);
        game.assert_text_is_whole();
    }
}

#[test]
fn a_small_window_is_never_shrunk_and_large_text_never_leaves_too_little_room() {
    for (window, keys, zoom, form) in [
        ([360, 640], "Ctrl+Minus Ctrl+Minus", 1.0, Form::Upright),
        ([390, 720], "Ctrl+Plus Ctrl+Plus Ctrl+Plus", 1.05, Form::Upright),
        ([844, 390], "Ctrl+Minus", 1.0, Form::Sideways),
        ([1280, 720], "Ctrl+Plus Ctrl+Plus Ctrl+Plus", 1.5, Form::Sideways),
        ([1280, 600], "", 1.0, Form::Wide),
    ] {
        let mut game = Harness::sized(Launch::default(), window, 2);
        game.press(keys);
        assert_eq!((game.resource::<Workspace>().ctx().zoom_factor(), room::form()), (zoom, form), "{window:?}");
    }
}

#[test]
fn the_last_tap_or_click_decides_and_lands_where_it_was_aimed() {
    let mut game = Harness::on(Mode::Race);
    game.tap("Edit");
    assert_eq!((game.screen(), room::is_touch(), room::form()), (Screen::Edit, true, Form::Sideways));
    game.click("Race");
    assert_eq!((game.screen(), room::is_touch(), room::form()), (Screen::Race, false, Form::Wide));
}

#[test]
fn a_long_press_explains_a_control_and_does_not_work_it() {
    let mut game = Harness::touching(Launch { mode: Mode::Edit, ..default() }, PHONES[0], 3);
    game.tap("Race");
    assert!(game.hold("Edit").contains("Draw your own maze\n"));
    assert!(game.screen() == Screen::Race && !game.text().contains("Draw your own maze"));
}
