//! The labs' four questions, each on a card with its counters, its finding and its chart.

use bevy_egui::egui::{
    Align, Button, Color32, CursorIcon, Event, Grid, Label, Layout, Popup, Rect, RectAlign, Response, RichText,
    TextWrapMode, Tooltip, Ui, Vec2, text::LayoutJob, vec2,
};

use super::{
    actions::LabAction,
    counters::paint_counters,
    plot::plot_ui,
    settings::{LabSettings, QUESTIONS, describe},
    state::{LabScreen, SweepRun},
    table::table_ui,
};
use crate::{
    experiment::{Measure, Row},
    game::widgets::{self, Hint, action::Action, room, theme},
    maze::generate::Share,
    picture::palette,
    report::{
        caption,
        chart::{Chart, Scale, XAxis},
    },
    text::{count, readable},
};

/// The width of a card's words, where they stand beside its chart.
const WORDS: f32 = 310.0;

/// All four, or `only` one.
pub(super) fn cards_ui(
    ui: &mut Ui,
    only: Option<usize>,
    screen: &mut LabScreen,
    settings: &mut LabSettings,
    done: &mut Vec<LabAction>,
) {
    let space = ui.max_rect();
    if let Err(refusal) = &screen.sweep.plan {
        ui.painter().rect_filled(space, 10, theme::colours().card);
        let text =
            RichText::new(format!("This experiment cannot run: {refusal}.")).size(16.0).color(theme::colours().alert);
        let ui = &mut widgets::within(ui, "refusal", space.shrink(12.0), Layout::top_down(Align::Center));
        ui.centered_and_justified(|ui| ui.label(text));
        return;
    }
    let size = ((space.size() - Vec2::splat(theme::GAP)) / 2.0).max(Vec2::ZERO);
    for (place, question) in QUESTIONS.into_iter().enumerate().filter(|&(place, _)| only.is_none_or(|it| it == place)) {
        let corner = space.min + (size + Vec2::splat(theme::GAP)) * vec2((place % 2) as f32, (place / 2) as f32);
        let card = if only.is_some() { space } else { Rect::from_min_size(corner, size) };
        ui.painter().rect_filled(card, 10, theme::colours().card);
        let inside = card.shrink2(vec2(if room::is_wide() { 14.0 } else { 12.0 }, 4.0));
        if place == 0 && settings.has_table {
            table_ui(ui, inside.split_top_bottom_at_y(inside.top() + room::target(32.0)), &screen.table, done);
            continue;
        }
        // A card that is long and low has its words beside its chart.
        let is_long = only.is_some() && inside.width() > (2.0 * inside.height()).max(560.0);
        let mut words = if is_long { inside.with_max_x(inside.left() + WORDS) } else { inside };
        // A narrow card gives the counters and the finding more lines.
        let (lines, counters) = match words.width() {
            width if room::is_wide() => (if width < 430.0 { 2 } else { 1 }, 32.0),
            width => (if width < 430.0 && only.is_some() { 3 } else { 2 }, if width < 600.0 { 56.0 } else { 36.0 }),
        };
        let [header, counters, finding] = [room::target(32.0), counters, 7.0 + (room::text(12.5) + 4.8) * lines as f32]
            .map(|height| {
                let line;
                (line, words) = words.split_top_bottom_at_y(words.top() + height);
                line
            });
        if only.is_some() {
            let foot;
            (words, foot) = words.split_top_bottom_at_y(words.bottom() - room::LEAST_TARGET - 10.0);
            let button = Button::new(LabAction::Typical.binding().label);
            widgets::act(ui.place(foot.shrink2(vec2(0.0, 5.0)), button), LabAction::Typical, done);
        }
        let plot = if is_long { inside.with_min_x(words.right() + 16.0).with_min_y(inside.top() + 6.0) } else { words };
        let row =
            |ui: &mut Ui, name, rect| widgets::within(ui, (name, place), rect, Layout::left_to_right(Align::Center));

        let measure = header_ui(&mut row(ui, "header", header), question, &mut settings.measures[place]);
        let (sweep, rows) = (&screen.sweep, screen.sweep.rows_at(screen.focus));
        let searches = searches(sweep, measure);
        paint_counters(&row(ui, "counters", counters), rows, &searches, measure);
        let text = self::finding(sweep, rows, measure);
        let mut job = LayoutJob::simple(text, theme::plain(12.5), theme::colours().muted, finding.width());
        job.wrap.max_rows = lines;
        let text = ui.painter().layout_job(job);
        widgets::within(ui, ("finding", place), finding, Layout::top_down(Align::Min)).add(Label::new(text));

        let mut ui =
            widgets::within(ui, ("chart", place), plot.with_min_x(plot.left() - 8.0), Layout::top_down(Align::Min));
        let chart = chart(sweep, measure, settings.is_logarithmic);
        let (response, pointed) = plot_ui(&mut ui, &chart, &searches, rows[0].density.unwrap_or_default().value());
        widgets::label(&response, measure.title());
        widgets::focus::leave_keys_to_screen(&response);
        let Some((lane, x)) = pointed else { continue };
        let rows = sweep.rows_at(Share::clamped(x));
        if response.hovered() || response.is_pointer_button_down_on() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
            let mut tooltip = Tooltip::for_widget(&response).at_pointer().gap(18.0);
            if room::is_touch() {
                // Above the finger, which would hide it.
                tooltip.popup = tooltip.popup.align(RectAlign::TOP).gap(40.0);
            }
            tooltip.show(|ui| figures_ui(ui, rows, lane, &searches, measure));
        }
        done.extend(point_at(&response, rows[0].density, lane, screen).then_some(LabAction::Typical));
    }
}

