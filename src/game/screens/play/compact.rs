//! A level's cards in a small room: one above the board and one under it, or a single one beside it.

use bevy_egui::egui::{Align, Label, Layout, Panel, Rect, ScrollArea, Ui, vec2};

use super::{
    board,
    cards::{self, ScoreCard},
    game::{Game, GameFrame},
    input::{PlayAction, PlayKey},
};
use crate::{
    game::widgets::{
        self, Hint, Sheet, icon,
        room::{self, Form},
        theme,
    },
    picture::Art,
};

const ABOUT: Sheet = Sheet::new("About this level");
const INFO: Art = Art(include_str!("../../../../assets/icons/info.svg"));

/// The heights of the title's row, of that with the score under it, and of three lines of advice.
const TITLE: f32 = 44.0;
const HEADER: f32 = TITLE + 50.0;
const PROMPT: f32 = 66.0;
/// What a card's margins add to its height.
const MARGINS: f32 = 16.0;

/// Leaves the rest of `ui` for the board.
pub(super) fn cards_ui(ui: &mut Ui, card: &ScoreCard, game: &mut dyn Game, frame: &mut GameFrame) {
    let (space, is_upright) = (ui.available_size(), room::form() == Form::Upright);
    // The arrows take two rows only if that costs neither the board nor all of the details.
    let board_height = board::compact_height(space.x, frame.level);
    let kept = if is_upright { board_height + 10.0 + 2.0 * theme::GAP } else { 50.0 };
    let buttons = card.buttons(frame).fitted(space.y - HEADER - PROMPT - MARGINS - kept);
    if is_upright {
        let top = Panel::top("header").exact_size(HEADER + 10.0 + theme::GAP).resizable(false);
        top.show_separator_line(false).frame(Default::default()).show(ui, |ui| {
            let rect = ui.max_rect().with_max_y(ui.max_rect().top() + HEADER + 10.0);
            ui.painter().rect_filled(rect, 10, theme::colours().card);
            header_ui(ui, rect.shrink2(vec2(12.0, 2.0)), card, frame);
        });
    }
    // The board gets all the height that its maze can use. A button that comes and goes must not move it.
    let least = MARGINS + PROMPT + buttons.height().max(50.0) + card.result.map_or(0.0, |_| 80.0);
    let unused = ui.available_height() - theme::GAP - board_height;
    widgets::dock(ui, "score", (space.x * 0.4).clamp(320.0, 360.0), unused.max(least), |ui| {
        let mut rect = ui.max_rect();
        if !is_upright {
            header_ui(ui, rect.translate(vec2(0.0, -6.0)), card, frame);
            rect.min.y += HEADER;
        }
        let body = buttons.show(ui, rect, &mut frame.clicked);
        body_ui(&mut widgets::within(ui, "body", body, Layout::top_down(Align::Min)), card, game, frame);
    });
    ABOUT.show(ui.ctx(), |ui| {
        cards::about_ui(ui, game, frame);
        cards::actions_ui(ui, &[PlayAction::Share], frame);
        // The notice that the code was copied must not be behind the sheet.
        if frame.clicked.contains(&PlayAction::Share.into()) {
            ui.close();
        }
    });
}

/// The title between its buttons, over the score and the medals.
fn header_ui(ui: &mut Ui, rect: Rect, card: &ScoreCard, frame: &mut GameFrame) {
    let title = rect.with_max_y(rect.top() + TITLE).expand2(vec2(8.0, 0.0));
    let mut done = Vec::new();
    let row = &mut widgets::within(ui, "title", title, Layout::left_to_right(Align::Center));
    row.spacing_mut().item_spacing.x = 0.0;
    widgets::act(widgets::icon_button(row, icon::STEP_BACK, TITLE, false), PlayAction::Menu, &mut done);
    row.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ABOUT
            .opened_by(widgets::icon_button(ui, INFO, TITLE, false))
            .hint("What to do, the controls, and a code to share");
        widgets::act(widgets::icon_button(ui, icon::RESTART, TITLE, false), PlayAction::Retry, &mut done);
        let title = Label::new(theme::strong(&frame.level.info().title, 18.0)).truncate();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
    });
    frame.clicked.extend(done.into_iter().map(PlayKey::from));

    let (row, mode) = (rect.with_min_y(title.bottom()).with_max_y(rect.top() + HEADER), frame.level.mode());
    let (score, medals) = row.split_left_right_at_x(row.left() + 102.0);
    let figure = widgets::fitted(ui, &mode.score_text(card.status.score), theme::bold(28.0), score.width() - 4.0);
    let score = &mut widgets::within(ui, "score", score.expand2(vec2(0.0, 6.0)), Layout::top_down(Align::Min));
    score.spacing_mut().item_spacing.y = -3.0;
    score.label(figure);
    score.add(Label::new(theme::muted(card.status.unit)).extend());
    cards::medal_scores_ui(&mut widgets::within(ui, "medals", medals, Layout::top_down(Align::Min)), card.status, mode);
}

/// The advice or the award, over as much of the details as there is room for.
fn body_ui(ui: &mut Ui, card: &ScoreCard, game: &mut dyn Game, frame: &mut GameFrame) {
    let prompt = Label::new(board::prompt(card.status, frame)).wrap();
    match card.result {
        Some(result) => ui.horizontal_top(|ui| {
            cards::medal_ui(ui, result, 54.0, frame);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(cards::award(result));
                ui.add(prompt);
            });
        }),
        None => ui.vertical(|ui| {
            ui.set_min_height(42.0);
            ui.add(prompt);
        }),
    };
    if ui.available_height() < 38.0 {
        return;
    }
    let area = ScrollArea::vertical().id_salt((frame.has_played, card.result.is_some()));
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        widgets::focus::scroll_by_keys(ui, "Score");
        if card.result.is_some() {
            card.notes_ui(ui, &format!("{} ", frame.level.mode().score_text(card.status.score)), frame);
            card.missed_medal(frame).map(|reason| ui.label(reason.replace('\n', " ")));
        } else if !frame.has_played {
            cards::intro_ui(ui, frame, theme::colours().muted);
        }
        card.details_ui(ui, game, frame);
    });
}
