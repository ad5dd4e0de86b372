//! Sprint: explore for a fee, draw a route, and race it against the built-in mouse.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Ui};

use self::SprintPhase::{Drawing, Exploring, Racing};
use super::{
    buttons::{Buttons, Pad},
    cards,
    effects::{chevron, outline},
    game::{Game, GameFrame, GameStatus, PLAIN},
    input::PlayAction::{Back, Confirm, Pick, Undo},
    input::PlayKey,
    walking::PlayerWalk,
};
use crate::{
    game::{
        sim::{HostedRace, Mouse, MousePose, MouseRole, PlaybackCommand},
        widgets::{
            self,
            board::{Lens, paint_figures},
            room, theme,
        },
    },
    levels::{KnownMap, Level, MedalScores, RoutePlan, SprintEntry, as_shown},
    maze::{Heading, Pos},
    mouse::{self, Contest, Profile},
    picture::{
        Art, Colour, Figure, Layers, LineStyle, Point, Polyline, Stance, Style, ends,
        palette::{self, YOU},
    },
    platform::Task,
    text::count,
};

/// Seconds of "3, 2, 1".
const COUNTDOWN: f64 = 1.5;
/// A longer race is shown faster than life.
const LONGEST_SHOWN: f64 = 9.0;

enum SprintPhase {
    Exploring,
    /// With the timed run, once the route reaches a goal.
    Drawing(RoutePlan, Option<SprintEntry>),
    /// With the time on the interface's clock at which the fog began to lift.
    Racing(SprintEntry, f64),
}

pub(super) struct Sprint {
    profile: Profile,
    pub contest: Task<Option<SprintEntry>>,
    rival: Option<SprintEntry>,
    walk: PlayerWalk,
    phase: SprintPhase,
}

impl Sprint {
    pub fn new(level: &Level) -> Self {
        let profile = level.profile();
        let contest = Contest::new(level.maze(), &profile).expect("the level has checked that it can be explored");
        let contest = Task::spawn(contest.map(|attempt| attempt.map(SprintEntry::of_mouse)));
        Self { profile, contest, rival: None, walk: PlayerWalk::default(), phase: Exploring }
    }

    fn fees(&self, steps: u64) -> f64 {
        steps as f64 * SprintEntry::fee(&self.profile)
    }

    fn has_seen_goal(&self, level: &Level) -> bool {
        level.maze().goals().iter().any(|&goal| self.walk.has_sensed(goal))
    }

    /// Changes the route, and times it if it is complete. Says whether `change` did anything.
    fn redraw(&mut self, frame: &GameFrame, change: impl FnOnce(&mut RoutePlan, &KnownMap) -> bool) -> bool {
        let (Drawing(plan, entry), Some(map)) = (&mut self.phase, self.walk.map()) else { return false };
        let is_changed = change(plan, &map);
        let run = plan.is_complete().then(|| mouse::Route::along(plan.cells(), Heading::North, &self.profile));
        *entry = run.and_then(Result::ok).map(|run| SprintEntry { steps: frame.race.scene(0).odometer.steps, run });
        is_changed
    }

    /// Starts the playback. Each mouse waits out its exploring fees, so the first home has the better score.
    fn race(&mut self, own: SprintEntry, frame: &mut GameFrame) {
        let mice = [(MouseRole::Sprinter, &own)].into_iter().chain(self.rival.iter().map(|it| (MouseRole::Rival, it)));
        let end = mice.clone().map(|(_, entry)| entry.score(&self.profile)).fold(0.0, f64::max);
        let pace = (end / LONGEST_SHOWN).max(1.0);
        let mice = mice.map(|(role, SprintEntry { steps, run })| Mouse {
            role,
            route: Some(Arc::new(run.clone())),
            starts_at: self.fees(*steps) / pace,
            pace,
        });
        frame.playback.extend([
            PlaybackCommand::SetMice(mice.collect()),
            PlaybackCommand::SetSpan(-COUNTDOWN, end / pace),
            PlaybackCommand::Seek(-COUNTDOWN),
        ]);
        self.phase = Racing(own, frame.effects.now);
    }

