//! Architect: place a few walls so that a search walks as far as it can be made to.

use std::sync::Arc;

use bevy_egui::egui::{Sense, Ui, Vec2};

use self::ArchitectPhase::{Building, Over, Walking};
use super::{
    buttons::Buttons,
    cards,
    effects::{BRICKS, CORRECT, CellCursor},
    game::{Game, GameFrame, GameStatus, PLAIN},
    input::{PlayAction, PlayKey},
};
use crate::{
    Choice,
    game::{
        sim::{HostedRace, SimCommand, Target},
        widgets::{
            self, Hint,
            art::paint_art,
            board::{Lens, paint_figures},
            room, theme,
        },
    },
    levels::{Level, MedalScores, Optimiser, Par, ParProgress, WallPlacement},
    maze::Pos,
    picture::{
        Figure, Layers, LineStyle, Stance, Style, ends,
        palette::{self, YOU},
    },
    platform::Task,
    race::{Algorithm, LaneSettings},
    search::Ties,
    text::readable,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ArchitectPhase {
    Building,
    /// The opponent walks what has been built.
    Walking,
    Over,
}

pub(super) struct Architect {
    placement: WallPlacement,
    earlier: Vec<WallPlacement>,
    pub optimiser: Task<ParProgress>,
    /// The share of its work that the optimiser has done.
    optimised: f32,
    par: Option<Par>,
    /// How many of the par plan's walls are shown.
    hints: usize,
    cursor: CellCursor,
    phase: ArchitectPhase,
    /// The whole walk among the present walls.
    score: f64,
    /// The cell that was just changed, until the score that follows is known.
    changed: Option<Pos>,
}

/// How an opponent can be made to walk far.
fn weakness(opponent: LaneSettings) -> &'static str {
    match opponent.algo {
        Algorithm::Dfs => "It tries west, east, south, north, and follows each way to its end. Lead it past the flag.",
        Algorithm::Bfs | Algorithm::Dijkstra => "It takes every branch in turn. Make two branches that are far apart.",
        Algorithm::Astar if opponent.ties == Ties::Oldest => {
            "Among equal cells it takes the oldest. Give it many equal cells."
        }
        Algorithm::Astar => "It leaves a path as soon as another looks cheaper. Give it two that look equally good.",
        Algorithm::Greedy => "It takes the cell that looks nearest the flag. Build a dead end that points that way.",
        Algorithm::Scout => "It believes that all it has not seen is open. Let it get far before it meets a wall.",
        _ => "It follows its rule wherever that leads, and never aims at the flag. Give it more wall to follow.",
    }
}

impl Architect {
    pub fn new(level: &Level) -> Self {
        Self {
            placement: level.no_walls(),
            earlier: Vec::new(),
            optimiser: Task::spawn(Optimiser::new(level)),
            optimised: 0.0,
            par: None,
            hints: 0,
            cursor: CellCursor::at(level.maze().start()),
            phase: Building,
            score: 0.0,
            changed: None,
        }
    }

    /// Has the opponent's whole walk among the present walls worked out.
    fn host(&mut self, frame: &mut GameFrame) {
        self.phase = Building;
        let maze = Arc::new(self.placement.maze());
        frame.host(HostedRace { maze, lanes: frame.level.bots().to_vec(), player: None });
        frame.commands.push(SimCommand::Seek(Target::FINISH));
    }

    fn toggle(&mut self, pos: Pos, frame: &mut GameFrame) {
        let before = self.placement.clone();
        match self.placement.toggle(pos) {
            Err(refusal) => frame.effects.refuse(pos, format!("Not there: {refusal}.")),
            Ok(()) => {
                self.earlier.push(before);
                self.changed = Some(pos);
                self.host(frame);
            }
        }
    }

