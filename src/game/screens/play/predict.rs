//! Be the algorithm: pick the cell that is expanded next, and keep a streak.

use std::f32::consts::PI;

use bevy_egui::egui::{Align2, RichText, Sense, Ui, Vec2, emath::easing, vec2};

use super::{
    buttons::Buttons,
    cards,
    effects::{CORRECT, CellCursor, EasedStance, outline},
    game::{Game, GameFrame, GameStatus, PLAIN},
    input::{PlayAction, PlayKey},
    next_cell::{WaitingCell, explain, rule, waiting_cells},
};
use crate::{
    game::{
        sim::{Counter, HostedRace, SimCommand},
        widgets::{
            self,
            art::colour,
            board::{Lens, paint_figures},
            frontier_view::FrontierView,
            room, theme,
        },
    },
    levels::{Level, MedalScores},
    maze::Pos,
    picture::{Art, Colour, Layers, Point, Stance, Style, ends, palette},
    text::readable,
};

pub(super) struct Predict {
    guesses: u64,
    /// Whether each guess so far was right.
    answers: Vec<bool>,
    /// A wrong guess that is being explained.
    miss: Option<Pos>,
    cursor: CellCursor,
    eased: EasedStance,
    /// The leg that the walker has just walked, and when it set off.
    last_leg: (Vec<Pos>, f64),
    is_over: bool,
}

impl Predict {
    pub fn new(level: &Level) -> Self {
        Self {
            guesses: level.guesses(),
            answers: Vec::new(),
            miss: None,
            cursor: CellCursor::at(level.maze().start()),
            eased: EasedStance::default(),
            last_leg: (Vec::new(), 0.0),
            is_over: false,
        }
    }

    fn streaks(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.answers.split(|&is_right| !is_right).map(<[bool]>::len)
    }

    fn guess(&mut self, pos: Pos, frame: &mut GameFrame) {
        let waiting = waiting_cells(frame.race);
        let Some(answer) = waiting.first().map(|answer| answer.pos) else { return };
        if self.miss.is_some() {
            return self.expand(answer, frame);
        }
        if waiting.iter().all(|cell| cell.pos != pos) {
            return frame.effects.refuse(pos, "That cell is not waiting. Pick one with a ring.");
        }
        self.answers.push(pos == answer);
        if pos == answer {
            frame.effects.spark(pos, self.streaks().next_back().unwrap_or_default().to_string(), CORRECT);
            self.expand(answer, frame);
        } else {
            frame.effects.spark(pos, "", palette::ALERT);
            self.miss = Some(pos);
        }
    }

    fn expand(&mut self, answer: Pos, frame: &mut GameFrame) {
        let scene = frame.race.scene(0);
        let leg = std::iter::once(scene.grid.pos(scene.pose.cell)).chain(scene.cells_ahead());
        (self.last_leg, self.miss, self.cursor.pos) = ((leg.collect(), frame.effects.now), None, answer);
        frame.commands.push(SimCommand::Step { lane: 0, counter: Counter::Expansions, by: 1 });
    }

    /// The simulation leaps to each stop, so the walk there is shown afterwards.
    fn stance(&self, frame: &GameFrame) -> Stance {
        let (scene, (leg, since)) = (frame.race.scene(0), &self.last_leg);
        let steps = leg.len().saturating_sub(1) as f32;
        let walked = easing::sin_in_out(frame.effects.share(*since, (0.12 + 0.07 * f64::from(steps)).min(0.9))) * steps;
        match leg.get(walked as usize..walked as usize + 2) {
            Some(&[from, to]) => Stance {
                at: Point::from(from).toward(to.into(), walked.fract()),
                swing: (walked * PI).sin(),
                ..Stance::standing(from, from.heading_to(to).unwrap_or_default())
            },
            _ => Stance::standing(scene.grid.pos(scene.pose.cell), scene.pose.heading),
        }
    }

