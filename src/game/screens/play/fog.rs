//! Beat the walkers: reach the flag in fog for less than the bots.

use bevy_egui::egui::{Rect, Sense, Ui, vec2};

use super::{
    buttons::{Buttons, Pad},
    cards,
    game::{Game, GameFrame, GameStatus, PLAIN},
    input::PlayKey,
    walking::PlayerWalk,
};
use crate::{
    Choice,
    game::{
        sim::{HostedRace, SimCommand, Target},
        widgets::{
            self, Hint,
            art::colour,
            board::{Lens, paint_figures},
            room, theme,
        },
    },
    levels::MedalScores,
    maze::{Cost, Pos},
    picture::{
        Cells, Colour, Figure, Layers, LineStyle, Point, Polyline, Style, ends,
        palette::{self, YOU},
    },
    race::{Counters, lane_names},
    search::Heuristic,
    text::readable,
};

/// Where each rival's marks lie in a cell, so that none hides another.
const CORNERS: [[f32; 2]; 4] = [[-0.27, -0.27], [0.27, -0.27], [-0.27, 0.27], [0.27, 0.27]];

#[derive(Default)]
pub(super) struct Fog {
    walk: PlayerWalk,
    /// When the player's result was known, on the interface's clock.
    ended: Option<f64>,
}

/// Each rival's final counters, once all are known.
fn results(frame: &GameFrame) -> Option<Vec<Counters>> {
    frame.race.forecast.outcomes().results[1..=frame.level.bots().len()].iter().copied().collect()
}

/// The player has lane 0.
fn ink(frame: &GameFrame, lane: usize) -> Colour {
    lane.checked_sub(1).map_or(YOU, |bot| palette::lanes(frame.level.bots())[bot])
}

fn cost_of(result: &Counters) -> Option<f64> {
    result.walk_cost.filter(|_| result.found).map(Cost::moves)
}

fn cheapest(frame: &GameFrame) -> Option<f64> {
    Some(frame.race.forecast.outcomes().cheapest[0].as_ref()?.figures.cost.moves())
}

fn verdict(frame: &GameFrame) -> String {
    let (own, names) = (frame.walk_cost(0), lane_names(frame.level.bots()));
    let Some(results) = results(frame) else { return "You reached the flag.".into() };
    let best = names.iter().zip(&results).filter_map(|(name, result)| Some((name, cost_of(result)?)));
    match best.min_by(|one, other| one.1.total_cmp(&other.1)) {
        _ if Some(own) == cheapest(frame) => "A perfect walk: no path is better.".into(),
        Some((name, cost)) if cost < own => format!("{name} beat you by {}.", readable(own - cost, 2)),
        Some((name, cost)) if cost == own => format!("A tie with {name}."),
        _ => "You beat every bot.".into(),
    }
}

impl Fog {
    fn advice(&self, frame: &GameFrame) -> &'static str {
        let has_rival_home = frame.race.frontier.lanes[1..].iter().any(|lane| lane.result.is_some_and(|end| end.found));
        match frame.race.scene(0).odometer.steps {
            0 if room::is_touch() && !frame.progress.steers => {
                "Find the red flag. Tap a light cell, or use the arrows."
            }
            0 if room::is_touch() => "Find the red flag. Forward takes a step; Left and Right turn you.",
            0 if frame.progress.steers => "Find the red flag. Up goes forward; Left and Right turn you.",
            0 => "Find the red flag. Walk with the arrow keys, or click a light cell.",
            _ if self.walk.is_in_dead_end() => "A dead end. Click any lit cell to walk back there.",
            _ if has_rival_home => "A bot has reached the flag. Keep going!",
            1..=4 => "The small walkers are the bots. They walk only while you do.",
            _ => "There is no hurry: only walking counts. Rings mark where you have not been.",
        }
    }

    /// A ghost shows only on moves that the player knows, so that it gives nothing away.
    fn paint_ghosts(&self, ui: &Ui, lens: &Lens, frame: &GameFrame) {
        let Some(map) = self.walk.map() else { return };
        for (lane, [right, down]) in (1..=frame.level.bots().len()).zip(CORNERS) {
            let scene = frame.race.scene(lane);
            let (pos, mut stance) = (scene.grid.pos(scene.pose.cell), scene.stance());
            let is_known = |side| stance.at == pos.into() || map.exits(pos).has(side);
            if self.ended.is_some() || (map.has_sensed(pos) && scene.leg.moves().next().is_none_or(is_known)) {
                stance.at = Point { x: stance.at.x + right, y: stance.at.y + down };
                let (art, side) = (scene.character(), (18.0 / lens.scale()).max(0.62));
                let colour = ink(frame, lane).faded(if self.ended.is_some() { 1.0 } else { 0.88 });
                paint_figures(ui, lens, [Figure::Sprite { art, colour, centre: stance.at, side, angle: stance.angle }]);
            }
        }
    }

    /// A dot for each rival wherever it trod, larger the more often; then the best path and the player's trail.
    fn paint_trails(&self, ui: &Ui, lens: &Lens, frame: &GameFrame) {
        let (painter, scale) = (lens.painter(ui), lens.scale());
        for (lane, corner) in (1..=frame.level.bots().len()).zip(CORNERS) {
            let Some(cells) = frame.race.cells(lane) else { continue };
            let dot = colour(ink(frame, lane));
            for pos in lens.size().positions() {
                if let Some(doublings) = cells.cell(pos).1.footfalls.checked_ilog2() {
                    let centre = lens.cell_rect(pos).center() + vec2(corner[0], corner[1]) * scale;
                    let radius = scale * (0.07 + 0.025 * doublings.min(4) as f32);
                    // At this size a square looks the same, and thousands of them are far quicker to draw.
                    if radius < 1.6 {
                        let square = Rect::from_center_size(centre, vec2(2.0, 2.0) * radius.max(1.0));
                        painter.rect_filled(square, 0, dot);
                    } else {
                        painter.circle_filled(centre, radius, dot);
                    }
                }
            }
        }
        let trail = Polyline::through(self.walk.player.state().trail.iter().copied());
        paint_figures(ui, lens, trail.figures(LineStyle::Bold, YOU, scale));
        let best = frame.race.forecast.outcomes().cheapest[0].iter();
        paint_figures(ui, lens, best.flat_map(|best| best.route.figures(LineStyle::Thin, palette::INK, scale)));
    }
}

