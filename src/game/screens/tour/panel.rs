//! The card beside the tour's maze.

use bevy_egui::egui::{Align, Align2, Button, Frame, Layout, Rect, RichText, ScrollArea, Sense, Ui, Vec2, vec2};

use super::{Tour, TourAction, cards::Card};
use crate::{
    game::widgets::{self, Hint, room, theme},
    text::readable,
};

pub(super) fn panel_ui(ui: &mut Ui, rect: Rect, tour: &Tour, done: &mut Vec<TourAction>) {
    let (height, is_tall) = (room::target(38.0), rect.height() > 400.0);
    let (rest, buttons) = rect.split_top_bottom_at_y(rect.bottom() - height);
    let counters = if tour.card < Card::Expand {
        6.0
    } else if is_tall {
        62.0
    } else {
        56.0
    };
    let (words, counters) = rest.split_top_bottom_at_y(rest.bottom() - counters);
    let words = &mut widgets::within(ui, "words", words, Layout::top_down(Align::Min));
    ScrollArea::vertical().id_salt(tour.card as u8).show(words, |ui| words_ui(ui, tour, is_tall));
    paint_counters(ui, counters, tour);

    let ui = &mut widgets::within(ui, "buttons", buttons, Layout::left_to_right(Align::Center));
    let is_last = tour.card.next().is_none();
    let skip = if is_last && tour.is_card_done() { "Close" } else { "Skip the tour" };
    if ui.add(Button::new(theme::muted(skip)).frame_when_inactive(false)).hint("Leave  [Escape]").clicked() {
        done.push(TourAction::Leave);
    }
    let (label, is_enabled) = match (is_last, tour.is_card_done()) {
        (true, true) => ("Try it in Play", true),
        (true, false) => ("Finish the search", tour.actions == 0),
        (false, is_done) => ("Next", is_done),
    };
    let button = if is_enabled { widgets::primary(label) } else { Button::new(label) };
    let button = ui.add_enabled_ui(is_enabled, |ui| ui.add_sized([ui.available_width(), height], button));
    done.extend(button.inner.hint(format!("{label}  [Enter]")).clicked().then_some(TourAction::GoOn));
}

fn words_ui(ui: &mut Ui, tour: &Tour, is_tall: bool) {
    let colours = theme::colours();
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    for card in Card::ALL {
        let bar = Rect::from_min_size(row.left_center() + vec2(32.0 * f32::from(card as u8), -3.0), vec2(27.0, 6.0));
        ui.painter().rect_filled(bar, 3, if card <= tour.card { colours.accent } else { colours.control });
    }
    let place = format!("{} of {}", tour.card as u8 + 1, Card::ALL.len());
    ui.painter().text(row.right_center(), Align2::RIGHT_CENTER, place, theme::plain(13.0), colours.muted);

    let size = if is_tall { 17.0 } else { 15.0 };
    ui.spacing_mut().item_spacing = Vec2::splat(if is_tall { 14.0 } else { 7.0 });
    ui.add_space(if is_tall { 4.0 } else { 0.0 });
    ui.label(theme::strong(tour.card.title(), if is_tall { 25.5 } else { 20.0 }));
    ui.label(RichText::new(tour.card.explanation()).font(theme::plain(size)));
    let (text, ink) = match tour.is_card_done() {
        true => (tour.card.finding(&tour.walk, tour.leg), colours.good),
        false => (room::wording(tour.card.task(tour.actions)), colours.accent),
    };
    Frame::NONE.fill(theme::tint(ink, 0.12)).corner_radius(8).inner_margin(if is_tall { 10 } else { 7 }).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.label(theme::strong(text, size - 1.0).color(ink));
        },
    );
    if tour.card == Card::Cell && !room::is_touch() {
        ui.label(theme::muted("You can also press Enter for each step of the tour."));
    }
}

/// Each counter appears with the card that explains it.
fn paint_counters(ui: &Ui, rect: Rect, tour: &Tour) {
    let (counters, colours) = (tour.walk.counters(), theme::colours());
    let shown = [
        (
            if counters.expanded == 1 { "cell expanded" } else { "cells expanded" },
            Some(counters.expanded).filter(|_| tour.card >= Card::Expand),
        ),
        ("steps walked", counters.walk_steps.filter(|_| tour.card >= Card::Walker)),
        ("moves in path", counters.path_moves),
    ];
    for (place, (name, value)) in shown.into_iter().enumerate() {
        let Some(value) = value else { continue };
        let (foot, painter) = (rect.lerp_inside([place as f32 * 0.35, 0.52]), ui.painter());
        painter.text(
            foot,
            Align2::LEFT_BOTTOM,
            readable(value as f64, 0),
            theme::bold(rect.height() * 0.45),
            colours.text,
        );
        painter.text(foot, Align2::LEFT_TOP, name, theme::plain(12.5), colours.muted);
    }
}
