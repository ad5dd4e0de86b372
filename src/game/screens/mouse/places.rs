//! Where the board, the card of figures and the playback's bar go.

use bevy_egui::egui::{Align, Layout, Rect, ScrollArea, Sense, Ui, Vec2};

use crate::game::widgets::{
    self, Sheet,
    room::{self, Form},
    theme,
};

/// The panel of controls.
pub(super) const SETTINGS: Sheet = Sheet::new("Maze and mouse");

/// The least that the card needs upright: its title and the clock.
const LEAST_HEIGHT: f32 = 140.0;

/// Fill it with the bar first, then the card, and last the board.
pub(super) struct Places {
    /// Where the bar and the card go.
    pub cards: Ui,
    /// Sideways, the board has the whole height, and the bar lies under the card alone.
    board: Option<Ui>,
}

impl Places {
    pub fn new(ui: &mut Ui) -> Self {
        let (mut space, layout) = (ui.available_rect_before_wrap(), Layout::top_down(Align::Min));
        let board = (room::form() == Form::Sideways).then(|| {
            let width = space.height().min(space.width() - 340.0 - theme::GAP).max(space.width() - 560.0);
            let board = Rect::from_min_size(space.min, Vec2::new(width, space.height()));
            space.min.x = board.right() + theme::GAP;
            widgets::within(ui, "board", board, layout)
        });
        Self { cards: widgets::within(ui, "cards", space, layout), board }
    }

    /// The card takes what a square board leaves. In a small room it scrolls.
    pub fn card(&mut self, contents: impl FnOnce(&mut Ui)) {
        let (space, ui) = (self.cards.available_size(), &mut self.cards);
        let scrolled = |ui: &mut Ui, contents| {
            ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, contents);
        };
        match room::form() {
            Form::Wide => widgets::right_card(ui, "dashboard", (space.x - space.y - 8.0).clamp(340.0, 560.0), contents),
            Form::Upright => {
                let height = (space.y - space.x - theme::GAP).max(LEAST_HEIGHT.max(space.y * 0.3));
                widgets::bottom_card(ui, "dashboard", height, |ui| scrolled(ui, contents));
            }
            Form::Sideways => widgets::rest(ui, |ui| _ = theme::card().show(ui, |ui| scrolled(ui, contents))),
        }
    }

    pub fn board(mut self, contents: impl FnOnce(&mut Ui)) {
        match &mut self.board {
            Some(ui) => contents(ui),
            None => widgets::rest(&mut self.cards, contents),
        }
    }
}

/// For what fills the rest of the card. A card that scrolls has no foot, so there it gets this `height`.
pub(super) fn fill(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    if room::is_wide() {
        return contents(ui);
    }
    let size = Vec2::new(ui.available_width(), ui.available_height().max(height));
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    contents(&mut widgets::within(ui, "rest", rect, Layout::top_down(Align::Min)));
}
