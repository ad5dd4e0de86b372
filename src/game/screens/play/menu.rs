//! The level menu: a row for each game, and today's maze above them.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::{
    Align, Button, Label, Layout, Pos2, Rect, ScrollArea, Sense, Ui, Vec2, pos2, style::ScrollAnimation, vec2,
};

use super::{
    choice::{LevelChoice, today},
    effects::{BRICKS, paint_medal},
    input::{PlayAction, PlayKey},
    menu_tile::{paint_won_medal, tile_ui},
    progress::PlayProgress,
};
use crate::{
    game::{
        saved::Settings,
        widgets::{self, Hint, action::Action, art::paint_art, room, theme},
    },
    levels::{Medal, PlayMode, campaign, daily_name},
    picture::{
        Art,
        palette::{self, YOU},
    },
    race::Algorithm,
};

const TITLE: &str = "You against the algorithms";
const HEADER: f32 = 62.0;
/// The width of a game's name and summary, at the left of its row.
const BANNER: f32 = 212.0;
/// The least size of a tile in a small room.
const TILE: Vec2 = vec2(76.0, 118.0);
const TILE_GAP: f32 = 6.0;

/// The tile that the keys point at.
#[derive(Default)]
pub(super) struct LevelMenu {
    row: usize,
    column: usize,
    /// Whether that tile has still to be scrolled into view.
    has_moved: bool,
    /// Whether someone with no key to paste with has asked to give a friend's code.
    pub wants_code: bool,
}

impl LevelMenu {
    pub fn mode(&self) -> PlayMode {
        PlayMode::ALL[self.row]
    }

    /// Points at the tile of a level that is being opened, if it has one, so that the way back leads there.
    pub fn point_at(&mut self, choice: Option<LevelChoice>, mode: PlayMode) {
        if let Some(column) = LevelChoice::row(mode).into_iter().position(|tile| Some(tile) == choice) {
            (self.row, self.column, self.has_moved) = (mode as usize, column, true);
        }
    }

    fn handle_key(&mut self, input: PlayKey) -> Option<LevelChoice> {
        match input {
            PlayKey::Go(side) => {
                let (down, right) = side.delta();
                self.row = self.row.saturating_add_signed(down as isize).min(PlayMode::ALL.len() - 1);
                self.column =
                    self.column.saturating_add_signed(right as isize).min(LevelChoice::row(self.mode()).len() - 1);
                self.has_moved = true;
                None
            }
            PlayKey::Do(PlayAction::Pick | PlayAction::Confirm) => Some(LevelChoice::row(self.mode())[self.column]),
            PlayKey::Do(command) => (command == PlayAction::Daily).then_some(LevelChoice::Daily),
        }
    }