    fn is_over(&self, frame: &GameFrame) -> bool {
        matches!(self.phase, Racing(..)) && !frame.mice.playback.is_running()
    }

    fn words(&self, frame: &GameFrame) -> String {
        match (&self.phase, &self.rival) {
            (Exploring, _) if self.has_seen_goal(frame.level) => {
                let or = if room::is_touch() { "tap \"I have seen enough\"" } else { "press Enter to draw your route" };
                format!("You know a way. Look for a faster one, or {or}.")
            }
            (Exploring, _) => {
                format!("Explore until you find a flag. Each step adds {:.3} s.", SprintEntry::fee(&self.profile))
            }
            (Drawing(_, None), _) if room::is_touch() => {
                "Tap cells to draw from the start to a flag. Straight lines are fast, and turns are slow.".into()
            }
            (Drawing(..), _) if room::is_touch() => "Race this route, or tap back along it to try another.".into(),
            (Drawing(_, None), _) => {
                "Draw from the start to a flag, by arrows or clicks. Straight lines are fast, and turns are slow."
                    .into()
            }
            (Drawing(..), _) => "Press Enter to race, or click back along your route to try another.".into(),
            (Racing(own, _), Some(rival)) if self.is_over(frame) => {
                match as_shown(own.score(&self.profile)) - as_shown(rival.score(&self.profile)) {
                    0.0 => "A tie with the built-in mouse.".into(),
                    gap if gap < 0.0 => format!("You win by {:.2} s.", -gap),
                    gap => format!("The built-in mouse wins by {gap:.2} s."),
                }
            }
            (Racing(..), None) => "The built-in mouse has failed, so you run alone.".into(),
            (Racing(..), _) => {
                "You are pink. Each mouse waits on the start for the time that its exploring added.".into()
            }
        }
    }

    fn buttons(&self, frame: &GameFrame) -> Buttons {
        let (pad, label, is_enabled, others) = match &self.phase {
            Exploring => {
                (Pad::new(frame.progress.steers), "I have seen enough", self.has_seen_goal(frame.level), vec![])
            }
            Drawing(_, run) => (Pad::new(false), "Race!", run.is_some(), vec![("Explore more", Back)]),
            Racing(..) => (None, "Skip to the end", true, vec![]),
        };
        Buttons { pad, confirm: Some((label.into(), is_enabled)), others }
    }

    fn paint_plan(&self, ui: &Ui, lens: &Lens, plan: &RoutePlan, hovered: Option<Pos>) {
        let Some(map) = self.walk.map() else { return };
        let route = Polyline::through(plan.cells().iter().copied());
        paint_figures(ui, lens, route.figures(LineStyle::Bold, YOU, lens.scale()));
        let onward = map.neighbours(plan.tip()).filter(|(_, next)| !plan.is_complete() && !plan.cells().contains(next));
        let onward = onward.map(|next| chevron(next, palette::INK));
        let pointed = hovered.filter(|&pos| map.has_sensed(pos)).map(|pos| outline(pos, palette::INK.faded(0.6)));
        paint_figures(ui, lens, onward.chain([outline(plan.tip(), YOU)]).chain(pointed));
    }

    fn entry_ui(&self, ui: &mut Ui, (name, ink): (&str, Colour), steps: u64, run: Option<&mouse::Route>) {
        let (fees, seconds) = (self.fees(steps), |seconds: f64| format!("{seconds:.2} s"));
        cards::contestant_ui(ui, ink, name, &run.map(|run| seconds(run.seconds() + fees)).unwrap_or_default());
        cards::detail_ui(ui, &format!("Exploring, {}", count(steps as f64, "step")), &seconds(fees));
        if let Some(run) = run {
            cards::detail_ui(ui, &format!("Run, {}", count(run.moves() as f64, "cell")), &seconds(run.seconds()));
        }
    }
}

