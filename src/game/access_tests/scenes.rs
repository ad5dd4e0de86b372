//! The screens, with each of their panels, menus and dialogs open.

use bevy::prelude::default;
use bevy_egui::egui::Event;

use crate::{
    game::{Launch, Mode, harness::Harness, saved::Settings},
    maze::{Size, generate::Recipe},
    race::{MazeSource, Scenario, default_lanes},
};

/// A screen, and what leads from each of its scenes to the next: keys, `@Name` to press a control, or `=text` to paste.
type Walk = (Mode, &'static [&'static str]);

const ANYWHERE: &[Walk] = &[
    (Mode::Race, &["Space", "R Right Right", "I", "I Shift+I", "Shift+I E", "M E", "Plus Plus Plus Plus", "0 P", "P"]),
    (Mode::Race, &["E Q", "Q F10", "Escape ?", "Escape Y", "=hello\nexpand 0 0\nexpand 0 1", "E"]),
    (Mode::Race, &["E", "=nonsense", "=a b a\nb b a\na c d"]),
    (Mode::Race, &["E ?", "@Start the tour", "Enter", "Enter", "Enter"]),
    (Mode::Edit, &["", "2", "3 Right Space", "L"]),
    (Mode::Lab, &["", "T"]),
    (Mode::Mouse, &["Space", "E", "Y"]),
    (Mode::Fog, &["", "Right", "Escape"]),
    (Mode::Architect, &["", "Space", "Enter"]),
    (Mode::Predict, &["", "Space", "Space"]),
    (Mode::Sprint, &[""]),
];
const WIDE: &[Walk] = &[
    (Mode::Race, &["E Q", "@Advanced", "@Lane 1: DFS", "Escape", "@Settings of lane 1"]),
    (Mode::Race, &["E Ctrl+Shift+S"]),
];
const NARROW: &[Walk] = &[
    (Mode::Race, &["E", "@Lane 1: DFS", "Escape", "@Results", "Escape", "@More", "Escape", "@Playback"]),
    (Mode::Edit, &["@Brush and maze"]),
    (Mode::Lab, &["@Experiment", "Escape", "@Save"]),
    (Mode::Mouse, &["Space", "@Maze and mouse"]),
    (Mode::Fog, &["@About this level"]),
];

/// Looks at every scene, which it names by the steps that led there.
pub(super) fn for_each(is_light: bool, window: [u32; 2], mut look: impl FnMut(&mut Harness, &str)) {
    for (mode, steps) in [ANYWHERE, if window[0] < 600 { NARROW } else { WIDE }].concat() {
        let mut game = open(mode, window);
        let mut settings = game.app.world_mut().resource_mut::<Settings>();
        (settings.light_theme, settings.reduced_motion) = (is_light, true);
        for (number, step) in steps.iter().enumerate() {
            match step.split_at_checked(1) {
                Some(("@", label)) => {
                    super::keyboard::tab_to(&mut game, label);
                    game.press("Enter");
                }
                Some(("=", text)) => game.paste(text),
                _ => game.press(step),
            }
            game.ctx().memory_mut(|memory| memory.stop_text_input());
            // Until what fades in is all there.
            (0..6).for_each(|_| game.frame(vec![Event::PointerGone]));
            look(&mut game, &format!("{mode:?} {:?}", &steps[number.saturating_sub(1)..=number]));
        }
    }
}

/// A screen on a small maze, so that its work is soon done.
pub(super) fn open(mode: Mode, window: [u32; 2]) -> Harness {
    let maze = MazeSource::Generated(Recipe { seed: 40, size: Size::clamped(8, 8), ..default() });
    let scenario = (Scenario { maze: maze.clone(), lanes: default_lanes() }, maze.maze().unwrap());
    let scenario = matches!(mode, Mode::Race | Mode::Edit | Mode::Lab).then_some(scenario);
    let game = Harness::sized(Launch { mode, scenario, ..default() }, window, 1);
    game.ctx().plugin::<super::Recording>().lock().is_on = true;
    game
}

/// egui panics on a negative size, in a build with debug assertions.
#[test]
fn every_scene_outlasts_a_window_that_is_too_small() {
    let usual = [390, 720];
    for_each(false, usual, |game, scene| {
        for window in [[1, 1], [1, 900], [900, 1], [300, 250], [561, 240], usual] {
            game.resize(window, 1);
        }
        assert!(!game.texts.is_empty(), "{scene}");
    });
}