    fn words(&self, frame: &GameFrame) -> String {
        let (name, placed) = (frame.level.bots()[0].algo.title(), self.placement.walls().len());
        let par = self.par.as_ref().map(|par| (par.bare.moves(), par.score.moves()));
        let start =
            if room::is_touch() { format!("tap \"Start {name}\"") } else { format!("press Enter to start {name}") };
        match (self.phase, par) {
            (Walking, _) if room::is_touch() => format!("{name} walks your maze."),
            (Walking, _) => format!("{name} walks your maze. Enter skips to the end."),
            _ if self.score == 0.0 && frame.race.clock.is_finished() => {
                format!("{name} goes in circles and never reaches the flag. That scores nothing.")
            }
            (Over, Some((_, best))) if self.score > best => "You beat the computer's best score!".into(),
            (Over, Some((bare, _))) if self.score != bare => {
                format!("You changed {name}'s walk from {} to {}.", readable(bare, 2), readable(self.score, 2))
            }
            (Over, Some(_)) => format!("{name} walked no further than with no walls."),
            (Over, None) => format!("{name} has reached the flag."),
            (_, Some((bare, best))) if best == bare && self.score <= bare => {
                "The computer found no wall that makes this walk longer. Try a maze with more loops.".into()
            }
            (_, Some(_)) if self.hints > 0 && placed < frame.level.walls() => {
                "The small bricks are where the computer builds.".into()
            }
            _ if placed == 0 => {
                format!("Click open ground to place a wall. The coloured cells show where {name} walks now.")
            }
            (_, Some((bare, best))) if self.score >= best && self.score > bare => {
                format!("That {} the computer's best! Now {start}.", if self.score > best { "beats" } else { "equals" })
            }
            _ if placed < frame.level.walls() => {
                "A darker cell is walked on more often. Make it go back and forth.".into()
            }
            _ => format!("Click a wall to take it back, or {start}."),
        }
    }
}

impl Game for Architect {
    fn controls(&self, _: bool) -> Vec<(&'static str, &'static str)> {
        vec![
            ("Click", "Place or take a wall"),
            ("Arrows", "Move the cursor"),
            ("Space", "Place or take a wall"),
            ("Backspace", "Undo"),
            ("H", "Hint"),
            ("Enter", "Start the search"),
        ]
    }

    /// After a result the walls stay, to be improved on.
    fn restart(&mut self, frame: &mut GameFrame) {
        if self.phase == Building {
            self.earlier.push(std::mem::replace(&mut self.placement, frame.level.no_walls()));
        }
        self.host(frame);
    }

    fn update(&mut self, frame: &mut GameFrame) {
        match self.optimiser.poll() {
            Some(ParProgress::Working(share)) => self.optimised = share,
            Some(ParProgress::Done(par)) => self.par = Some(par),
            None => {}
        }
        if !frame.race.clock.is_finished() {
            return;
        }
        if self.phase == Walking {
            self.phase = Over;
        }
        // A wall follower that goes in circles has not been made to walk to the flag at all.
        let score = if frame.race.counters(0).found { frame.walk_cost(0) } else { 0.0 };
        let gain = score - std::mem::replace(&mut self.score, score);
        if let Some(pos) = self.changed.take() {
            let (sign, ink) = (if gain < 0.0 { "-" } else { "+" }, if gain > 0.0 { CORRECT } else { palette::MUTED });
            frame.effects.spark(pos, format!("{sign}{}", readable(gain.abs(), 2)), ink);
        }
    }

    fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame) {
        match (self.phase, input) {
            (Building, PlayKey::Go(side)) => self.cursor.go(side, frame.level.maze().size()),
            (Building, PlayKey::Do(PlayAction::Pick)) => {
                self.cursor.is_shown = true;
                self.toggle(self.cursor.pos, frame);
            }
            (Building, PlayKey::Do(PlayAction::Undo | PlayAction::Back)) => {
                if let Some(earlier) = self.earlier.pop() {
                    self.placement = earlier;
                    self.host(frame);
                }
            }
            (Building, PlayKey::Do(PlayAction::Hint)) => self.hints += 1,
            (Building, PlayKey::Do(PlayAction::Confirm)) => {
                self.phase = Walking;
                frame.commands.push(SimCommand::Seek(Target::START));
                frame.play_out(frame.walk_cost(0));
            }
            (Walking, PlayKey::Do(PlayAction::Confirm | PlayAction::Pick)) => {
                frame.commands.push(SimCommand::Seek(Target::FINISH))
            }
            _ => {}
        }
    }

    fn click(&mut self, pos: Pos, frame: &mut GameFrame) {
        if self.phase == Building {
            self.cursor = CellCursor::at(pos);
            self.toggle(pos, frame);
        }
    }

    fn is_target(&self, pos: Pos, frame: &GameFrame) -> bool {
        frame.level.maze().layout().is_free(pos)
    }

    fn status(&self, frame: &GameFrame) -> GameStatus {
        let is_walking = self.phase == Walking;
        let score = if is_walking { frame.walk_cost(0) } else { self.score };
        GameStatus {
            score,
            unit: frame.walk_unit(score),
            is_working: self.optimiser.is_running(),
            progress: Some(self.optimised),
            targets: self.par.as_ref().map(MedalScores::architect),
            words: self.words(frame),
            is_over: self.phase == Over,
            buttons: match self.phase {
                Building => Buttons::new(
                    format!("Start {}", frame.level.bots()[0].algo.title()),
                    &[("Undo", PlayAction::Undo), ("Hint", PlayAction::Hint)],
                ),
                Walking | Over => Buttons::new("Skip to the end", &[]),
            },
            focus: self.cursor.pos,
            style: Style::new(Layers { heat: true, frontier: is_walking, ..PLAIN }, frame.opponent_colour(), false),
        }
    }

    fn paint(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, frame: &mut GameFrame) {
        let (scene, maze, scale) = (frame.race.scene(0), frame.level.maze(), lens.scale());
        let bricks = |pos: Pos, opacity, side| Figure::Sprite {
            art: BRICKS,
            colour: YOU.faded(opacity),
            centre: pos.into(),
            side,
            angle: 0.0,
        };
        paint_figures(ui, lens, self.placement.walls().iter().map(|&wall| bricks(wall, 1.0, 1.04)));
        let style = Style::new(Layers { leg: true, path: true, ..PLAIN }, frame.opponent_colour(), false);
        if self.phase != Building {
            return paint_figures(ui, lens, scene.figures(&style, scale));
        }
        paint_figures(ui, lens, scene.path.figures(LineStyle::Thin, palette::INK.faded(0.5), scale));
        let hinted = self.par.iter().flat_map(|par| par.plan.iter().take(self.hints));
        let hinted = hinted.filter(|wall| !self.placement.walls().contains(wall));
        paint_figures(ui, lens, hinted.map(|&wall| bricks(wall, 0.9, 0.42)));
        paint_figures(ui, lens, ends(maze.start(), maze.goals(), &style, scale));
        let waiting = Stance::standing(maze.start(), frame.level.bots()[0].heading);
        paint_figures(ui, lens, waiting.figures(scene.character(), frame.opponent_colour(), scale));
        self.cursor.is_shown &= !ui.input(|input| input.pointer.is_moving());
        paint_figures(ui, lens, self.cursor.figures(hovered));
    }

    fn panel_ui(&mut self, ui: &mut Ui, frame: &mut GameFrame) {
        let opponent = frame.level.bots()[0];
        if self.phase == Over {
            return;
        }
        let left = frame.level.walls() - self.placement.walls().len();
        widgets::section(ui, &format!("Walls left: {left}"));
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal_wrapped(|ui| {
            for wall in 0..frame.level.walls() {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::hover());
                paint_art(ui.painter(), BRICKS, YOU.faded(if wall < left { 1.0 } else { 0.15 }), rect, 0.0);
            }
        });
        widgets::section(ui, "Your opponent");
        let bare = self.par.as_ref().map(|par| format!("{} with no walls", readable(par.bare.moves(), 2)));
        cards::contestant_ui(ui, frame.opponent_colour(), opponent.algo.title(), &bare.unwrap_or_default())
            .hint(opponent.algo.help());
        ui.label(theme::muted(weakness(opponent)));
    }
}