    fn paint_waiting(&self, ui: &Ui, lens: &Lens, waiting: &[WaitingCell], here: Pos, ink: Colour) {
        let (painter, scale) = (lens.painter(ui), lens.scale());
        // In a small room the rings grow to fill their cells, so that their numbers stay large enough to read.
        let font = theme::bold((scale * 0.32).round().max(7.0));
        let (radius, has_room) = (font.size.clamp(scale * 0.34, scale * 0.47), room::is_wide() || scale >= 22.0);
        for (place, cell) in (1..).zip(waiting) {
            let fill = match self.miss {
                Some(_) if place == 1 => CORRECT,
                Some(guess) if guess == cell.pos => palette::ALERT.mix(palette::WHITE, 0.35),
                None if cell.is_new => ink.mix(palette::WHITE, 0.2),
                _ => palette::WHITE,
            };
            let centre = lens.cell_rect(cell.pos).center();
            let edge = (scale * 0.06, colour(ink.mix(palette::INK, 0.45)));
            painter.circle(centre, radius, colour(fill), edge);
            let side = here.heading_to(cell.pos).filter(|side| cell.is_new && !side.is_diagonal());
            let label = cell
                .rank
                .map(|rank| readable(rank.f.moves(), 1))
                .or(self.miss.map(|_| format!("#{place}")))
                .or(side.map(|side| side.letters().into()));
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                label.filter(|_| has_room).unwrap_or_default(),
                font.clone(),
                colour(palette::INK),
            );
        }
    }

    fn tally_ui(&self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            // The latest ones, on a level with more than fit.
            for guess in (0..self.guesses as usize).skip(self.answers.len().saturating_sub(40)).take(48) {
                let centre = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover()).0.center();
                match self.answers.get(guess) {
                    Some(true) => ui.painter().circle_filled(centre, 5.5, colour(CORRECT)),
                    Some(false) => ui.painter().circle_stroke(centre, 4.5, (2.0, theme::colours().alert)),
                    None => ui.painter().circle_filled(centre, 3.5, theme::colours().control),
                };
            }
        });
    }
}

impl Game for Predict {
    fn controls(&self, _: bool) -> Vec<(&'static str, &'static str)> {
        vec![("Click", "Pick a cell"), ("Arrows", "Move the cursor"), ("Space", "Pick its cell")]
    }

    fn restart(&mut self, frame: &mut GameFrame) {
        *self = Self::new(frame.level);
        frame.host(HostedRace { maze: frame.level.maze().clone(), lanes: frame.level.bots().to_vec(), player: None });
    }

    fn update(&mut self, frame: &mut GameFrame) {
        let is_answered = self.answers.len() as u64 == self.guesses && self.miss.is_none() && !frame.race.is_busy();
        let end = frame.race.duration(0);
        if is_answered && !self.is_over && (end.is_some() || !frame.race.forecast.is_working()) {
            self.is_over = true;
            frame.play_out(end.unwrap_or_default().saturating_sub(frame.race.clock.now()).moves());
        }
    }

    fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame) {
        match input {
            PlayKey::Go(side) => self.cursor.go(side, frame.level.maze().size()),
            PlayKey::Do(PlayAction::Pick | PlayAction::Confirm) => {
                self.cursor.is_shown |= self.miss.is_none();
                self.click(self.cursor.pos, frame);
            }
            PlayKey::Do(_) => {}
        }
    }

    fn click(&mut self, pos: Pos, frame: &mut GameFrame) {
        if self.miss.is_some() || (self.answers.len() as u64) < self.guesses {
            self.guess(pos, frame);
        }
    }

    fn is_target(&self, pos: Pos, frame: &GameFrame) -> bool {
        waiting_cells(frame.race).iter().any(|cell| cell.pos == pos)
    }

    fn status(&self, frame: &GameFrame) -> GameStatus {
        let (search, right) = (frame.level.bots()[0], self.answers.iter().filter(|&&is_right| is_right).count());
        let name = search.algo.title();
        GameStatus {
            score: self.streaks().max().unwrap_or_default() as f64,
            unit: "right in a row",
            is_working: false,
            progress: None,
            targets: Some(MedalScores::predict(self.guesses)),
            words: match self.miss {
                _ if self.is_over => format!("You got {right} of {} right. {name} does the rest.", self.guesses),
                Some(guess) => {
                    format!("{}\nClick the green cell to go on.", explain(search, &waiting_cells(frame.race), guess))
                }
                None if self.answers.is_empty() => format!(
                    "Neighbours are added in the order N, S, E, W.\nWhich cell with a ring does {name} expand next? Click it."
                ),
                None => format!("Which cell with a ring does {name} expand next?"),
            },
            is_over: self.is_over,
            buttons: self.miss.map(|_| Buttons::new("Go on", &[])).unwrap_or_default(),
            focus: self.cursor.pos,
            style: Style::new(Layers { frontier: self.is_over, ..PLAIN }, frame.opponent_colour(), false),
        }
    }

    fn paint(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, frame: &mut GameFrame) {
        let (maze, scale, style) = (
            frame.level.maze(),
            lens.scale(),
            Style::new(Layers { path: true, ..PLAIN }, frame.opponent_colour(), false),
        );
        if self.is_over {
            return paint_figures(ui, lens, frame.race.scene(0).figures(&style, scale));
        }
        let waiting = waiting_cells(frame.race);
        paint_figures(ui, lens, ends(maze.start(), maze.goals(), &style, scale));
        self.paint_waiting(ui, lens, &waiting, maze.size().pos(frame.race.scene(0).pose.cell), frame.opponent_colour());
        let stance = self.eased.follow(self.stance(frame), frame.effects);
        paint_figures(ui, lens, stance.figures(Art::WALKER, frame.opponent_colour(), scale));
        self.cursor.is_shown &= !ui.input(|input| input.pointer.is_moving());
        match self.miss.and(waiting.first()) {
            Some(answer) => paint_figures(ui, lens, [outline(answer.pos, CORRECT.mix(palette::INK, 0.3))]),
            None => paint_figures(ui, lens, self.cursor.figures(hovered)),
        }
    }

    fn panel_ui(&mut self, ui: &mut Ui, frame: &mut GameFrame) {
        let search = frame.level.bots()[0];
        self.tally_ui(ui);
        if self.is_over {
            return;
        }
        let Some((guess, answer)) = self.miss.zip(waiting_cells(frame.race).first().copied()) else {
            widgets::section(ui, &format!("How {} chooses", search.algo.title()));
            ui.label(RichText::new(rule(search)).size(14.5));
            ui.label(RichText::new("Each expansion adds its new neighbours in this order:").size(14.5));
            ui.label(theme::strong("north, south, east, west", 15.0).color(theme::colours().accent));
            ui.add_space(8.0);
            cards::contestant_ui(ui, frame.opponent_colour(), "Just added", "");
            cards::contestant_ui(ui, palette::WHITE, "Added earlier", "");
            return;
        };
        let f = answer.rank.map(|rank| format!(", f = {}", readable(rank.f.moves(), 2))).unwrap_or_default();
        cards::contestant_ui(ui, CORRECT, "Expanded next", &format!("{}{f}", answer.pos));
        cards::contestant_ui(ui, palette::ALERT.mix(palette::WHITE, 0.35), "Your pick", &guess.to_string());
        widgets::section(ui, "Still waiting behind it");
        let (grid, lane) = (&*frame.race.active.grid, &frame.race.frontier.lanes[0]);
        let space = vec2(ui.available_width(), (ui.clip_rect().bottom() - ui.cursor().top() - 8.0).max(160.0));
        let colour = theme::legible(frame.opponent_colour());
        ui.allocate_ui(space, |ui| FrontierView { grid, lane, colour, lit: Some(guess) }.show(ui));
    }
}
