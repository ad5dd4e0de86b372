//! The screen while it hosts a solver, and the solver's controls.

use bevy::prelude::{Commands, default};
use bevy_egui::egui::{Align, Button, Layout, RichText, Ui, Vec2, vec2};

use super::{
    actions::SolverAction,
    drawing, list, panel,
    run::{self, SolverRun},
    state::{Solver, Tab},
};
use crate::{
    game::{
        screens::mouse::{
            actions::MouseAction,
            board, dashboard,
            places::{self, Places},
            state::MouseScreen,
            transport::PlaybackBar,
        },
        sim::{Mice, MouseRole},
        widgets::{self, action::Action, art::colour, room, theme, transport::Timeline},
    },
    picture::palette,
    race::Mark,
};

impl Solver {
    /// The side panel's last section.
    pub fn controls_ui(&mut self, ui: &mut Ui, screen: &MouseScreen, done: &mut Vec<MouseAction>) {
        let width = ui.available_width();
        let wide = |ui: &mut Ui, action: SolverAction, asked: &mut Vec<SolverAction>| {
            widgets::act(
                ui.add_sized(vec2(width, room::target(24.0)), Button::new(action.binding().label)),
                action,
                asked,
            );
        };
        widgets::section(ui, "Your mms solver");
        if !self.is_open {
            return wide(ui, SolverAction::Open, &mut self.asked);
        }
        if self.form.show(ui) {
            self.asked.push(SolverAction::Run);
        }
        widgets::act(widgets::switch(ui, &mut !screen.board.hides_ghost, "Ghost"), MouseAction::Ghost, done);
        let run = widgets::primary(if self.form.build.trim().is_empty() { "Run solver" } else { "Build and run" });
        widgets::act(ui.add_sized(vec2(width, room::target(28.0)), run), SolverAction::Run, &mut self.asked);
        wide(ui, SolverAction::RunFolder, &mut self.asked);
        if let Some(complaint) = &self.complaint {
            ui.label(RichText::new(complaint).font(theme::plain(12.5)).color(theme::colours().alert));
        }
        ui.add_space(10.0);
        wide(ui, SolverAction::Dismiss, &mut self.asked);
    }

    /// Fills `ui` with the solver's build or run.
    pub fn show(&mut self, ui: &mut Ui, screen: &mut MouseScreen, mice: &Mice, commands: &mut Commands) {
        let playback = *mice.playback;
        let is_over = self.run.as_ref().is_none_or(|run| run.is_over);
        if self.is_working() || (playback.is_playing && !is_over) || self.run.as_ref().is_some_and(SolverRun::is_live) {
            ui.ctx().request_repaint();
        }
        let position = if playback.end > 0.0 { playback.now / playback.end } else { is_over.into() };
        let (timeline, time_at) = (Timeline { position, ..default() }, &|position| position * playback.end);
        let mut places = Places::new(ui);
        let skips_to_end = PlaybackBar { playback, timeline, time_at, pace: run::PACE, sprint: None, is_over }
            .show(&mut places.cards, commands);
        self.run.iter_mut().for_each(|run| run.is_rushing |= skips_to_end);
        places.card(|ui| self.card_ui(ui, screen, playback.is_playing));

        let MouseScreen { plans, board, .. } = screen;
        places.board(|ui| {
            let Some(maze) = plans.maze() else {
                ui.painter().rect_filled(ui.max_rect(), 10, theme::colours().card);
                return;
            };
            // Every cell counts as trodden, so that all the ground has the floor's colour.
            let (lens, _) = board.maze_ui(ui, maze, |_| Mark::Expanded, board::style(drawing::FLOOR, false));
            if let Some(run) = &self.run {
                drawing::paint_ground(ui, &lens, run.replay.drawing());
                drawing::paint_texts(ui, &lens, run.replay.drawing());
                if let Some(best) = run.shown_best() {
                    plans.fastest().iter().for_each(|fastest| fastest.paint_dashed(ui, &lens, colour(palette::ACCENT)));
                    best.paint(ui, &lens);
                }
            }
            board::paint_ends(ui, &lens, maze);
            let stance = |role| self.run.as_ref().and(mice.pose(role)).map(|pose| pose.stance);
            let has_ghost = !board.hides_ghost && self.run.as_ref().is_some_and(|run| run.ghost.is_some());
            board::paint_mouse(ui, &lens, stance(MouseRole::Rival).filter(|_| has_ghost), board::GHOST.faded(0.72));
            board::paint_mouse(ui, &lens, stance(MouseRole::Explorer), board::MOUSE);
            board.camera.fit_button(ui, &lens);
        });
    }

