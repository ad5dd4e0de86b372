//! The cards beside the board: the level's introduction, and the score that becomes the result.

use bevy_egui::egui::{
    Align, Align2, Button, Color32, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, Vec2, emath::easing, vec2,
};

use super::{
    buttons::Buttons,
    choice::{Exit, LevelChoice},
    effects::{medal_style, paint_medal},
    game::{Game, GameFrame, GameStatus},
    input::{PlayAction, PlayKey},
    progress::Score,
};
use crate::{
    game::widgets::{self, Hint, action::Action, art::colour, room, theme},
    levels::PlayMode,
    picture::Colour,
};

pub(super) const WIDTH: f32 = 284.0;

/// How a try ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct TryResult {
    pub score: Score,
    /// Whether it beat an earlier best.
    pub is_record: bool,
    /// When, on the interface's clock.
    pub at: f64,
    /// Where Enter leads; `None` for another try.
    pub onward: Option<Exit>,
}

/// Buttons that share a row.
pub(super) fn actions_ui(ui: &mut Ui, actions: &[PlayAction], frame: &mut GameFrame) {
    let mut done = Vec::new();
    ui.columns(actions.len(), |columns| {
        for (ui, &action) in columns.iter_mut().zip(actions) {
            let button = ui.add_sized([ui.available_width(), room::target(28.0)], Button::new(action.binding().label));
            widgets::act(button, action, &mut done);
        }
    });
    frame.clicked.extend(done.into_iter().map(PlayKey::from));
}

/// A contestant's dot and name, with `text` at the far end of the row.
pub(super) fn contestant_ui(ui: &mut Ui, ink: Colour, name: &str, text: &str) -> Response {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::hover());
    let painter = ui.painter();
    painter.circle(row.left_center() + vec2(6.0, 0.0), 5.0, colour(ink), (1.0, theme::legible(ink)));
    painter.text(
        row.left_center() + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        theme::bold(13.5),
        theme::legible(ink),
    );
    painter.text(row.right_center(), Align2::RIGHT_CENTER, text, theme::plain(13.5), theme::colours().text);
    response
}

/// A quiet line under a contestant's name.
pub(super) fn detail_ui(ui: &mut Ui, label: &str, text: &str) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), room::text(13.0)), Sense::hover());
    let (painter, font) = (ui.painter(), theme::plain(13.0));
    painter.text(row.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER, label, font.clone(), theme::colours().muted);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, text, font, theme::colours().muted);
}

/// The card on the left of a wide room.
pub(super) fn info_ui(ui: &mut Ui, game: &dyn Game, frame: &mut GameFrame) {
    ui.add_space(4.0);
    actions_ui(ui, &[PlayAction::Menu, PlayAction::Retry, PlayAction::Share], frame);
    ui.add_space(6.0);
    about_ui(ui, game, frame);
}

/// What the level asks for, and a friend's score to beat.
pub(super) fn intro_ui(ui: &mut Ui, frame: &GameFrame, ink: Color32) {
    let (info, mode) = (frame.level.info(), frame.level.mode());
    let intro = if info.intro.is_empty() { mode.summary() } else { &info.intro };
    ui.label(RichText::new(intro).size(14.5).color(ink));
    if let Some(best) = info.to_beat.map(|best| mode.score_text(best)) {
        let first = info.first_try.map(|first| format!("{} on the first try, and later ", mode.score_text(first)));
        let text = format!("A friend scored {}{best}. Beat that.", first.unwrap_or_default());
        ui.label(theme::strong(text, 14.0).color(theme::colours().accent));
    }
}

/// The level's title and introduction, and its controls.
pub(super) fn about_ui(ui: &mut Ui, game: &dyn Game, frame: &mut GameFrame) {
    let mode = frame.level.mode();
    widgets::section(ui, mode.title());
    ui.label(theme::strong(&frame.level.info().title, 21.0));
    intro_ui(ui, frame, theme::colours().text);
    ui.add_space(10.0);
    widgets::section(ui, "Controls");
    let mut controls = [game.controls(frame.progress.steers), vec![("R", "Retry")]].concat();
    if room::is_touch() {
        controls.retain(|&(keys, _)| keys == "Click");
        controls.extend([("Pinch", "Zoom in and out"), ("Drag", "Move the view")]);
    }
    for (keys, effect) in controls {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 21.0), Sense::hover());
        let (cap, painter) = (row.with_max_x(row.left() + 6.8 * room::text(11.5)), ui.painter());
        painter.rect_filled(cap, 5, theme::colours().backdrop);
        painter.text(
            cap.center(),
            Align2::CENTER_CENTER,
            room::wording(keys),
            theme::bold(11.5),
            theme::colours().accent,
        );
        painter.text(
            cap.right_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            effect,
            theme::plain(13.0),
            theme::colours().muted,
        );
    }
    if mode.has_fog() {
        ui.add_space(6.0);
        widgets::switch(ui, &mut frame.progress.steers, "Steer by turning").hint(PlayAction::Steer.binding().tooltip());
    }
}