impl Game for Fog {
    fn controls(&self, steers: bool) -> Vec<(&'static str, &'static str)> {
        PlayerWalk::controls(steers)
    }

    fn restart(&mut self, frame: &mut GameFrame) {
        *self = Self::default();
        let (level, own) = (frame.level, frame.level.player());
        let player = Some(self.walk.player.driver::<true>(own));
        frame.host(HostedRace { maze: level.maze().clone(), lanes: [&[own], level.bots()].concat(), player });
    }

    fn update(&mut self, frame: &mut GameFrame) {
        if frame.race.frontier.lanes[0].result.is_none() {
            return self.walk.update(frame);
        }
        if self.ended.is_some() || (results(frame).is_none() && frame.race.forecast.is_working()) {
            return;
        }
        self.ended = Some(frame.effects.now);
        if frame.effects.reduced_motion {
            frame.commands.push(SimCommand::Seek(Target::FINISH));
        }
        let last = results(frame).into_iter().flatten().filter_map(|result| result.walk_cost).max();
        frame.play_out(last.unwrap_or_default().saturating_sub(frame.race.clock.now()).moves());
    }

    fn is_behind(&self) -> bool {
        self.walk.has_moves()
    }

    fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame) {
        self.walk.handle_key(input, frame);
    }

    fn click(&mut self, pos: Pos, frame: &mut GameFrame) {
        self.walk.click(pos, frame);
    }

    fn is_target(&self, pos: Pos, _: &GameFrame) -> bool {
        self.walk.has_sensed(pos)
    }

    fn status(&self, frame: &GameFrame) -> GameStatus {
        let is_over = self.ended.is_some();
        let costs = results(frame).map(|results| results.iter().filter_map(cost_of).collect());
        let layers = Layers { fog: !is_over, frontier: !is_over, expanded: !is_over, ..PLAIN };
        GameStatus {
            score: frame.walk_cost(0),
            unit: frame.walk_unit(frame.walk_cost(0)),
            is_working: frame.race.forecast.is_working(),
            progress: None,
            targets: costs.zip(cheapest(frame)).map(|(costs, cheapest)| MedalScores::fog(costs, cheapest)),
            words: if is_over { verdict(frame) } else { self.advice(frame).into() },
            is_over,
            buttons: Buttons { pad: Pad::new(frame.progress.steers), ..Buttons::default() },
            focus: self.walk.pos(),
            style: Style::new(layers, YOU, true),
        }
    }

    fn paint(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, frame: &mut GameFrame) {
        match self.ended {
            None => self.walk.paint_ground(ui, lens, hovered, frame.race.scene(0).character(), frame),
            Some(since) => {
                self.paint_trails(ui, lens, frame);
                self.walk.paint_lifting_fog(ui, lens, since, frame.effects);
            }
        }
        let maze = frame.level.maze();
        paint_figures(ui, lens, ends(maze.start(), maze.goals(), &Style::new(PLAIN, YOU, false), lens.scale()));
        self.paint_ghosts(ui, lens, frame);
        self.walk.paint_walker(ui, lens, frame.race.scene(0).character(), frame);
    }

    fn panel_ui(&mut self, ui: &mut Ui, frame: &mut GameFrame) {
        let (maze, bots, results) = (frame.level.maze(), frame.level.bots(), results(frame).unwrap_or_default());
        let names = lane_names(bots);
        let to_go = |pos| Heuristic::Manhattan.to_nearest(pos, maze.goals()).moves() as f32;
        widgets::section(ui, if self.ended.is_some() { "Trails" } else { "Race to the flag" });
        for lane in 0..=bots.len() {
            let (scene, bot) = (frame.race.scene(lane), lane.checked_sub(1));
            let text = match bot.map(|bot| results.get(bot).map(cost_of)) {
                None => readable(frame.walk_cost(0), 2),
                Some(None) => "…".into(),
                Some(Some(None)) => "gets lost".into(),
                Some(Some(Some(cost))) if self.ended.is_some() => readable(cost, 2),
                Some(Some(Some(cost))) => format!("needs {}", readable(cost, 2)),
            };
            let row = cards::contestant_ui(ui, ink(frame, lane), bot.map_or("You", |bot| &names[bot]), &text);
            row.hint(bot.map_or("You see and walk just as the bots do".into(), |bot| bots[bot].algo.help()));
            if self.ended.is_none() {
                let (track, bar) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
                let near = (1.0 - to_go(scene.grid.pos(scene.pose.cell)) / to_go(maze.start())).max(0.02);
                ui.painter().rect_filled(track, 3, theme::colours().backdrop);
                let done = Rect::from_min_size(track.min, track.size() * vec2(near, 1.0));
                ui.painter().rect_filled(done, 3, colour(ink(frame, lane)));
                bar.hint("How near the flag, if nothing were in the way");
                ui.add_space(3.0);
            }
        }
        if let Some(cost) = cheapest(frame).filter(|_| self.ended.is_some()) {
            let row = cards::contestant_ui(ui, palette::MUTED, "Best path (thin line)", &readable(cost, 2));
            row.hint("The cheapest path for someone who has the map");
        }
    }
}
