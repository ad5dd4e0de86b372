//! A player who walks in fog. The fog game and a sprint's exploring share it.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use super::{
    effects::{EasedStance, Effects, chevron, outline},
    game::GameFrame,
    input::{PlayAction, PlayKey},
};
use crate::{
    game::widgets::{
        art::colour,
        board::{Lens, paint_figures},
    },
    levels::{KnownMap, PlayerInput, PlayerMove},
    maze::{Heading, Pos},
    picture::{
        Art, Figure, LineStyle, Point, Polyline, Stance,
        palette::{self, YOU},
    },
};

const FOOTPRINT: Art = Art(include_str!("../../../../assets/art/footprint.svg"));
/// How many steps back the footprints go.
const FOOTPRINTS: usize = 40;

#[derive(Default)]
pub(super) struct PlayerWalk {
    pub player: PlayerInput,
    eased: EasedStance,
    /// The way to the cell under the pointer, with the length of the trail that it goes on from.
    preview: Option<(Pos, usize, Polyline)>,
}

impl PlayerWalk {
    pub fn controls(steers: bool) -> Vec<(&'static str, &'static str)> {
        let keys: &[_] = if steers {
            &[("Up, W", "Forward"), ("Left, A", "Turn left"), ("Right, D", "Turn right")]
        } else {
            &[("Arrows", "Walk"), ("W A S D", "Walk")]
        };
        [keys, &[("Click", "Walk to a light cell")]].concat()
    }

    pub fn map(&self) -> Option<Arc<KnownMap>> {
        self.player.state().map.clone()
    }

    /// The cell that the walker is on, or is stepping onto.
    pub fn pos(&self) -> Pos {
        self.player.state().trail.last().copied().unwrap_or_default()
    }

    pub fn has_sensed(&self, pos: Pos) -> bool {
        self.map().is_some_and(|map| map.has_sensed(pos))
    }

    pub fn has_moves(&self) -> bool {
        !self.player.state().moves.is_empty()
    }

    /// Whether it has done all that it was told, and looked round.
    pub fn is_idle(&self, frame: &GameFrame) -> bool {
        let has_looked = self.map().is_some_and(|map| map.has_stood_on(self.pos()));
        has_looked && !self.has_moves() && frame.race.scene(0).leg.is_walked()
    }

    /// Whether it stands where the only way on is back.
    pub fn is_in_dead_end(&self) -> bool {
        let (pos, has_moved) = (self.pos(), self.player.state().trail.len() > 1);
        has_moved && self.map().is_some_and(|map| map.has_stood_on(pos) && map.exits(pos).count() == 1)
    }

    /// Runs the clock only while the walker has somewhere to go, so that a waiting game draws no frames.
    pub fn update(&mut self, frame: &mut GameFrame) {
        // The more moves are waiting, the faster they are walked.
        let steps_per_second = (9.0 + 3.0 * self.player.state().moves.len() as f64).min(24.0);
        frame.run_clock((!self.is_idle(frame)).then_some(steps_per_second));
        if let Some(side) = self.player.state().bump.take() {
            self.eased.bump(side, frame.effects);
            frame.effects.remark = Some("A wall. Walking into one adds no steps.".into());
        }
    }

    pub fn handle_key(&mut self, input: PlayKey, frame: &mut GameFrame) {
        let next = match (input, frame.progress.steers) {
            (PlayKey::Go(side), false) => PlayerMove::Step(side),
            (PlayKey::Go(Heading::North), true) => PlayerMove::Forward,
            (PlayKey::Go(side), true) => PlayerMove::Turn(Heading::North.turn_to(side)),
            (PlayKey::Do(command), _) => return frame.progress.steers ^= command == PlayAction::Steer,
        };
        self.player.state().moves.push_back(next);
    }

    fn way_to(&self, to: Pos, frame: &GameFrame) -> Option<Vec<Pos>> {
        let heading = self.player.state().heading;
        self.map()?.way(self.pos(), heading, to, frame.level.player().turn_penalty)
    }

