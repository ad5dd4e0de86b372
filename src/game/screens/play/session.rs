//! One level being played: its game, its board and the keys that wait for it.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    architect::Architect,
    board::board_ui,
    cards::{self, TryResult},
    choice::{Exit, LevelChoice},
    compact,
    effects::Effects,
    fog::Fog,
    game::{Game, GameFrame},
    input::{PlayAction, PlayKey},
    predict::Predict,
    progress::{PlayProgress, Score},
    sprint::Sprint,
};
use crate::{
    game::{
        saved::Settings,
        shell::{CopyText, Unfinished},
        sim::{Mice, Notice, Race, SimCommand, Target},
        widgets::{
            self,
            board::{Camera, LaneViews},
            room,
        },
    },
    levels::{Level, PlayMode, as_shown, saved_name},
};

/// For this many seconds after a result, Enter or a tap is taken to be left over from the game.
const RESULT_GUARD: f64 = 0.5;

/// What the Play screen needs of the world.
#[derive(SystemParam)]
pub(super) struct PlayParams<'w, 's> {
    pub race: Race<'w, 's>,
    pub progress: ResMut<'w, PlayProgress>,
    pub settings: ResMut<'w, Settings>,
    pub commands: Commands<'w, 's>,
    mice: Mice<'w, 's>,
    views: ResMut<'w, LaneViews>,
    unfinished: ResMut<'w, Unfinished>,
}

pub(super) struct LevelSession {
    /// `None` for a level from a file, code or link.
    choice: Option<LevelChoice>,
    /// The endless round that was next when it was opened.
    round: u32,
    /// What its results are saved under.
    name: String,
    level: Level,
    pub game: Box<dyn Game>,
    effects: Effects,
    camera: Camera,
    /// The number of the race that was running when this last asked to host its own.
    replaced: Option<u64>,
    /// What brings its race back after a visit to another tab. Empty once that is done.
    resuming: Vec<SimCommand>,
    /// Keys that have not been looked at, and keys that wait for the game.
    pressed: Vec<PlayKey>,
    queue: VecDeque<PlayKey>,
    /// Whether this try is in fog that the player has seen into before.
    is_retry: bool,
    has_played: bool,
    pub result: Option<TryResult>,
}

impl LevelSession {
    pub fn new(choice: Option<LevelChoice>, level: Level, progress: &PlayProgress) -> Self {
        let game: Box<dyn Game> = match level.mode() {
            PlayMode::Fog => Box::new(Fog::default()),
            PlayMode::Architect => Box::new(Architect::new(&level)),
            PlayMode::Predict => Box::new(Predict::new(&level)),
            PlayMode::Sprint => Box::new(Sprint::new(&level)),
        };
        let (round, name) = (progress.round(level.mode()), saved_name(&level));
        let (effects, camera, replaced, resuming, pressed, queue, is_retry, has_played, result) = default();
        Self {
            choice,
            round,
            name,
            level,
            game,
            effects,
            camera,
            replaced,
            resuming,
            pressed,
            queue,
            is_retry,
            has_played,
            result,
        }
    }

    /// Whether earlier keys are still being carried out.
    pub fn is_behind(&self) -> bool {
        !self.queue.is_empty() || self.game.is_behind()
    }

    /// Notes where its race stands. A race's state depends only on the clock, so it can be replayed to there.
    pub fn suspend(&mut self, race: &Race) {
        let (Some(hosted), Some(replaced), []) = (race.setup.hosted(), self.replaced, &self.resuming[..]) else {
            return;
        };
        let now = if replaced == race.frontier.race_number { Target::START } else { Target::Time(race.clock.now()) };
        self.resuming = vec![
            SimCommand::Host(Some(hosted.clone())),
            SimCommand::Play(race.clock.is_playing()),
            SimCommand::SetSpeed(race.clock.speed),
            SimCommand::Seek(race.clock.target().unwrap_or(now)),
        ];
    }

    /// The commands that bring back the race that was [suspended](Self::suspend).
    pub fn resume(&mut self, race: &Race) -> Vec<SimCommand> {
        self.replaced = self.replaced.and(Some(race.frontier.race_number));
        self.resuming.clone()
    }

