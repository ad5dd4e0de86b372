//! Plots that stand still, with round numbers along their edges.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Sense, Ui, Vec2};
use egui_plot::{AxisHints, GridMark, HLine, Plot, PlotBounds, PlotResponse, PlotUi};

use super::{room, theme};

/// What an edge of a plot spans, and its labels.
#[derive(Clone, Debug, PartialEq)]
pub struct PlotAxis {
    pub span: RangeInclusive<f64>,
    pub marks: Vec<(f64, String)>,
}

impl PlotAxis {
    /// Marks at multiples of 1, 2 or 5 times a power of ten, at most `most` gaps in all.
    pub fn round(span: RangeInclusive<f64>, most: f32, label: impl Fn(f64) -> String) -> Self {
        let least_gap = (span.end() - span.start()) / f64::from(most.max(2.0));
        let power = 10f64.powf(least_gap.log10().floor());
        let gap = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&gap| gap >= least_gap);
        let gap = gap.unwrap_or(10.0 * power);
        let places = (span.start() / gap - 1e-9).ceil() as i64..=(span.end() / gap + 1e-9).floor() as i64;
        Self { marks: places.map(|place| place as f64 * gap).map(|value| (value, label(value))).collect(), span }
    }

    /// The same marks, with room for a dot at either end.
    pub fn padded(self, share: f64) -> Self {
        let room = (self.span.end() - self.span.start()) * share;
        Self { span: self.span.start() - room..=self.span.end() + room, ..self }
    }

    fn grid(&self) -> Vec<GridMark> {
        let step_size = self.span.end() - self.span.start();
        self.marks.iter().map(|&(value, _)| GridMark { value, step_size }).collect()
    }

    fn hints<'a>(&'a self, hints: AxisHints<'a>) -> Vec<AxisHints<'a>> {
        let label = |mark: GridMark, _: &_| {
            self.marks
                .iter()
                .find(|(value, _)| *value == mark.value)
                .map(|(_, label)| label.clone())
                .unwrap_or_default()
        };
        vec![
            hints
                .formatter(label)
                .label_spacing(1.0..=2.0)
                .tick_label_color(theme::colours().muted)
                .tick_label_font(theme::plain(11.5)),
        ]
    }
}

/// Fills `ui` with a plot that has a faint line at each mark of `up`.
pub fn plot<'a>(
    ui: &mut Ui,
    across: &'a PlotAxis,
    up: &'a PlotAxis,
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) -> PlotResponse<()> {
    let still = Plot::new("plot")
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false);
    let bare = still.show_background(false).show_grid(false).show_x(false).show_y(false).show_crosshair(false);
    let marked = bare
        .min_size(Vec2::splat(8.0))
        .x_grid_spacer(|_| across.grid())
        .y_grid_spacer(|_| up.grid())
        .custom_x_axes(across.hints(AxisHints::new_x()))
        .custom_y_axes(up.hints(AxisHints::new_y().min_thickness(4.0 * room::text(11.0))));
    // egui_plot makes a control of each axis, even if it cannot be dragged.
    super::focus::pass_over(ui, |ui| {
        marked.show(ui, |plot| {
            let (least, most) = ([*across.span.start(), *up.span.start()], [*across.span.end(), *up.span.end()]);
            plot.set_plot_bounds(PlotBounds::from_min_max(least, most));
            up.marks.iter().for_each(|&(value, _)| plot.hline(HLine::new("", value).color(theme::colours().control)));
            contents(plot);
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::readable;

    #[test]
    fn marks_are_round_and_include_both_ends() {
        let labels = |span, most| -> Vec<_> {
            PlotAxis::round(span, most, |value| readable(value, 3)).marks.into_iter().map(|(_, label)| label).collect()
        };
        assert_eq!(labels(0.3..=0.7, 4.5), ["0.3", "0.4", "0.5", "0.6", "0.7"]);
        assert_eq!(labels(0.0..=4700.0, 4.0), ["0", "2,000", "4,000"]);
    }
}
