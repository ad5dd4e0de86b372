//! A solver's run: the live process, and its replay at the playback's time.

use std::sync::Arc;

use bevy::prelude::Commands;

use super::ghost::Ghost;
use crate::{
    game::{
        screens::mouse::speed_line::SpeedLine,
        sim::{Mice, Mouse, MouseRole, Playback, PlaybackCommand},
    },
    maze::Maze,
    mouse::{
        Profile, Route,
        mms::{Audience, Host, Limits, Outcome, Replay, Session, StopReason},
    },
    platform::{Task, process::Program},
};

/// A solver stops at every cell, which would be slow to watch in real time.
pub(super) const PACE: f64 = 3.0;
/// The solver is this many seconds of watching ahead of the replay, so that the mouse never waits for it.
const LEAD: f64 = 0.15;
/// How much of the log is shown.
const LOG_LINES: usize = 200;
const LOG_BYTES: usize = 16 << 10;
const LINE_LETTERS: usize = 200;

/// Dropping it kills the solver, which goes at the pace of the replay.
pub(super) struct SolverRun {
    pub maze: Arc<Maze>,
    pub profile: Profile,
    pub host: Arc<Host>,
    pub replay: Replay,
    pub ghost: Option<Ghost>,
    pub outcome: Outcome,
    pub contest_end: Option<StopReason>,
    pub is_waiting_for_reset: bool,
    /// Whether the solver is let run ahead, because the user has skipped to the end.
    pub is_rushing: bool,
    /// The last lines that had been logged by the time that is shown.
    pub log: Vec<String>,
    /// Whether the playback has reached the end, and the solver will add no more by itself.
    pub is_over: bool,
    /// Whether the replay or the line of the best run has yet to catch up.
    pub is_working: bool,
    best: Option<SpeedLine>,
    drawing_best: Task<SpeedLine>,
}

impl SolverRun {
    /// Starts `program`, unless there is a `recorded` run of it to replay.
    pub fn start(
        program: &Program,
        recorded: Option<Arc<Host>>,
        maze: Arc<Maze>,
        profile: Profile,
        commands: &mut Commands,
    ) -> Self {
        let mouse = |role| Mouse { role, route: None, starts_at: 0.0, pace: PACE };
        commands.trigger(PlaybackCommand::SetMice([MouseRole::Explorer, MouseRole::Rival].map(mouse).into()));
        commands.trigger(PlaybackCommand::SetSpan(0.0, 0.0));
        commands.trigger(PlaybackCommand::Play(true));
        let session = Session::new(maze.clone(), profile, Limits::for_maze(maze.size(), &profile), Audience::Window);
        let (replay, outcome) = (Replay::new(&session), session.outcome(None));
        let host = recorded.unwrap_or_else(|| Arc::new(Host::start_until(program, session, 0.0)));
        let (ghost, contest_end, is_waiting_for_reset, is_rushing, log, is_over, best, drawing_best) =
            Default::default();
        Self {
            maze,
            profile,
            host,
            replay,
            ghost,
            outcome,
            contest_end,
            is_waiting_for_reset,
            is_rushing,
            log,
            is_over,
            is_working: true,
            best,
            drawing_best,
        }
    }