/// A mouse's track so far, and the mouse.
fn runner(run: &mouse::Route, pose: MousePose, (ink, line): (Colour, LineStyle), scale: f32) -> [Vec<Figure>; 2] {
    let passed = run.samples().take_while(|&(seconds, _)| seconds < pose.seconds);
    let track = passed.map(|(_, at)| Point { x: at.x as f32, y: at.y as f32 }).chain([pose.stance.at]);
    [Polyline::through(track).figures(line, ink, scale), pose.stance.figures(Art::MOUSE, ink, scale)]
}

impl Game for Sprint {
    fn controls(&self, steers: bool) -> Vec<(&'static str, &'static str)> {
        match self.phase {
            Exploring => [PlayerWalk::controls(steers), vec![("Enter", "Draw your route")]].concat(),
            Racing(..) => vec![("Enter", "Go on")],
            Drawing(..) => vec![
                ("Arrows", "Follow a passage"),
                ("Click", "Draw to a light cell"),
                ("Backspace", "Explore more"),
                ("Enter", "Race"),
            ],
        }
    }

    fn restart(&mut self, frame: &mut GameFrame) {
        (self.walk, self.phase) = (PlayerWalk::default(), Exploring);
        let (maze, own) = (frame.level.maze().clone(), frame.level.player());
        frame.host(HostedRace { maze, lanes: vec![own], player: Some(self.walk.player.driver::<false>(own)) });
    }

    fn update(&mut self, frame: &mut GameFrame) {
        self.rival = self.contest.poll().flatten().or(self.rival.take());
        self.walk.update(frame);
        if frame.mice.playback.is_running() {
            frame.effects.keep_drawing();
        }
    }

    fn is_behind(&self) -> bool {
        self.walk.has_moves()
    }

    fn defers(&self, input: PlayKey, frame: &GameFrame) -> bool {
        let lacks_rival = matches!(self.phase, Drawing(..)) && self.contest.is_running();
        input == Confirm.into() && (lacks_rival || !self.walk.is_idle(frame))
    }

    fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame) {
        let (maze, has_seen_goal) = (frame.level.maze(), self.has_seen_goal(frame.level));
        match (&self.phase, input) {
            (Exploring, PlayKey::Do(Confirm)) if has_seen_goal => {
                self.phase = Drawing(RoutePlan::new(maze.start(), maze.goals()), None);
            }
            (Exploring, PlayKey::Do(Confirm)) => frame.effects.refuse(self.walk.pos(), "Find a way to a flag first."),
            (Exploring, _) => self.walk.handle_key(input, frame),
            (Drawing(plan, _), PlayKey::Go(side)) => {
                let tip = plan.tip();
                if !self.redraw(frame, |plan, map| plan.follow(map, side)) {
                    frame.effects.refuse(tip, "The route cannot go that way.");
                }
            }
            (Drawing(_, Some(entry)), PlayKey::Do(Confirm)) => self.race(entry.clone(), frame),
            (Drawing(plan, _), PlayKey::Do(Confirm)) => {
                frame.effects.refuse(plan.tip(), "Draw on until the route reaches a flag.")
            }
            (Drawing(..), PlayKey::Do(Back | Undo)) => self.phase = Exploring,
            (Racing(..), PlayKey::Do(Confirm | Pick)) => frame.playback.push(PlaybackCommand::Seek(f64::INFINITY)),
            _ => {}
        }
    }

    fn click(&mut self, pos: Pos, frame: &mut GameFrame) {
        match self.phase {
            Exploring => self.walk.click(pos, frame),
            Drawing(..) => {
                if !self.redraw(frame, |plan, map| plan.reach(map, pos)) {
                    frame.effects.refuse(pos, "You know no way there. Click a light cell.");
                }
            }
            Racing(..) => {}
        }
    }

    fn is_target(&self, pos: Pos, _: &GameFrame) -> bool {
        self.walk.has_sensed(pos)
    }

    fn status(&self, frame: &GameFrame) -> GameStatus {
        let (is_over, fees) = (self.is_over(frame), self.fees(frame.race.scene(0).odometer.steps));
        let (score, focus) = match &self.phase {
            Exploring => (fees, self.walk.pos()),
            Drawing(plan, entry) => (entry.as_ref().map_or(fees, |entry| entry.score(&self.profile)), plan.tip()),
            Racing(own, _) => {
                let seconds = frame.mice.pose(MouseRole::Sprinter).unwrap_or_default().seconds;
                let clock = if is_over { f64::INFINITY } else { seconds + fees };
                let cell = own.run.cells_until(seconds).last().copied().unwrap_or_default();
                (clock.clamp(0.0, own.score(&self.profile)), cell)
            }
        };
        let (is_exploring, fog) = (matches!(self.phase, Exploring), !matches!(self.phase, Racing(..)));
        GameStatus {
            score,
            unit: "seconds",
            targets: self.rival.as_ref().map(|rival| MedalScores::sprint(rival.score(&self.profile))),
            words: self.words(frame),
            is_over,
            buttons: self.buttons(frame),
            is_working: self.contest.is_running(),
            progress: None,
            focus,
            style: Style::new(Layers { fog, frontier: is_exploring, expanded: is_exploring, ..PLAIN }, YOU, true),
        }
    }

    fn paint(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, frame: &mut GameFrame) {
        let (maze, scale) = (frame.level.maze(), lens.scale());
        let ends = ends(maze.start(), maze.goals(), &Style::new(PLAIN, YOU, false), scale);
        match &self.phase {
            Racing(own, since) => {
                self.walk.paint_lifting_fog(ui, lens, *since, frame.effects);
                let runner = |entry: Option<&SprintEntry>, role, look| {
                    let posed = entry.zip(frame.mice.pose(role));
                    posed.map(|(entry, pose)| runner(&entry.run, pose, look, scale)).unwrap_or_default()
                };
                let [own_track, own] = runner(Some(own), MouseRole::Sprinter, (YOU, LineStyle::Bold));
                let look = (palette::MOUSE.mix(palette::INK, 0.15), LineStyle::Thin);
                let [rival_track, rival] = runner(self.rival.as_ref(), MouseRole::Rival, look);
                paint_figures(ui, lens, [own_track, rival_track, ends, rival, own].concat());
                let count = (-3.0 * frame.mice.playback.now / COUNTDOWN).ceil();
                if count > 0.0 {
                    let (centre, painter) = (lens.viewport().center(), lens.painter(ui));
                    painter.circle_filled(centre, 56.0, theme::colours().backdrop.gamma_multiply(0.9));
                    painter.text(centre, Align2::CENTER_CENTER, count, theme::bold(64.0), theme::colours().accent);
                }
            }
            Drawing(plan, _) => {
                self.paint_plan(ui, lens, plan, hovered);
                let waiting = Stance::standing(maze.start(), Heading::North).figures(Art::MOUSE, YOU, scale);
                paint_figures(ui, lens, [ends, waiting].concat());
            }
            Exploring => {
                self.walk.paint_ground(ui, lens, hovered, Art::MOUSE, frame);
                paint_figures(ui, lens, ends);
                self.walk.paint_walker(ui, lens, Art::MOUSE, frame);
            }
        }
    }

    fn panel_ui(&mut self, ui: &mut Ui, frame: &mut GameFrame) {
        let is_over = self.is_over(frame);
        let (stage, own) = match &self.phase {
            Exploring => ("1 of 3: explore", None),
            Drawing(_, own) => ("2 of 3: draw your route", own.as_ref()),
            Racing(own, _) => (if is_over { "Times" } else { "3 of 3: race" }, Some(own)),
        };
        widgets::section(ui, stage);
        self.entry_ui(ui, ("You", YOU), frame.race.scene(0).odometer.steps, own.map(|own| &own.run));
        if let Some(rival) = &self.rival {
            self.entry_ui(ui, ("Built-in mouse", palette::MOUSE), rival.steps, Some(&rival.run));
        }
    }
}