/// Curves against density or, with only one density, a bar for each search.
fn chart(sweep: &SweepRun, measure: Measure, is_logarithmic: bool) -> Chart {
    let scale = match measure {
        Measure::Solved => Scale::Percent,
        _ if is_logarithmic => Scale::Logarithmic,
        Measure::VisitedPercent => Scale::Percent,
        _ => Scale::Linear,
    };
    let mut chart = Chart::by_density(&sweep.progress.rows, measure, scale);
    if sweep.levels().len() == 1 {
        chart.x_axis = XAxis::Categories(chart.series.iter().map(|series| series.name.clone()).collect());
        for (series, x) in chart.series.iter_mut().zip(0..) {
            series.points.iter_mut().for_each(|point| point.0 = x.into());
        }
    }
    chart
}

/// The name and colour of each series to draw. When every search solves the same mazes, one stands for all.
fn searches(sweep: &SweepRun, measure: Measure) -> Vec<(String, Color32)> {
    let (lanes, has_curves) = (sweep.brief.lanes(), sweep.levels().len() > 1);
    let agree = || sweep.levels().all(|rows| rows.iter().all(|row| row.solved == rows[0].solved));
    if measure == Measure::Solved && has_curves && lanes.len() > 1 && agree() {
        return vec![("for every search".into(), theme::colours().accent)];
    }
    lanes.iter().map(|lane| (lane.algo.title().into(), theme::legible(palette::search(lane.algo)))).collect()
}

fn finding(sweep: &SweepRun, rows: &[Row], measure: Measure) -> String {
    if rows.iter().all(|row| row.trials == 0) {
        String::new()
    } else if measure == Measure::Solved {
        // A wall follower gives up on some solvable mazes.
        let best: Vec<&Row> = sweep.levels().filter_map(|rows| rows.iter().max_by_key(|row| row.solved)).collect();
        caption::reach(&best)
    } else {
        caption::comparison(&rows.iter().collect::<Vec<_>>(), measure)
    }
}

/// Gives the measure that is chosen.
fn header_ui(ui: &mut Ui, (title, measures): (&str, &[Measure]), chosen: &mut usize) -> Measure {
    let measure = *measures.get(*chosen).unwrap_or(&measures[0]);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if measures.len() > 1 {
            let (name, meaning) = describe(measure);
            let button =
                Button::new(theme::muted(format!("{name} ▾")).font(theme::plain(12.5))).frame_when_inactive(false);
            Popup::menu(&ui.add(button).hint(meaning)).show(|ui| {
                for (index, (name, meaning)) in measures.iter().copied().map(describe).enumerate() {
                    ui.selectable_value(chosen, index, name).hint(meaning);
                }
            });
        }
        let title = Label::new(theme::strong(title, 15.0).line_height(Some(18.0)));
        let title = if room::is_wide() { title.truncate() } else { title.wrap() };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title));
    });
    measure
}

/// Moves the counters to the point. Says whether a click asks for a maze from it.
fn point_at(response: &Response, density: Option<Share>, lane: usize, screen: &mut LabScreen) -> bool {
    let is_move = |event: &Event| matches!(event, Event::PointerMoved(_));
    let (is_pressed, is_moved) =
        response.ctx.input(|input| (input.pointer.any_pressed(), input.events.iter().any(is_move)));
    let is_marked = density == screen.sweep.rows_at(screen.focus)[0].density && lane == screen.lane;
    // A finger cannot hover, so its first tap on a point only marks it.
    if is_pressed {
        screen.opens_on_release = is_marked || !response.ctx.input(|input| input.any_touches());
    }
    if !is_marked && (is_pressed || is_moved) {
        (screen.focus, screen.lane) = (density.unwrap_or(screen.focus), lane);
        response.ctx.request_repaint();
    }
    response.clicked() && screen.opens_on_release
}

fn figures_ui(ui: &mut Ui, rows: &[Row], lane: usize, searches: &[(String, Color32)], measure: Measure) {
    let Row { density, trials, solved, .. } = rows[lane];
    let at = density.map(|density| format!(" at density {}", density.value())).unwrap_or_default();
    ui.spacing_mut().interact_size.y = 16.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.label(theme::strong(format!("{}{at}", measure.title()), 13.0));
    Grid::new("figures").spacing(vec2(12.0, 2.0)).show(ui, |ui| {
        for (row, (name, ink)) in rows.iter().zip(searches) {
            ui.label(theme::strong(name, 13.0).color(*ink));
            ui.label(caption::figures(row, measure));
            ui.end_row();
        }
    });
    let sample = format!("{} of {} solved; 95% confidence", readable(solved as f64, 0), count(trials as f64, "maze"));
    ui.label(theme::muted(sample).font(theme::plain(12.0)));
    ui.label(
        RichText::new(room::by_input("Click to race a typical maze", "Tap twice to race a typical maze"))
            .font(theme::plain(12.0))
            .color(theme::colours().accent),
    );
}
