//! The playback's keys and its bar, for the built-in mouse and a solver alike.

use bevy::prelude::Commands;
use bevy_egui::egui::{Key, Ui};

use crate::{
    game::{
        sim::{Playback, PlaybackCommand},
        widgets::{
            self,
            action::{Action, Binding},
            icon,
            transport::{Readout, Timeline, Transport},
        },
    },
    text::readable,
};

/// The playback seconds in one step on or back.
const STEP: f64 = 0.05;
const SLOWEST: f64 = 0.0625;
const FASTEST: f64 = 64.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PlaybackAction {
    PlayOrPause,
    Step(i8),
    Restart,
    Sprint,
    Finish,
    Speed(i8),
}

impl Action for PlaybackAction {
    const ALL: &'static [Self] = &[
        Self::PlayOrPause,
        Self::Step(1),
        Self::Step(-1),
        Self::Restart,
        Self::Sprint,
        Self::Finish,
        Self::Speed(1),
        Self::Speed(-1),
    ];

    fn binding(self) -> Binding {
        match self {
            Self::PlayOrPause => Binding::new(Key::Space, "Play or pause", "Run the clock, or stop it"),
            Self::Step(1) => Binding::new(Key::ArrowRight, "A moment on", "A moment on"),
            Self::Step(_) => Binding::new(Key::ArrowLeft, "A moment back", "A moment back"),
            Self::Restart => Binding::new(Key::R, "Replay", "Play it again from the beginning"),
            Self::Sprint => Binding::new(Key::S, "Skip to the sprint", "Go to the start of the timed run"),
            Self::Finish => Binding::new(Key::E, "Skip to the end", "Skip to the end"),
            Self::Speed(1) => Binding::new(Key::ArrowUp, "Faster", "Play twice as fast"),
            Self::Speed(_) => Binding::new(Key::ArrowDown, "Slower", "Play half as fast"),
        }
    }
}

/// What the bar needs to know of the run that is shown.
pub(super) struct PlaybackBar<'a> {
    pub playback: Playback,
    pub timeline: Timeline,
    /// The playback time at a place on the timeline.
    pub time_at: &'a dyn Fn(f64) -> f64,
    /// The mouse's seconds for each of the playback's.
    pub pace: f64,
    /// Where "Skip to the sprint" leads, if anywhere.
    pub sprint: Option<f64>,
    pub is_over: bool,
}

impl PlaybackBar<'_> {
    /// Draws the bar, and obeys it and its keys. Says whether the user has skipped to the end.
    pub fn show(self, ui: &mut Ui, commands: &mut Commands) -> bool {
        use PlaybackCommand::{Play, Seek, SetSpeed};
        let Self { playback, timeline, time_at, pace, sprint, is_over } = self;
        let mut done = PlaybackAction::pressed(ui.ctx());
        let buttons = &[
            (icon::RESTART, PlaybackAction::Restart),
            (icon::STEP_BACK, PlaybackAction::Step(-1)),
            (if playback.is_playing && !is_over { icon::PAUSE } else { icon::PLAY }, PlaybackAction::PlayOrPause),
            (icon::STEP, PlaybackAction::Step(1)),
            (icon::END, PlaybackAction::Finish),
        ];
        let times = playback.speed * pace;
        let text = readable(times, if times < 1.0 { 2 } else { 1 });
        let speed_readout = Readout {
            text: if times == 1.0 { "real time".into() } else { format!("{text}× speed") },
            width: 76.0,
            hint: "How fast the run is played. Exploring is played faster than the sprint  [Up, Down]",
        };
        // A short timeline has room for one stage's name, which need not be the present one.
        let stages = if ui.available_width() < 560.0 { Vec::new() } else { timeline.stages };
        let timeline = Timeline { hint: "Drag to any moment", stages, ..timeline };
        let bar = Transport { buttons, timeline, speed: playback.speed, speeds: SLOWEST..=FASTEST, speed_readout };

        let mut requests = Vec::new();
        widgets::bar(ui, "transport", |ui| {
            let response =
                bar.show(ui, |ui| _ = sprint.map(|_| widgets::button(ui, PlaybackAction::Sprint, &mut done)));
            done.extend(response.clicked);
            requests.extend(response.speed.map(|speed| SetSpeed(speed.log2().round().exp2())));
            requests.extend(response.position.into_iter().flat_map(|at| [Play(false), Seek(time_at(at))]));
        });
        // Several keys may come in one frame, and each goes on from the last.
        let Playback { mut now, mut speed, mut is_playing, .. } = playback;
        for &action in &done {
            match action {
                PlaybackAction::PlayOrPause if !is_over => is_playing ^= true,
                PlaybackAction::PlayOrPause | PlaybackAction::Restart => (now, is_playing) = (playback.start, true),
                PlaybackAction::Sprint => (now, is_playing) = (sprint.unwrap_or(now), true),
                PlaybackAction::Finish => now = playback.end,
                PlaybackAction::Step(sign) => (now, is_playing) = (now + STEP * f64::from(sign), false),
                PlaybackAction::Speed(sign) => speed = (speed * f64::from(sign).exp2()).clamp(SLOWEST, FASTEST),
            }
            requests.extend([Seek(now), Play(is_playing), SetSpeed(speed)]);
        }
        if playback.is_running() || !requests.is_empty() {
            ui.ctx().request_repaint();
        }
        requests.into_iter().for_each(|request| commands.trigger(request));
        done.contains(&PlaybackAction::Finish)
    }
}
