//! The panel of controls: the maze, the mouse, and what is shown.

use std::{ops::RangeInclusive, sync::LazyLock};

use bevy_egui::egui::{Align, Button, ComboBox, DragValue, Layout, Slider, SliderClamping, Ui, vec2};
use clap::ValueEnum;

use super::{actions::MouseAction, state::MouseScreen};
use crate::{
    Choice,
    game::widgets::{self, Hint, action::Action, field, maze_controls, room, theme, typed},
    mouse::{Motion, Preset, Profile},
    race::MazeSource,
};

static PRESETS: LazyLock<Vec<(Preset, Profile)>> =
    LazyLock::new(|| Preset::value_variants().iter().map(|&preset| (preset, preset.profile())).collect());

pub(super) fn side_ui(ui: &mut Ui, screen: &mut MouseScreen, done: &mut Vec<MouseAction>) {
    widgets::section(ui, "Maze");
    if let Some(maze) = screen.plans.maze().filter(|_| matches!(screen.plans.source, MazeSource::Drawn(_))) {
        ui.label(format!("Your own maze, {} × {}", maze.size().rows(), maze.size().cols()));
    }
    if maze_controls::recipe_ui(ui, &mut screen.recipe) {
        screen.generate();
    }
    let (width, new, race) = (ui.available_width(), MouseAction::NewMaze, MouseAction::RaceMaze);
    widgets::act(ui.add_sized(vec2(width, room::target(28.0)), widgets::primary(new.binding().label)), new, done);
    widgets::act(ui.add_sized(vec2(width, room::target(24.0)), Button::new(race.binding().label)), race, done);

    widgets::section(ui, "Mouse");
    profiles_ui(ui, screen, done);
    let motion = &mut screen.profile.motion;
    widgets::choice_of(ui, "Motion", "The moves that the mouse has  [M]", motion, capital, |_| None);
}

/// The controls that make way for a solver's.
pub(super) fn built_in_ui(ui: &mut Ui, screen: &mut MouseScreen, done: &mut Vec<MouseAction>) {
    figures_ui(ui, &mut screen.profile);
    let switches = [
        (MouseAction::Prove, screen.always_proves),
        (MouseAction::Fog, !screen.board.hides_fog),
        (MouseAction::Ghost, !screen.board.hides_ghost),
    ];
    for (action, mut is_on) in switches {
        widgets::act(widgets::switch(ui, &mut is_on, action.binding().label), action, done);
    }
}

fn capital(choice: impl Choice) -> String {
    let name = choice.name();
    name[..1].to_uppercase() + &name[1..]
}

fn profiles_ui(ui: &mut Ui, screen: &mut MouseScreen, done: &mut Vec<MouseAction>) {
    let presets = PRESETS.iter().map(|&(preset, profile)| (capital(preset), preset.help(), profile));
    let own = screen.own_profile.iter().map(|(name, profile)| (name.clone(), "Your own file".into(), *profile));
    let profiles: Vec<_> = presets.chain(own).collect();
    let shown =
        profiles.iter().rfind(|(.., profile)| *profile == screen.profile).map_or("Tuned by you", |(name, ..)| name);
    let hint = "A real mouse's numbers  [P]";
    field(ui, "Profile", hint, |ui| {
        let menu = ComboBox::from_id_salt("profile").selected_text(shown).truncate().show_ui(ui, |ui| {
            for (name, help, profile) in &profiles {
                ui.selectable_value(&mut screen.profile, *profile, name).hint(help);
            }
            ui.separator();
            let open = MouseAction::OpenProfile;
            widgets::act(ui.selectable_label(false, open.binding().label), open, done);
        });
        menu.response.hint(hint);
    });
}

fn figures_ui(ui: &mut Ui, profile: &mut Profile) {
    let before = *profile;
    slider(ui, "Top speed", "Top speed on a straight", &mut profile.speed, 0.2..=8.0, " m/s");
    slider(
        ui,
        "Acceleration",
        "Acceleration, and braking unless the profile gives that",
        &mut profile.accel,
        0.5..=30.0,
        " m/s²",
    );
    if profile.motion == Motion::Spin {
        slider(ui, "Turn time", "The time for a quarter turn in place", &mut profile.turn_time, 0.02..=1.5, " s");
    } else {
        slider(ui, "Turn speed", "The top speed in a curve", &mut profile.turn_speed, 0.1..=3.0, " m/s");
        if let Some(grip) = &mut profile.grip {
            slider(
                ui,
                "Grip",
                "The most sideways acceleration. It slows a tight curve most",
                grip,
                2.0..=80.0,
                " m/s²",
            );
        }
    }
    // A figure can be dragged past its slider's ends, but not past the model's.
    if profile.check().is_err() {
        *profile = before;
    }
}

/// A name and a figure, over a slider as wide as the panel: these are the controls to play with.
fn slider(ui: &mut Ui, label: &str, hint: &str, value: &mut f64, range: RangeInclusive<f64>, unit: &str) {
    // A copy, so that merely showing a figure never rounds it.
    let mut shown = *value;
    let slider_ui = |ui: &mut Ui, shown: &mut f64| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (ui.available_width(), room::target(16.0));
        let slider =
            Slider::new(shown, range.clone()).logarithmic(true).clamping(SliderClamping::Never).max_decimals(2);
        widgets::speech::named(ui, label, |ui| ui.add(slider.smart_aim(false).show_value(false))).hint(hint).changed()
    };
    let mut is_changed = false;
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        ui.label(theme::muted(label).font(theme::plain(13.0))).hint(hint);
        ui.add_space((left + 92.0 - ui.cursor().left()).max(0.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let typed = typed::parser(ui, label, 0.001..=1000.0, 3);
            let figure = DragValue::new(&mut shown).suffix(unit).speed(*value / 100.0).max_decimals(3);
            let figure = figure.update_while_editing(false).custom_parser(typed);
            if room::is_wide() {
                is_changed = widgets::speech::named(ui, label, |ui| ui.add(figure)).hint(hint).changed();
            } else {
                // Rows are so high in a small room that the slider goes between the name and the figure.
                is_changed = widgets::speech::named(ui, label, |ui| ui.add_sized([96.0, room::LEAST_TARGET], figure))
                    .hint(hint)
                    .changed();
                is_changed |= slider_ui(ui, &mut shown);
            }
        });
    });
    if room::is_wide() {
        ui.add_space(-4.0);
        is_changed |= ui.scope(|ui| slider_ui(ui, &mut shown)).inner;
    }
    if is_changed {
        *value = shown;
    }
}