    pub fn click(&mut self, pos: Pos, frame: &mut GameFrame) {
        let Some(way) = self.way_to(pos, frame) else {
            return frame.effects.refuse(pos, "You know no way there yet. Click a light cell.");
        };
        self.player.state().moves =
            way.windows(2).filter_map(|pair| pair[0].heading_to(pair[1])).map(PlayerMove::Step).collect();
    }

    /// Footprints or a mouse's track, the unexplored cells that are a step away, and where a click would lead.
    pub fn paint_ground(&mut self, ui: &Ui, lens: &Lens, hovered: Option<Pos>, art: Art, frame: &GameFrame) {
        let (trail, steps) = (self.player.state().trail.clone(), frame.race.scene(0).odometer.steps as usize);
        let recent = &trail[steps.saturating_sub(FOOTPRINTS)..trail.len().min(steps + 1)];
        if art == Art::WALKER {
            let prints = recent.windows(2).rev().zip(1..=FOOTPRINTS);
            paint_figures(ui, lens, prints.flat_map(|(pair, age)| footprints(pair[0], pair[1], age)));
        } else {
            let track = Polyline::through(recent.iter().copied());
            paint_figures(ui, lens, track.figures(LineStyle::Thin, YOU.faded(0.7), lens.scale()));
        }

        let Some(map) = self.map().filter(|_| self.is_idle(frame)) else { return };
        let untrodden = map.neighbours(self.pos()).filter(|&(_, next)| !map.has_stood_on(next));
        paint_figures(ui, lens, untrodden.map(|next| chevron(next, YOU.mix(palette::INK, 0.2))));

        let Some(to) = hovered.filter(|&pos| map.has_sensed(pos) && pos != self.pos()) else { return };
        if self.preview.as_ref().is_none_or(|(pos, from, _)| (*pos, *from) != (to, trail.len())) {
            self.preview = Some((to, trail.len(), Polyline::through(self.way_to(to, frame).unwrap_or_default())));
        }
        let ink = palette::INK.faded(0.45);
        let way = self.preview.iter().flat_map(|(.., way)| way.figures(LineStyle::Thin, ink, lens.scale()));
        paint_figures(ui, lens, way.chain([outline(to, palette::INK.faded(0.6))]));
    }

    pub fn paint_walker(&mut self, ui: &Ui, lens: &Lens, art: Art, frame: &GameFrame) {
        let angle = Stance::standing(Pos::default(), self.player.state().facing).angle;
        let stance = self.eased.follow(Stance { angle, ..frame.race.scene(0).stance() }, frame.effects);
        paint_figures(ui, lens, stance.figures(art, YOU, lens.scale()));
    }

    /// Rolls the fog back from the walker, over a board that is drawn without it, from the time `since`.
    pub fn paint_lifting_fog(&self, ui: &Ui, lens: &Lens, since: f64, effects: &Effects) {
        let (share, size, centre) = (effects.share(since, 1.1), lens.size(), self.pos());
        let Some(map) = self.map().filter(|_| share < 1.0) else { return };
        let (painter, reach) = (lens.painter(ui), (size.rows() as f32).hypot(size.cols() as f32));
        for pos in size.positions().filter(|&pos| !map.has_sensed(pos)) {
            let (rows, cols) = pos.gap(centre);
            let opacity = ((rows as f32).hypot(cols as f32) / reach * 3.0 + 1.0 - share * 4.0).clamp(0.0, 1.0);
            painter.rect_filled(lens.cell_rect(pos), 0, colour(palette::FOG.faded(opacity)));
        }
    }
}

/// A left and a right print between two cells. They fade with their `age` in steps.
fn footprints(from: Pos, to: Pos, age: usize) -> [Figure; 2] {
    let angle = Stance::standing(from, from.heading_to(to).unwrap_or_default()).angle;
    let colour = palette::INK.faded(0.45 - 0.38 * age as f32 / FOOTPRINTS as f32);
    [(0.25, -0.09), (0.75, 0.09)].map(|(along, aside)| {
        let Point { x, y } = Point::from(from).toward(to.into(), along);
        let centre = Point { x: x + aside * angle.cos(), y: y + aside * angle.sin() };
        Figure::Sprite { art: FOOTPRINT, colour, centre, side: 0.32, angle }
    })
}
