//! Micromouse mode's lesson: the cheapest route against a shortest one.

use bevy_egui::egui::{Align2, Rect, Shape, Ui, vec2};

use crate::{
    game::{
        sim::{Race, RouteSummary},
        widgets::{
            self,
            art::colour,
            board::{Lens, paint_figures},
            room, theme,
        },
    },
    picture::{Colour, LineStyle},
    text::{count, readable},
    walk::Odometer,
};

const ROW: f32 = 46.0;
const DASHED: Colour = Colour::hex(0xD6246E);

/// The routes are side by side if both fit in `width`.
pub(super) fn height(width: f32) -> f32 {
    if room::is_wide() || width >= 540.0 { ROW } else { 2.0 * ROW }
}

/// The two routes under one lane's turn cost. That lane's board shows its own path, and one of them beside it.
pub(super) struct Routes<'a> {
    pub lane: usize,
    cheapest: &'a RouteSummary,
    shortest: &'a RouteSummary,
    /// The lane's own path, once it has one.
    own: Option<Odometer>,
}

impl<'a> Routes<'a> {
    /// `None` unless a lane has a turn cost and the goal can be reached.
    pub fn of(race: &'a Race) -> Option<Self> {
        let outcomes = race.forecast.outcomes();
        let (lane, shortest) = outcomes.shortest.as_ref()?;
        let result = race.frontier.lanes.get(*lane)?.result;
        let own =
            result.and_then(|it| Some(Odometer { steps: it.path_moves?, turns: it.path_turns?, cost: it.path_cost? }));
        Some(Self { lane: *lane, cheapest: outcomes.cheapest[*lane].as_ref()?, shortest, own })
    }

    /// The lane's own path, if it is a cheapest one. It may be another than the forecast's, with the same cost.
    fn own_if_cheapest(&self) -> Option<Odometer> {
        self.own.filter(|own| own.cost == self.cheapest.figures.cost)
    }

    /// Draws the route that the lane's own path is not.
    pub fn paint_other(&self, ui: &Ui, lens: &Lens) {
        let other = self.own.map(|_| if self.own_if_cheapest().is_some() { self.shortest } else { self.cheapest });
        other
            .into_iter()
            .for_each(|other| paint_figures(ui, lens, other.route.figures(LineStyle::Dashed, DASHED, lens.scale())));
    }

    /// Why a search that proves its path the cheapest has walked further than it did with free turns.
    pub fn longer_walk(&self, race: &Race, name: &str) -> Option<String> {
        let (before, now) = (race.forecast.outcomes().before[self.lane]?, race.counters(self.lane));
        let is_further = now.expanded > before.expanded && now.walk_steps? > before.walk_steps?;
        let has_proof = race.lanes()[self.lane].doubt(race.active.grid.has_terrain()).is_none();
        (is_further && has_proof && self.own.is_some()).then(|| {
            format!(
                "{name} walked further than before, because it had to check more cells to be sure of the cheapest path."
            )
        })
    }

    /// Both routes, each with its cost in large figures.
    pub fn show(&self, ui: &Ui, rect: Rect, own_ink: Colour) {
        let solid = (theme::current().legible(own_ink), 40.0);
        let lines = match (self.own, self.own_if_cheapest()) {
            (_, Some(_)) => [Some(solid), Some((DASHED, 6.0))],
            (Some(_), None) => [Some((DASHED, 6.0)), None],
            (None, None) => [None, None],
        };
        let routes = [
            ("Cheapest path", self.own_if_cheapest().unwrap_or(self.cheapest.figures), theme::colours().accent),
            ("Shortest path", self.shortest.figures, theme::colours().text),
        ];
        let (first, second) = match rect.height() > 1.5 * ROW {
            true => rect.split_top_bottom_at_fraction(0.5),
            false => (rect.with_max_x(rect.center().x - 4.0), rect.with_min_x(rect.center().x + 4.0)),
        };
        for (((name, figures, ink), line), room) in routes.into_iter().zip(lines).zip([first, second]) {
            let (painter, room) = (ui.painter(), room.with_max_y(room.bottom() - 4.0));
            painter.rect_filled(room, 7, theme::colours().backdrop);
            let cost = widgets::fitted(ui, &readable(figures.cost.moves(), 2), theme::bold(27.0), room.width() * 0.3);
            let place = Align2::RIGHT_CENTER.anchor_size(room.right_center() - vec2(10.0, 0.0), cost.size());
            let beside = place.left_center() - vec2(5.0, 0.0);
            let unit = painter.layout_no_wrap("path\ncost".into(), theme::plain(12.0), ink);
            let unit_place = Align2::RIGHT_CENTER.anchor_size(beside, unit.size());
            let way = format!("{}, {}", count(figures.steps as f64, "move"), count(figures.turns.quarters(), "turn"));
            for (text, font, down, ink) in
                [(name, theme::bold(13.5), 3.0, ink), (&way, theme::plain(12.5), 21.0, theme::colours().muted)]
            {
                let text = widgets::fitted(ui, text, font, unit_place.left() - room.left() - 44.0);
                painter.galley(room.min + vec2(40.0, down), text, ink);
            }
            painter.galley(unit_place.min, unit, ink);
            painter.galley(place.min, cost, ink);
            if let Some((ink, dash)) = line {
                let sample = [9.0, 33.0].map(|along| room.left_center() + vec2(along, 0.0));
                painter.extend(Shape::dashed_line(&sample, (4.0, colour(ink)), dash, 3.5));
            }
        }
    }
}
