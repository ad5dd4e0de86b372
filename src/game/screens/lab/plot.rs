//! A chart on the screen: curves with confidence bands, or bars with whiskers.

use bevy_egui::egui::{Align2, Color32, Response, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, FilledArea, Line, LineStyle, PlotPoint, PlotUi, Points, VLine};

use crate::{
    experiment::{Estimate, THRESHOLD},
    game::widgets::{
        axes::{self, PlotAxis},
        room, theme,
    },
    report::chart::{Chart, Scale, XAxis},
    text::readable,
};

/// More dots than this on one curve would hide it.
const MOST_DOTS: usize = 41;

/// A point's x, and the heights on the plot of its value and of its interval's low and high end.
type PlottedMean = [f64; 4];

/// Draws a series of `chart` for each of `searches`, with a mark at the density `focus`. Gives the series and the x of
/// the point that the pointer is nearest to.
pub(super) fn plot_ui(
    ui: &mut Ui,
    chart: &Chart,
    searches: &[(String, Color32)],
    focus: f64,
) -> (Response, Option<(usize, f64)>) {
    let dot = |&(x, Estimate { value, interval }): &(f64, Estimate)| {
        let (low, high) = interval.unwrap_or((value, value));
        [x, height(chart, value), height(chart, low), height(chart, high)]
    };
    let dots = chart.series.iter().take(searches.len()).map(|series| series.points.iter().map(dot).collect());
    let (dots, (across, up)): (Vec<Vec<PlottedMean>>, _) = (dots.collect(), axes(ui, chart));
    let has_curves = matches!(chart.x_axis, XAxis::Number(..));
    let has_threshold = chart.has_threshold && has_curves && across.span.contains(&THRESHOLD);

    let shown = axes::plot(ui, &across, &up, |plot| {
        if !has_curves {
            return dots.iter().zip(searches).for_each(|(dots, &(_, ink))| bar(plot, dots, ink));
        }
        plot.vline(VLine::new("", focus).color(theme::colours().muted.gamma_multiply(0.5)));
        if has_threshold {
            plot.vline(VLine::new("", THRESHOLD).color(theme::colours().alert).style(LineStyle::dashed_dense()));
        }
        for (index, (dots, &(_, ink))) in dots.iter().zip(searches).enumerate() {
            curve(plot, dots, ink, chart.duplicates_before(index), focus);
        }
    });
    let place = |x: f64, y: f64| shown.transform.position_from_point(&PlotPoint::new(x, y));
    if has_threshold {
        // The curve falls through the line, so it leaves the top right and the bottom left empty.
        let has_room = shown.transform.frame().right() - place(THRESHOLD, 0.0).x > 13.0 * room::text(11.5);
        let (side, anchor) = if has_room { (7.0, Align2::LEFT_TOP) } else { (-7.0, Align2::RIGHT_BOTTOM) };
        let corner = place(THRESHOLD, if has_room { 98.0 } else { 2.0 });
        let is_tight = !has_room && corner.x - shown.transform.frame().left() < 10.6 * room::text(11.5);
        let words = if is_tight { "\nthe threshold" } else { " the threshold\nof an endless grid" };
        let text = format!("{THRESHOLD}:{words}");
        ui.painter().text(corner + vec2(side, 0.0), anchor, text, theme::plain(11.5), theme::colours().alert);
    }
    // Of the dots in the nearest column, the nearest.
    let response = ui.interact(shown.response.rect, shown.response.id.with("chart"), Sense::click_and_drag());
    let pointed = response.hover_pos().or(response.interact_pointer_pos()).and_then(|pointer| {
        let all = dots.iter().enumerate().flat_map(|(index, dots)| dots.iter().map(move |&[x, y, ..]| (index, x, y)));
        let gap = |&(_, x, y): &(usize, f64, f64)| (place(x, y) - pointer).abs();
        all.min_by(|one, other| gap(one).x.total_cmp(&gap(other).x).then(gap(one).y.total_cmp(&gap(other).y)))
    });
    if let Some((_, x, y)) = pointed {
        ui.painter().circle_stroke(place(x, y), 7.5, (1.5, theme::colours().text));
    }
    (response, pointed.map(|(index, x, _)| (index, x)))
}

fn height(chart: &Chart, value: f64) -> f64 {
    if chart.scale == Scale::Logarithmic { value.max(1.0).log10() } else { value.max(0.0) }
}

fn axes(ui: &Ui, chart: &Chart) -> (PlotAxis, PlotAxis) {
    let (space, top) = (ui.available_size(), height(chart, chart.y_extent().1).max(1.0));
    let across = match &chart.x_axis {
        &XAxis::Number(_, (first, last)) => {
            // The last label needs half its width.
            let edge = if room::is_wide() { 0.025 } else { 0.05 };
            let mut axis =
                PlotAxis::round(first..=last, space.x / (5.4 * room::text(11.5)), |value| readable(value, 3))
                    .padded(edge);
            axis.marks.iter_mut().take(1).for_each(|(_, label)| label.insert_str(0, "density "));
            axis
        }
        XAxis::Categories(names) => {
            PlotAxis { span: -0.7..=names.len() as f64 - 0.3, marks: (0..).map(f64::from).zip(names.clone()).collect() }
        }
    };
    let up = match chart.scale {
        Scale::Linear => {
            PlotAxis::round(0.0..=top, (space.y / (2.26 * room::text(11.5))).min(8.0), |value| readable(value, 1))
        }
        Scale::Percent => PlotAxis::round(0.0..=100.0, (space.y / 30.0).min(5.0), |percent| format!("{percent}%")),
        Scale::Logarithmic => PlotAxis {
            span: 0.0..=top,
            marks: (0..=top as i32).map(|power| (power.into(), readable(10f64.powi(power), 0))).collect(),
        },
    };
    (across, up.padded(0.045))
}

fn curve(plot: &mut PlotUi, dots: &[PlottedMean], ink: Color32, duplicates: usize, focus: f64) {
    let column = |index: usize| dots.iter().map(|dot| dot[index]).collect::<Vec<_>>();
    let points: Vec<[f64; 2]> = dots.iter().map(|&[x, y, ..]| [x, y]).collect();
    let line = Line::new("", points.clone()).color(ink).width(2.0);
    if duplicates == 0 {
        plot.add(FilledArea::new("", &column(0), &column(2), &column(3)).fill_color(theme::band(ink)));
        plot.line(line);
        plot.points(Points::new("", points).color(ink).radius(if dots.len() <= MOST_DOTS { 2.4 } else { 0.0 }));
    } else {
        plot.line(line.style(LineStyle::Dashed { length: 7.0 / duplicates as f32 }));
    }
    if let Some(&[x, y, ..]) = dots.iter().find(|dot| dot[0] == focus) {
        plot.points(Points::new("", [x, y]).color(ink).radius(5.0 / (1.0 + 0.7 * duplicates as f32)));
    }
}

fn bar(plot: &mut PlotUi, dots: &[PlottedMean], ink: Color32) {
    for &[x, y, low, high] in dots {
        let bar = Bar::new(x, y).width(0.44).fill(theme::tint(ink, 0.55)).stroke((1.5, ink));
        plot.bar_chart(BarChart::new("", vec![bar]).allow_hover(false));
        let whisker = [[[x, low], [x, high]], [[x - 0.07, low], [x + 0.07, low]], [[x - 0.07, high], [x + 0.07, high]]];
        for stroke in whisker.into_iter().filter(|_| low < high) {
            plot.line(Line::new("", stroke.to_vec()).color(theme::colours().text).width(1.5));
        }
    }
}
