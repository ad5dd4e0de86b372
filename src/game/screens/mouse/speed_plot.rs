//! Speed against time, and the key to the route's colours.

use std::{ops::RangeInclusive, sync::Arc};

use bevy_egui::egui::{Align2, Mesh, Rect, Sense, Ui, vec2};
use egui_plot::{Line, Points, VLine};

use super::{
    board::{GHOST, MOUSE},
    speed_line::speed_colour,
};
use crate::{
    game::widgets::{
        Hint,
        axes::{self, PlotAxis},
        room, theme,
    },
    mouse::Route,
    text::readable,
};

pub(super) struct SpeedPlot<'a> {
    pub mouse: &'a Route,
    pub ghost: Option<&'a Route>,
    /// The times along the bottom.
    pub span: RangeInclusive<f64>,
    /// The mouse's curve stops here.
    pub drawn_until: f64,
    pub now: f64,
    /// The speed that has the last colour.
    pub top_speed: f64,
}

impl SpeedPlot<'_> {
    /// Fills what is left of `ui`.
    pub fn show(&self, ui: &mut Ui) {
        key_ui(ui, self.top_speed);
        // Or it would take the finger that scrolls the card.
        ui.visuals_mut().disabled_alpha = 1.0;
        ui.disable();
        let (space, top_speed) = (ui.available_size(), self.top_speed);
        let (from, to) = (*self.span.start(), self.span.end().max(self.span.start() + 0.1));
        // Sampled on a fixed grid of times, so that a moving window does not shimmer.
        let gap = (to - from) / f64::from(space.x.clamp(50.0, 600.0) * 1.5);
        let curve = |route: &Route, until: f64| -> Vec<[f64; 2]> {
            let times =
                ((from / gap).ceil() as u64..=(until / gap) as u64).map(|step| step as f64 * gap).chain([until]);
            times.map(|time| [time, route.at(time).speed]).collect()
        };
        let (mouse, ghost) = (curve(self.mouse, self.drawn_until), self.ghost.map(|ghost| curve(ghost, to)));
        let top = ghost.iter().flatten().map(|&[_, speed]| speed).fold(top_speed, f64::max);
        // The last label needs half its width.
        let edge = if room::is_wide() { 0.02 } else { 0.06 };
        let across =
            PlotAxis::round(from..=to, space.x / 52.0, |seconds| format!("{} s", readable(seconds, 2))).padded(edge);
        let up = PlotAxis::round(0.0..=top, (space.y / 30.0).min(6.0), |speed| format!("{} m/s", readable(speed, 3)))
            .padded(0.05);
        axes::plot(ui, &across, &up, |plot| {
            if let Some(ghost) = ghost {
                plot.line(Line::new("", ghost).color(theme::legible(GHOST).gamma_multiply(0.5)).width(1.2));
            }
            plot.vline(VLine::new("", self.now).color(theme::colours().muted.gamma_multiply(0.5)));
            let shade = Arc::new(move |point: egui_plot::PlotPoint| speed_colour((point.y / top_speed) as f32));
            plot.line(Line::new("", mouse).gradient_color(shade, false).width(2.0));
            for (route, ink) in self.ghost.map(|ghost| (ghost, GHOST)).into_iter().chain([(self.mouse, MOUSE)]) {
                plot.points(
                    Points::new("", [self.now, route.at(self.now).speed]).color(theme::legible(ink)).radius(4.5),
                );
            }
        });
    }
}

/// The colours of speeds up to `top_speed`, in a row.
pub(super) fn key_ui(ui: &mut Ui, top_speed: f64) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let (painter, font) = (ui.painter(), theme::plain(12.0));
    let top = painter.text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        format!("{top_speed:.1} m/s"),
        font.clone(),
        theme::colours().muted,
    );
    let bar = Rect::from_min_size(top.left_center() - vec2(128.0, 4.0), vec2(120.0, 8.0));
    painter.text(bar.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, "0", font, theme::colours().muted);
    painter.text(rect.left_center(), Align2::LEFT_CENTER, "SPEED", theme::bold(11.0), theme::colours().muted);
    let mut mesh = Mesh::default();
    for step in 0..=12 {
        let (share, first) = (step as f32 / 12.0, 2 * step);
        let ink = speed_colour(share);
        [0.0, 1.0].into_iter().for_each(|down| mesh.colored_vertex(bar.lerp_inside(vec2(share, down)), ink));
        if step > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    painter.add(mesh);
    response.hint("The colour of the route at each speed");
}