    /// Runs one frame of the level. Says where to go if the player leaves it.
    pub fn show(&mut self, ui: &mut Ui, keys: Vec<PlayKey>, world: &mut PlayParams) -> Option<Exit> {
        let PlayParams { race, mice, views, progress, settings, unfinished, commands } = world;
        let Self { name, level, game, effects, camera, pressed, queue, result, .. } = self;
        effects.begin_frame(ui.ctx(), settings.reduced_motion);
        pressed.extend(keys);
        let ((clicked, playback), has_played) = (default(), self.has_played);
        let mut frame =
            GameFrame { race, mice, level, progress, effects, clicked, has_played, commands: Vec::new(), playback };
        let (mut exit, has_fog, mut must_restart) = (None, level.mode().has_fog(), self.replaced.is_none());
        let mut is_waiting = self.replaced.is_none_or(|replaced| replaced == race.frontier.race_number)
            || (!self.resuming.is_empty() && race.is_busy());

        if !is_waiting {
            self.resuming.clear();
            game.update(&mut frame);
            if has_fog && race.scene(0).odometer.steps > 0 {
                frame.progress.begin(name);
            }
            let status = game.status(&frame);
            is_waiting = status.targets.is_none() && status.is_working;
            if status.is_over && !is_waiting && result.is_none() {
                let medal = status.targets.and_then(|targets| targets.medal(status.score));
                let score = Score { score: as_shown(status.score), medal };
                let is_record = frame.progress.record(name, score, has_fog && !self.is_retry);
                if let (Some(_), Some(LevelChoice::Endless(mode))) = (medal, self.choice) {
                    frame.progress.win_round(mode, self.round);
                }
                let onward = medal.map(|_| self.choice.and_then(LevelChoice::next).map_or(Exit::Menu, Exit::To));
                *result = Some(TryResult { score, is_record, at: frame.effects.now, onward });
                frame.effects.celebrate(medal);
                *camera = default();
                queue.clear();
            }
            let card = cards::ScoreCard { status: &status, result: *result, name, is_retry: self.is_retry };
            card.announce(ui, &frame);
            if room::is_wide() {
                widgets::side_panel(ui, |ui| cards::info_ui(ui, &**game, &mut frame));
                widgets::right_card(ui, "score", cards::WIDTH, |ui| card.show(ui, &mut **game, &mut frame));
            } else {
                compact::cards_ui(ui, &card, &mut **game, &mut frame);
            }
            widgets::rest(ui, |ui| {
                is_waiting |= !board_ui(ui, &mut **game, &status, (camera, &mut views[0]), &mut frame)
            });
            frame.effects.paint_confetti(ui);

            let settled = result.filter(|result| frame.effects.now - result.at > RESULT_GUARD);
            // The result's buttons take the place of the arrows that a finger may still be tapping.
            if room::is_touch() && result.is_some() && settled.is_none() {
                frame.clicked.clear();
            }
            for key in pressed.drain(..).chain(std::mem::take(&mut frame.clicked)) {
                let goes_on = key == PlayAction::Confirm.into() && result.is_some();
                match (key, settled.filter(|_| goes_on).map(|result| result.onward)) {
                    (_, Some(Some(onward))) => exit = Some(onward),
                    (PlayKey::Do(PlayAction::Retry), _) | (_, Some(None)) => {
                        (must_restart, *result) = (true, None);
                        queue.clear();
                    }
                    (PlayKey::Do(PlayAction::Menu), _) => exit = Some(Exit::Menu),
                    (PlayKey::Do(PlayAction::Share), _) => share(level, name, frame.progress, commands),
                    _ if result.is_none() => queue.push_back(key),
                    _ => {}
                }
            }
            // After a key that changes the race, the next must see the change.
            while !race.is_busy()
                && !must_restart
                && frame.commands.iter().all(|command| matches!(command, SimCommand::Play(_) | SimCommand::SetSpeed(_)))
                && let Some(key) = queue.pop_front_if(|key| !game.defers(*key, &frame))
            {
                (frame.effects.remark, frame.has_played) = (None, true);
                game.handle_key(key, &mut frame);
                ui.ctx().request_repaint();
            }
        }
        if must_restart {
            (*camera, frame.effects.remark, self.is_retry) =
                (default(), None, has_fog && frame.progress.has_begun(name));
            game.restart(&mut frame);
        }
        if frame.commands.iter().any(|command| matches!(command, SimCommand::Host(_))) {
            self.replaced = Some(race.frontier.race_number);
        }
        if is_waiting || !frame.commands.is_empty() || !queue.is_empty() {
            ui.ctx().request_repaint();
        }
        self.has_played = frame.has_played;
        unfinished.0 |= is_waiting;
        frame.commands.into_iter().for_each(|command| _ = commands.write_message(command));
        frame.playback.into_iter().for_each(|command| commands.trigger(command));
        exit
    }
}

/// Asks for the level's code, or in a browser its link, to be copied with the player's best score.
fn share(level: &Level, name: &str, progress: &PlayProgress, commands: &mut Commands) {
    let [best, first_try] = [progress.best(name), progress.first_try(name)].map(|result| Some(result?.score));
    match level.share_code(best, first_try) {
        Ok(text) => {
            #[cfg(target_arch = "wasm32")]
            let text = format!("{}#{text}", crate::platform::browser::page());
            let score = best.map(|best| format!(", with your best score of {}", level.mode().score_text(best)));
            let news = format!("Copied this level{}. A friend can paste it into Legwork.", score.unwrap_or_default());
            commands.write_message(CopyText { text, news })
        }
        Err(error) => commands.write_message(Notice::Trouble(format!("The level cannot be shared: {error}."))),
    };
}