    fn card_ui(&mut self, ui: &mut Ui, screen: &mut MouseScreen, is_playing: bool) {
        match (&self.run, self.build.as_ref().map(|build| build.result())) {
            (Some(run), _) => panel::panel_ui(ui, run, &screen.plans, is_playing),
            (_, Some(None)) => dashboard::heading_ui(
                ui,
                "Building…",
                theme::colours().text,
                "Your solver starts when the build has worked.",
            ),
            (_, Some(Some(Err(cause)))) => dashboard::heading_ui(
                ui,
                "The build failed",
                theme::colours().alert,
                &format!("{cause} Your solver was not started."),
            ),
            _ => dashboard::heading_ui(
                ui,
                "Your solver",
                theme::colours().text,
                screen.plans.trouble().unwrap_or("Waiting for the maze."),
            ),
        }
        ui.add_space(2.0);
        let least = Vec2::splat(room::target(0.0));
        let is_live = self.run.as_ref().is_some_and(|run| run.outcome.ended.is_none());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 7.0;
            let tabs = [
                (Tab::Log, "Log", self.run.is_some()),
                (Tab::Build, "Build", self.build.is_some()),
                (Tab::Mazes, "Mazes", self.batch.is_some()),
            ];
            for (tab, name, _) in tabs.into_iter().filter(|&(.., is_there)| is_there) {
                let ink = if self.tab == tab { theme::colours().accent } else { theme::colours().muted };
                let button = Button::new(theme::strong(name, 13.5).color(ink)).frame_when_inactive(false);
                if ui.add(button.min_size(least)).clicked() {
                    self.tab = tab;
                }
            }
            room::is_wide().then(|| self.buttons_ui(ui, is_live));
        });
        if !room::is_wide() {
            ui.horizontal(|ui| self.buttons_ui(ui, is_live));
        }
        places::fill(ui, 240.0, |ui| self.list_ui(ui, screen));
    }

    fn buttons_ui(&mut self, ui: &mut Ui, is_live: bool) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let actions = [
                (SolverAction::CopyLog, true),
                (SolverAction::Reset, is_live),
                (SolverAction::Stop, is_live || self.is_busy()),
            ];
            for (action, is_enabled) in actions {
                widgets::act(ui.add_enabled(is_enabled, Button::new(action.binding().label)), action, &mut self.asked);
            }
        });
    }

    fn list_ui(&mut self, ui: &mut Ui, screen: &mut MouseScreen) {
        match (self.tab, &self.build, &self.batch) {
            (Tab::Build, Some(build), _) => {
                list::log_ui(ui, &run::tail(&build.output()), "The build has printed nothing.")
            }
            (Tab::Mazes, _, Some(batch)) => {
                if let Some(recording) = list::batch_ui(ui, batch, screen.plans.maze()) {
                    screen.open(recording.source, Some(recording.maze));
                    (self.run, self.chosen) = (None, Some(recording.host));
                    ui.ctx().request_repaint();
                }
            }
            _ => {
                let lines = self.run.as_ref().map_or(&[][..], |run| &run.log);
                list::log_ui(ui, lines, "What the solver writes to its error stream appears here.");
            }
        }
    }
}
