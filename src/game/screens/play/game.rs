//! What the four games have in common.

use bevy_egui::egui::Ui;

use super::{buttons::Buttons, effects::Effects, input::PlayKey, progress::PlayProgress};
use crate::{
    game::{
        sim::{HostedRace, Mice, PlaybackCommand, Race, SimCommand, Speed},
        widgets::board::Lens,
    },
    levels::{Level, MedalScores},
    maze::Pos,
    picture::{Colour, Layers, Style, palette},
};

/// A board with nothing on it but what has been expanded.
pub(super) const PLAIN: Layers = Layers {
    frontier: false,
    expanded: true,
    heat: false,
    tree: false,
    leg: false,
    path: false,
    fog: false,
    lab_colours: false,
};

/// One frame of a game: what it reads, and what it asks for.
pub(super) struct GameFrame<'a, 'w, 's> {
    pub race: &'a Race<'w, 's>,
    pub mice: &'a Mice<'w, 's>,
    pub level: &'a Level,
    pub progress: &'a mut PlayProgress,
    pub effects: &'a mut Effects,
    /// The key of each button that was clicked.
    pub clicked: Vec<PlayKey>,
    /// Whether the player has done anything in this level yet.
    pub has_played: bool,
    pub commands: Vec<SimCommand>,
    pub playback: Vec<PlaybackCommand>,
}

impl GameFrame<'_, '_, '_> {
    /// Runs `hosted`, with the clock stopped on the start line.
    pub fn host(&mut self, hosted: HostedRace) {
        self.commands.extend([SimCommand::Host(Some(hosted)), SimCommand::Play(false)]);
    }

    /// Runs the clock at so many steps a second, or stops it.
    pub fn run_clock(&mut self, pace: Option<f64>) {
        let clock = &self.race.clock;
        let speed = pace.map(Speed::StepsPerSecond).filter(|&speed| speed != clock.speed);
        self.commands.extend(speed.map(SimCommand::SetSpeed));
        if pace.is_some() != clock.is_playing() {
            self.commands.push(SimCommand::Play(pace.is_some()));
        }
    }

    /// Runs the clock so that `moves` more take a few seconds.
    pub fn play_out(&mut self, moves: f64) {
        self.run_clock(Some((moves / 4.0).max(10.0)));
    }

    /// The colour of the level's one search.
    pub fn opponent_colour(&self) -> Colour {
        palette::search(self.level.bots()[0].algo)
    }

    /// What a lane's walk has cost so far.
    pub fn walk_cost(&self, lane: usize) -> f64 {
        self.race.scene(lane).odometer.cost.moves()
    }

    /// The word that goes under a walk's `score` on this level.
    pub fn walk_unit(&self, score: f64) -> &'static str {
        match self.level.maze().layout().has_terrain() || self.level.player().turn_penalty.is_on() {
            true => "walk cost",
            false if score == 1.0 => "step",
            false => "steps",
        }
    }
}

/// How a game stands.
pub(super) struct GameStatus {
    pub score: f64,
    pub unit: &'static str,
    pub targets: Option<MedalScores>,
    /// Whether missing `targets` may still come. If not, their job has failed.
    pub is_working: bool,
    /// The share of that job that is done, if it can tell.
    pub progress: Option<f32>,
    /// What to do now or, once it is over, how it went.
    pub words: String,
    pub is_over: bool,
    pub buttons: Buttons,
    /// The cell that should stay in view.
    pub focus: Pos,
    pub style: Style,
}

/// One of the play modes. Only [`Self::restart`] is called before its race is hosted.
pub(super) trait Game: Send + Sync {
    /// Keys, and what they do.
    fn controls(&self, steers: bool) -> Vec<(&'static str, &'static str)>;

    /// Hosts its race, for a first or another try.
    fn restart(&mut self, frame: &mut GameFrame);

    /// Keeps up with the simulation.
    fn update(&mut self, frame: &mut GameFrame);

    /// Whether it is still carrying out earlier keys.
    fn is_behind(&self) -> bool {
        false
    }

    /// Whether `input` should stay in the queue for now.
    fn defers(&self, _input: PlayKey, _frame: &GameFrame) -> bool {
        false
    }

    fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame);

    fn click(&mut self, pos: Pos, frame: &mut GameFrame);

    /// Whether a click on `pos` means something. A finger that just misses such a cell is taken to be on it.
    fn is_target(&self, pos: Pos, frame: &GameFrame) -> bool;

    fn status(&self, frame: &GameFrame) -> GameStatus;

    /// Draws over the cells. The pointer is on `hovered`.
    fn paint(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, frame: &mut GameFrame);

    /// Its own part of the score card.
    fn panel_ui(&mut self, ui: &mut Ui, frame: &mut GameFrame);
}