    /// Draws the menu, and gives what was picked from it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inputs: Vec<PlayKey>,
        progress: &PlayProgress,
        settings: &mut Settings,
    ) -> Option<LevelChoice> {
        let keyed = inputs.into_iter().find_map(|input| self.handle_key(input));
        keyed.or(match room::is_wide() {
            true => self.rows_ui(ui, progress, settings),
            false => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.list_ui(ui, progress, settings)).inner
            }
        })
    }

    /// All the levels at once, with a row for each game.
    fn rows_ui(&mut self, ui: &mut Ui, progress: &PlayProgress, settings: &mut Settings) -> Option<LevelChoice> {
        let space = ui.max_rect();
        let (header, rows) = space.split_top_bottom_at_y(space.top() + HEADER);
        ui.painter().rect_filled(header, 10, theme::colours().card);
        let header =
            &mut widgets::within(ui, "header", header.shrink2(vec2(16.0, 0.0)), Layout::left_to_right(Align::Center));
        header.label(theme::strong(TITLE, 21.0));
        header.add_space(12.0);
        medals_ui(header, progress);
        let mut picked = None;
        header.with_layout(Layout::right_to_left(Align::Center), |ui| {
            picked = daily_ui(ui, vec2(160.0, 36.0), progress);
            ui.add_space(14.0);
            ui.allocate_ui(vec2(146.0, 23.0), |ui| motion_ui(ui, settings));
            ui.add_space(14.0);
            ui.add(Label::new(theme::muted("Paste a friend's code here.")).truncate());
        });

        let height = rows.height() / PlayMode::ALL.len() as f32;
        for (row, mode) in PlayMode::ALL.into_iter().enumerate() {
            let corner = rows.min + vec2(0.0, height * row as f32 + theme::GAP);
            let card = Rect::from_min_size(corner, vec2(rows.width(), height - theme::GAP).max(Vec2::ZERO));
            ui.painter().rect_filled(card, 10, theme::colours().card);
            let (banner, tiles) = card.shrink(10.0).split_left_right_at_x(card.left() + BANNER);
            let banner = Rect::from_center_size(banner.center(), vec2(banner.width() - 14.0, 104.0));
            paint_emblem(ui, banner.min + vec2(16.0, 16.0), mode);
            let words = banner.with_min_y(banner.top() + 38.0);
            name_ui(&mut widgets::within(ui, mode.title(), words, Layout::top_down(Align::Min)), mode);

            let picks = LevelChoice::row(mode);
            let share = |pick: &LevelChoice| if matches!(pick, LevelChoice::Campaign(_)) { 1.0 } else { 0.62 };
            let (unit, mut left) = ((tiles.width() + theme::GAP) / picks.iter().map(share).sum::<f32>(), tiles.left());
            for (column, pick) in picks.into_iter().enumerate() {
                let size = vec2(unit * share(&pick) - theme::GAP, tiles.height()).max(Vec2::ZERO);
                let rect = Rect::from_min_size(pos2(left, tiles.top()), size);
                left = rect.right() + theme::GAP;
                picked = picked.or(self.pick_ui(ui, rect, (row, column, pick), progress));
            }
        }
        picked
    }

    /// A list that scrolls, with a card for each game.
    fn list_ui(&mut self, ui: &mut Ui, progress: &PlayProgress, settings: &mut Settings) -> Option<LevelChoice> {
        let mut picked = None;
        let card = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            theme::card().show(ui, |ui| {
                ui.take_available_width();
                contents(ui);
            });
            ui.add_space(theme::GAP - ui.spacing().item_spacing.y);
        };
        card(ui, &mut |ui| {
            // The title is left out where it would push the medals off the row.
            let has_title = ui.available_width() > 600.0;
            ui.horizontal(|ui| {
                has_title.then(|| ui.label(theme::strong(TITLE, 20.0)));
                medals_ui(ui, progress);
                let size = vec2(128.0, room::target(36.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| picked = daily_ui(ui, size, progress));
            });
        });
        for (row, mode) in PlayMode::ALL.into_iter().enumerate() {
            card(ui, &mut |ui| {
                ui.horizontal(|ui| {
                    let (emblem, _) = ui.allocate_exact_size(Vec2::splat(40.0), Sense::hover());
                    paint_emblem(ui, emblem.center(), mode);
                    ui.vertical(|ui| name_ui(ui, mode));
                });
                let (picks, width) = (LevelChoice::row(mode), ui.available_width() + TILE_GAP);
                let rows = picks.len().div_ceil(((width / (TILE.x + TILE_GAP)) as usize).max(1));
                let columns = picks.len().div_ceil(rows);
                let step = vec2(width / columns as f32, TILE.y + TILE_GAP);
                let (tiles, _) =
                    ui.allocate_exact_size(vec2(width - TILE_GAP, step.y * rows as f32 - 2.0), Sense::hover());
                let last = picks.len() - 1;
                for (at, pick) in picks.into_iter().enumerate() {
                    let corner = tiles.min + step * vec2((at % columns) as f32, (at / columns) as f32);
                    let mut rect = Rect::from_min_size(corner, step - Vec2::splat(TILE_GAP));
                    if at == last {
                        rect.max.x = tiles.right();
                    }
                    picked = picked.or(self.pick_ui(ui, rect, (row, at, pick), progress));
                }
            });
        }
        card(ui, &mut |ui| {
            let size = vec2(ui.available_width(), room::LEAST_TARGET);
            self.wants_code |= ui.add_sized(size, Button::new("Paste a friend's code")).clicked();
            motion_ui(ui, settings);
        });
        picked
    }

    /// The tile of `pick`, which it gives back if it is clicked.
    fn pick_ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        (row, column, pick): (usize, usize, LevelChoice),
        progress: &PlayProgress,
    ) -> Option<LevelChoice> {
        let response = ui.interact(rect, ui.id().with((row, column)), Sense::click());
        widgets::focus::leave_keys_to_screen(&response);
        let is_hovered = response.hovered() && !room::is_touch() && ui.input(|input| input.pointer.is_moving());
        if is_hovered || response.gained_focus() {
            (self.row, self.column) = (row, column);
        }
        let is_pointed = (self.row, self.column) == (row, column);
        if is_pointed && std::mem::take(&mut self.has_moved) {
            if ui.ctx().egui_wants_keyboard_input() {
                response.request_focus();
            }
            ui.scroll_to_rect_animation(rect.expand(12.0), None, ScrollAnimation::none());
        }
        let (title, hint) = tile_ui(ui, rect, pick, is_pointed, progress);
        let is_campaign = matches!(pick, LevelChoice::Campaign(_));
        widgets::label(
            &response,
            &if is_campaign { title } else { format!("{}: {title}", PlayMode::ALL[row].title()) },
        );
        response.hint(hint).clicked().then_some(pick)
    }
}