/// The score so far, which becomes the result.
pub(super) struct ScoreCard<'a> {
    pub status: &'a GameStatus,
    pub result: Option<TryResult>,
    /// What the level's results are saved under.
    pub name: &'a str,
    /// Whether the player has seen into this fog before.
    pub is_retry: bool,
}

impl ScoreCard<'_> {
    /// The card on the right of a wide room.
    pub fn show(&self, ui: &mut Ui, game: &mut dyn Game, frame: &mut GameFrame) {
        let card = ui.max_rect().with_max_y(ui.max_rect().bottom() - 4.0);
        let body = self.buttons(frame).show(ui, card, &mut frame.clicked);
        let mut body = widgets::within(ui, "body", body, Layout::top_down(Align::Min));
        ScrollArea::vertical().auto_shrink(false).show(&mut body, |ui| {
            widgets::focus::scroll_by_keys(ui, "Score");
            ui.vertical_centered(|ui| {
                if let Some(result) = self.result {
                    ui.add_space(4.0);
                    medal_ui(ui, result, 84.0, frame);
                    ui.label(award(result));
                }
                ui.spacing_mut().item_spacing.y = 0.0;
                let size = if self.result.is_some() { 34.0 } else { 52.0 };
                ui.label(theme::strong(frame.level.mode().score_text(self.status.score), size));
                self.notes_ui(ui, "", frame);
            });
            ui.add_space(8.0);
            medal_scores_ui(ui, self.status, frame.level.mode());
            if let Some(reason) = self.missed_medal(frame) {
                ui.vertical_centered(|ui| ui.label(reason));
            }
            ui.add_space(4.0);
            self.details_ui(ui, game, frame);
        });
    }

    /// Has the advice read out whenever it changes, and the result.
    pub fn announce(&self, ui: &Ui, frame: &GameFrame) {
        let GameStatus { score, unit, words, .. } = self.status;
        widgets::speech::announce(ui.ctx(), "advice", frame.effects.remark.as_ref().unwrap_or(words));
        if let Some(result) = self.result {
            let text = format!("{} {unit}. {}", frame.level.mode().score_text(*score), award(result).text());
            widgets::speech::announce(ui.ctx(), "result", &text);
        }
    }

    /// The game's own part, and in the end the level's lesson.
    pub fn details_ui(&self, ui: &mut Ui, game: &mut dyn Game, frame: &mut GameFrame) {
        game.panel_ui(ui, frame);
        if self.result.is_some() && !frame.level.info().lesson.is_empty() {
            widgets::section(ui, "What this shows");
            ui.label(&frame.level.info().lesson);
        }
    }

    /// The game's buttons, or those that lead on from its result.
    pub fn buttons(&self, frame: &GameFrame) -> Buttons {
        let Some(TryResult { onward, .. }) = self.result else { return self.status.buttons.clone() };
        let again = if frame.level.mode() == PlayMode::Architect { "Keep building" } else { "Try again" };
        let label = match onward {
            None => again,
            Some(Exit::Menu) => "All levels",
            Some(Exit::To(LevelChoice::Endless(_))) => "Next round",
            Some(Exit::To(_)) => "Next level",
        };
        let other = if onward.is_some() { (again, PlayAction::Retry) } else { ("All levels", PlayAction::Menu) };
        Buttons::new(label, &[other, ("Share", PlayAction::Share)])
    }

    /// How the score compares with earlier ones and a friend's. `lead` goes before its unit.
    pub fn notes_ui(&self, ui: &mut Ui, lead: &str, frame: &GameFrame) {
        let (mode, info, unit) = (frame.level.mode(), frame.level.info(), format!("{lead}{}", self.status.unit));
        let text = |result: Option<Score>| Some(mode.score_text(result?.score));
        let (best, first) = (text(frame.progress.best(self.name)), text(frame.progress.first_try(self.name)));
        ui.label(match &best {
            _ if self.is_retry => theme::muted(format!("{unit} · not your first try")),
            _ if mode.has_fog() => theme::muted(format!("{unit} · first try")),
            _ if self.result.is_some_and(|it| it.is_record) => {
                RichText::new(format!("{unit} · a new best")).color(theme::colours().accent)
            }
            Some(best) => theme::muted(format!("{unit} · your best is {best}")),
            None => theme::muted(unit),
        });
        if let Some(best) = best.filter(|_| self.is_retry) {
            let first = first.map(|first| format!("First try: {first} · ")).unwrap_or_default();
            ui.label(theme::muted(format!("{first}Best of all tries: {best}")).font(theme::plain(12.5)));
        }
        // A first try in fog is compared with the friend's first try.
        let first = info.first_try.filter(|_| !self.is_retry).map(|first| ("first try", first));
        if let Some((own, (what, theirs))) = self.result.zip(first.or(info.to_beat.map(|best| ("score", best)))) {
            let verb = match own.score.score {
                own if mode.is_better(own, theirs) => "beat",
                own if own == theirs => "tied with",
                _ => "did not beat",
            };
            let verdict = format!("You {verb} your friend's {what} of {}.", mode.score_text(theirs));
            ui.add_space(4.0);
            ui.label(theme::strong(verdict, 13.5).color(theme::colours().accent));
        }
    }

    /// What the next medal needed, and what the player had.
    pub fn missed_medal(&self, frame: &GameFrame) -> Option<String> {
        let status = self.result.map(|_| self.status)?;
        let (mode, (medal, needed)) = (frame.level.mode(), status.targets?.next(status.score)?);
        let (unit, needed, own) = (frame.walk_unit(needed), mode.score_text(needed), mode.score_text(status.score));
        let way = if mode.is_better(0.0, 1.0) { "less" } else { "more" };
        let needs = match mode {
            PlayMode::Predict => format!("{needed} right in a row"),
            PlayMode::Sprint => format!("{needed} seconds or less"),
            PlayMode::Fog | PlayMode::Architect if unit == "walk cost" => format!("a walk cost of {needed} or {way}"),
            PlayMode::Fog | PlayMode::Architect => format!("{needed} {unit} or {way}"),
        };
        Some(format!("{} needs {needs}.\nYou had {own}.", medal_style(medal).0))
    }
}

