//! The invitation to the tour. It sits in the spare part of the top bar, or on a phone under it, so it
//! covers nothing and takes no key.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Sense, StrokeKind};

use super::walk::SEARCH;
use crate::{
    game::{
        Launch,
        saved::Settings,
        shell::{Screen, Workspace},
        widgets::{self, Hint, art::paint_art, icon, room, theme},
    },
    picture::{Art, palette},
};

/// A narrower window has nothing spare in its top bar.
const ROOM_IN_BAR: f32 = 620.0;

/// Whether the window was opened with nothing in particular to show.
pub(super) fn is_plain_start(launch: &Launch) -> bool {
    #[cfg(target_arch = "wasm32")]
    if crate::platform::browser::link().is_some() {
        return false;
    }
    let has_maze = launch.scenario.is_some() || launch.level.is_some();
    !has_maze && launch.yours.is_none() && launch.snapshot.is_none() && launch.view == default()
}

pub(super) fn offer_ui(
    mut workspace: ResMut<Workspace>,
    mut settings: ResMut<Settings>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if settings.knows_of_tour || !workspace.has_bar() {
        return;
    }
    let spare = match workspace.strip_width() < ROOM_IN_BAR {
        true => Some(workspace.take_strip(room::LEAST_TARGET)),
        false => workspace.free_bar.map(|bar| bar.expand2(egui::vec2(-6.0, if room::is_wide() { 2.0 } else { 0.0 }))),
    };
    // With the buttons alone, with the question, and with all the words.
    let widths = [0.0, 125.0, 252.0].map(|words| words * room::text(12.5) / 12.5 + 138.0 + room::target(22.0));
    let Some(spare) = spare.filter(|spare| spare.width() >= widths[0]) else { return };
    let words = widths.iter().rposition(|&width| width <= spare.width()).unwrap_or_default();
    let card =
        if workspace.strip_width() < ROOM_IN_BAR { spare } else { spare.with_min_x(spare.right() - widths[words]) };
    let (mut ui, colours) = (workspace.ui("offer", card, Layout::right_to_left(Align::Center)), theme::colours());
    let edge = (1.0, theme::tint(colours.accent, 0.6));
    ui.painter().rect(
        card.shrink2(egui::vec2(0.0, if room::is_wide() { 0.0 } else { 3.0 })),
        10,
        theme::tint(colours.accent, 0.1),
        edge,
        StrokeKind::Inside,
    );

    ui.spacing_mut().item_spacing.x = 4.0;
    ui.add_space(if room::is_wide() { 5.0 } else { 0.0 });
    let close = widgets::icon_button(&mut ui, icon::CLOSE, 22.0, false);
    widgets::label(&close, "No tour");
    if close.hint("No, thank you. The tour is also in the help").clicked() {
        settings.knows_of_tour = true;
    }
    // A bright button as high as the card would shout down the race.
    let frameless =
        egui::Button::new(theme::strong("Take the tour", 15.0).color(colours.accent)).frame_when_inactive(false);
    let button = if room::is_wide() { widgets::primary("Take the tour") } else { frameless };
    if ui.add_sized([122.0, room::target(26.0)], button).clicked() {
        screen.set(Screen::Tour);
    }
    if words > 0 {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(7.0);
            let (picture, _) = ui.allocate_exact_size(egui::Vec2::splat(26.0), Sense::hover());
            paint_art(ui.painter(), Art::WALKER, palette::search(SEARCH), picture, FRAC_PI_2);
            ui.label(theme::strong("New here?", 13.5).color(if room::is_wide() {
                colours.accent
            } else {
                colours.text
            }));
            if words > 1 {
                ui.label("Learn it in a minute.");
            }
        });
    }
}