fn medals_ui(ui: &mut Ui, progress: &PlayProgress) {
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for kind in [Medal::Gold, Medal::Silver, Medal::Bronze] {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
        let won = campaign().iter().filter(|(name, _)| progress.medal(name) == Some(kind)).count();
        paint_medal(ui.painter(), kind, rect, if won > 0 { 1.0 } else { 0.4 });
        response.hint(format!("{kind:?} medals, out of {} levels", campaign().len()));
        ui.label(theme::strong(won.to_string(), 16.0));
        ui.add_space(if room::is_wide() { 6.0 } else { 2.0 });
    }
    ui.spacing_mut().item_spacing.x = gap;
}

/// The button for today's maze, and its medal if there is room.
fn daily_ui(ui: &mut Ui, size: Vec2, progress: &PlayProgress) -> Option<LevelChoice> {
    let (name, mut done) = (daily_name(today()), Vec::new());
    let shown = progress.first_try(&name).or(progress.best(&name));
    let score = shown.map(|shown| format!(": {}", PlayMode::Fog.score_text(shown.score))).unwrap_or_default();
    widgets::act(ui.add_sized(size, widgets::primary(&format!("Today's maze{score}"))), PlayAction::Daily, &mut done);
    if progress.medal(&name).is_some() && ui.available_width() >= 32.0 {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::hover());
        paint_won_medal(ui.painter(), rect, &name, progress);
    }
    done.first().map(|_| LevelChoice::Daily)
}

fn motion_ui(ui: &mut Ui, settings: &mut Settings) {
    let binding = PlayAction::ReducedMotion.binding();
    widgets::switch(ui, &mut settings.reduced_motion, binding.label).hint(binding.tooltip());
}

fn paint_emblem(ui: &Ui, centre: Pos2, mode: PlayMode) {
    let (art, ink, angle) = match mode {
        PlayMode::Fog => (Art::WALKER, YOU, FRAC_PI_2),
        PlayMode::Architect => (BRICKS, YOU, 0.0),
        PlayMode::Predict => (Art::SPARK, palette::search(Algorithm::Bfs), 0.0),
        PlayMode::Sprint => (Art::MOUSE, palette::MOUSE, FRAC_PI_2),
    };
    let side = if mode == PlayMode::Architect { 30.0 } else { 40.0 };
    paint_art(ui.painter(), art, ink, Rect::from_center_size(centre, Vec2::splat(side)), angle);
}

fn name_ui(ui: &mut Ui, mode: PlayMode) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(theme::strong(mode.title(), 18.0));
    ui.add(Label::new(theme::muted(mode.summary()).font(theme::plain(13.0))).wrap());
}