    /// Brings the replays to the playback's time, lets the solver go a little further, and moves the playback's end.
    pub fn update(&mut self, mice: &Mice, fastest: Option<&Route>, has_ghost: bool, commands: &mut Commands) {
        let Playback { now, is_playing, speed, .. } = *mice.playback;
        let horizon = if is_playing { (now + LEAD * speed) * PACE } else { -1.0 };
        self.host.set_horizon(if self.is_rushing { f64::INFINITY } else { horizon });
        let session = self.host.session();
        // Rounding must not leave the last commands unplayed.
        let seconds = |clock: f64| {
            let shown = mice.pose(MouseRole::Explorer).map_or(0.0, |pose| pose.seconds);
            if now >= clock / PACE { f64::MAX } else { shown }
        };
        let mut has_arrived = self.replay.approach(&session, seconds(session.clock()));
        commands.trigger(PlaybackCommand::Place(MouseRole::Explorer, self.replay.mouse()));
        let (mut end, mut is_done) = (session.clock(), session.ending().is_some() || session.is_waiting_for_reset());
        if let Some(Ghost { host, replay, .. }) = &mut self.ghost {
            let rival = host.session();
            has_arrived &= replay.approach(&rival, seconds(rival.clock()));
            commands.trigger(PlaybackCommand::Place(MouseRole::Rival, replay.mouse()));
            // A ghost that is slower gets the time to finish.
            if has_ghost && session.ending().is_some_and(|ending| !ending.is_fault() && *ending != StopReason::Stopped)
            {
                (end, is_done) = (end.max(rival.clock()), rival.ending().is_some());
            }
        }
        commands.trigger(PlaybackCommand::SetSpan(0.0, end / PACE));
        if self.is_rushing {
            commands.trigger(PlaybackCommand::Seek(f64::INFINITY));
        }

        let before = std::mem::replace(&mut self.outcome, session.outcome(fastest));
        if let Some(best) = session.best_run().filter(|_| before.run_seconds != self.outcome.run_seconds).cloned() {
            (self.best, self.drawing_best) = (None, Task::once(|| SpeedLine::new(best)));
        }
        self.best = self.drawing_best.poll().or(self.best.take());
        (self.is_waiting_for_reset, self.contest_end) = (session.is_waiting_for_reset(), session.contest_end());
        self.log = tail(session.log().until(self.replay.clock()));
        self.is_over = is_done && now >= end / PACE;
        self.is_rushing &= !self.is_over;
        self.is_working = !has_arrived || self.is_rushing || self.drawing_best.is_running();
    }

    /// Whether a program may yet change what is shown.
    pub fn is_live(&self) -> bool {
        let is_rival_live = self.ghost.as_ref().is_some_and(|ghost| ghost.host.session().ending().is_none());
        is_rival_live || self.is_waiting_for_reset
    }

    /// Kills the solver and its rival. What they did can still be replayed.
    pub fn stop(&self) {
        self.host.stop();
        self.ghost.iter().for_each(|ghost| ghost.host.stop());
    }

    /// Presses mms's Reset button, and goes to the moment at which the solver will see it.
    pub fn reset(&self, commands: &mut Commands) {
        let mut session = self.host.session();
        if session.ending().is_none() {
            session.press_reset();
            commands.trigger(PlaybackCommand::SetSpan(0.0, session.clock() / PACE));
            commands.trigger(PlaybackCommand::Seek(f64::INFINITY));
        }
        commands.trigger(PlaybackCommand::Play(true));
    }

    /// The solver's best run so far.
    pub fn best(&self) -> Option<&SpeedLine> {
        self.best.as_ref()
    }

    /// The same, once the replay has reached the end.
    pub fn shown_best(&self) -> Option<&SpeedLine> {
        self.best().filter(|_| self.is_over)
    }
}

/// The last lines of a log, cut short and with no control characters.
pub(super) fn tail(log: &str) -> Vec<String> {
    let recent = &log[log.ceil_char_boundary(log.len().saturating_sub(LOG_BYTES))..];
    let clean = |line: &str| crate::text::printable_line(String::from_iter(line.chars().take(LINE_LETTERS)));
    let mut lines: Vec<String> = recent.lines().rev().take(LOG_LINES).map(clean).collect();
    lines.reverse();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_a_log_is_shown_and_only_as_plain_text() {
        assert_eq!(tail("one\r\n\u{1b}[31mtwo\n"), ["one", "�[31mtwo"]);
        let flood = tail(&("é".repeat(1 << 20) + &"\nline".repeat(LOG_LINES - 1)));
        assert_eq!((flood.len(), flood[0].chars().count()), (LOG_LINES, LINE_LETTERS));
    }
}