/// The medal that was won, if any, growing to this `side`.
pub(super) fn medal_ui(ui: &mut Ui, result: TryResult, side: f32, frame: &GameFrame) {
    let Some(medal) = result.score.medal else { return };
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    let grown = easing::back_out(frame.effects.share(result.at, 0.45));
    paint_medal(ui.painter(), medal, Rect::from_center_size(rect.center(), rect.size() * grown.max(0.1)), 1.0);
}

pub(super) fn award(result: TryResult) -> RichText {
    match result.score.medal.map(medal_style) {
        Some((name, ink)) => theme::strong(format!("{name}!"), 22.0).color(theme::legible(ink)),
        None => theme::strong("No medal this time", 22.0).color(theme::colours().muted),
    }
}

/// The three medals with their scores. Those that the present score would earn are lit.
pub(super) fn medal_scores_ui(ui: &mut Ui, status: &GameStatus, mode: PlayMode) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::hover());
    ui.painter().rect_filled(row, 8, theme::colours().backdrop);
    let Some(targets) = status.targets else {
        let text = match status.progress {
            _ if !status.is_working => "The medals could not be calculated.".into(),
            Some(share) => format!("Calculating the medals… {:.0}%", 100.0 * share),
            None => "Calculating the medals…".into(),
        };
        let text = ui.painter().layout(text, theme::plain(13.0), theme::colours().muted, row.width() - 12.0);
        ui.painter().galley(row.center() - text.size() / 2.0, text, theme::colours().muted);
        return;
    };
    let font = theme::bold(if room::is_wide() { 15.0 } else { 14.0 });
    let line = |score| ui.painter().layout_no_wrap(mode.score_text(score), font.clone(), Color32::PLACEHOLDER);
    // A long score goes under its medal.
    let is_stacked = targets.steps().any(|(_, score)| line(score).size().x + 30.0 > row.width() / 3.0);
    for (place, (medal, score)) in targets.steps().enumerate() {
        let step =
            Rect::from_min_size(row.min + vec2(row.width() / 3.0 * place as f32, 0.0), row.size() / vec2(3.0, 1.0));
        let (is_lit, text, line) = (targets.medal(status.score) >= Some(medal), mode.score_text(score), line(score));
        let (to_icon, to_text) = match is_stacked {
            true => (vec2(0.0, -9.0), vec2(0.0, 13.0)),
            false => (vec2(-line.size().x / 2.0 - 2.0, 0.0), vec2(12.0, 2.0)),
        };
        let icon = Rect::from_center_size(step.center() + to_icon, Vec2::splat(28.0));
        paint_medal(ui.painter(), medal, icon, if is_lit { 1.0 } else { 0.4 });
        let ink = if is_lit { theme::colours().text } else { theme::colours().muted };
        ui.painter().galley(step.center() + to_text - line.size() / 2.0, line, ink);
        let way = if mode.is_better(0.0, 1.0) { "less" } else { "more" };
        ui.interact(step, ui.id().with(place), Sense::hover())
            .hint(format!("{} for {text} or {way}", medal_style(medal).0));
    }
}
