//! The tour: a first minute in which the student works a small search by hand. It ends at Play.

mod cards;
mod offer;
mod panel;
#[cfg(test)]
mod tests;
mod walk;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, CursorIcon, Key, Rect, StrokeKind, Ui, vec2},
};

use self::{cards::Card, walk::TourWalk};
use crate::{
    game::{
        saved::Settings,
        shell::{AddHelp, Screen, UiSet, Workspace},
        sim::{Race, SimCommand},
        widgets::{
            action::{Action, Binding},
            art::colour,
            board::BoardResponse,
            room::{self, Form},
            theme,
        },
    },
    picture::palette,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tour>()
        .add_introduction(Screen::Tour, "Five cards show how a search works. Do what each card asks, or press Enter.")
        .add_touch_introduction(Screen::Tour, "Five cards show how a search works. Do what each card asks.")
        .add_help::<TourAction>("Tour", Some(Screen::Tour))
        .add_systems(OnEnter(Screen::Tour), begin)
        .add_systems(EguiPrimaryContextPass, tour_ui.run_if(in_state(Screen::Tour)).in_set(UiSet::Screen));
    if offer::is_plain_start(app.world().resource()) {
        app.add_systems(EguiPrimaryContextPass, offer::offer_ui.run_if(in_state(Screen::Race)).in_set(UiSet::Spare));
    }
}

const LARGEST: egui::Vec2 = vec2(1120.0, 530.0);

#[derive(Clone, Copy, PartialEq)]
enum TourAction {
    GoOn,
    Leave,
}

impl Action for TourAction {
    const ALL: &'static [Self] = &[Self::GoOn, Self::Leave];

    fn binding(self) -> Binding {
        match self {
            Self::GoOn => Binding::new(Key::Enter, "Go on", "Do what the card asks, or go to the next card"),
            Self::Leave => Binding::new(Key::Escape, "Skip the tour", "Go back to where you were"),
        }
    }
}

#[derive(Resource, Default)]
struct Tour {
    card: Card,
    /// How many times the student has acted on this card.
    actions: u8,
    walk: TourWalk,
    /// The steps in the walker's last leg.
    leg: u64,
    /// Whether the last click was on a wrong cell, so that the right one is pointed out.
    has_missed: bool,
    /// The screen that the user came from, and whether its race was running.
    before: Option<(Screen, bool)>,
}

impl Tour {
    fn is_card_done(&self) -> bool {
        self.actions == self.card.actions() && !self.walk.is_walking()
    }

    /// Does what the card asks, or turns it once that is done. Says whether the tour is over.
    fn go_on(&mut self) -> bool {
        if self.walk.is_walking() {
            self.walk.advance(SKIP);
        } else if self.is_card_done() {
            let Some(next) = self.card.next() else { return true };
            (self.card, self.actions) = (next, 0);
        } else {
            self.actions += 1;
            match self.card {
                Card::Cell => {}
                Card::Frontier | Card::Expand | Card::Walker => self.leg = self.walk.expand_next(),
                Card::Path => self.walk.finish(),
            }
        }
        self.has_missed = false;
        false
    }
}

/// More steps than the whole search takes.
const SKIP: f64 = 1000.0;

fn begin(
    (mut tour, mut settings): (ResMut<Tour>, ResMut<Settings>),
    (mut changes, race): (MessageReader<StateTransitionEvent<Screen>>, Race),
) {
    // Leaving the Race screen has asked for a pause, but the clock does not know that yet.
    let from = changes.read().last().and_then(|change| change.exited);
    *tour = Tour { before: from.map(|from| (from, from == Screen::Race && race.is_running())), ..default() };
    settings.knows_of_tour = true;
}

fn tour_ui(
    (workspace, mut tour): (Res<Workspace>, ResMut<Tour>),
    (mut screen, mut commands): (ResMut<NextState<Screen>>, MessageWriter<SimCommand>),
) {
    let (mut ui, ctx) = (workspace.screen_ui("tour"), workspace.ctx());
    let mut done = TourAction::pressed(ctx);
    if tour.walk.is_walking() {
        let steps_per_second = if tour.card == Card::Path { 16.0 } else { 3.5 };
        tour.walk.advance(steps_per_second * f64::from(ctx.input(|input| input.unstable_dt.min(0.1))));
        ctx.request_repaint();
    }

    let is_upright = room::form() == Form::Upright;
    let largest = if is_upright { vec2(620.0, 860.0) } else { LARGEST };
    let whole = Rect::from_center_size(ui.max_rect().center(), ui.max_rect().size().min(largest));
    ui.painter().rect_filled(whole, 16, theme::colours().card);
    let margin = if whole.size().min_elem() < 420.0 { 10.0 } else { 26.0 };
    let inner = whole.shrink(margin);
    let (board, panel) = if is_upright {
        let (board, panel) =
            inner.split_top_bottom_at_y(inner.top() + (inner.width() * 0.72).min(inner.height() * 0.5));
        (board, panel.with_min_y(panel.top() + margin))
    } else {
        let width = (inner.width() * if inner.height() < 400.0 { 0.48 } else { 0.36 }).max(330.0);
        let (board, panel) = inner.split_left_right_at_x(inner.right() - width);
        (board.with_max_x(board.right() - margin.max(16.0)), panel)
    };
    let shows_leg = tour.card >= Card::Expand && !tour.is_card_done();
    let board = tour.walk.show(&ui, board, shows_leg);
    done.extend(click_ui(&ui, &board, &mut tour));
    panel::panel_ui(&mut ui, panel, &tour, &mut done);

    for action in done {
        match action {
            TourAction::GoOn if tour.go_on() => screen.set(Screen::Play),
            TourAction::GoOn => {}
            TourAction::Leave => {
                let (before, was_running) = tour.before.unwrap_or((Screen::Race, false));
                commands.write_batch(was_running.then_some(SimCommand::Play(true)));
                screen.set(before);
            }
        }
        ctx.request_repaint();
    }
}

/// Takes a click on the cell that the card asks for, and points that cell out after a click on another.
fn click_ui(ui: &Ui, board: &BoardResponse, tour: &mut Tour) -> Option<TourAction> {
    let target = tour.card.target(&tour.walk).filter(|_| !tour.is_card_done() && !tour.walk.is_walking())?;
    tour.has_missed |= board.clicked.is_some_and(|clicked| clicked != target);
    let is_pointed = board.pointed == Some(target);
    if is_pointed {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    if is_pointed || tour.has_missed {
        for (width, ink) in [(9.0, palette::INK), (5.0, palette::ACCENT)] {
            ui.painter().rect_stroke(board.lens.cell_rect(target), 14, (width, colour(ink)), StrokeKind::Middle);
        }
    }
    (board.clicked == Some(target)).then_some(TourAction::GoOn)
}
