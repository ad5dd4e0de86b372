//! Short messages, which never cover anything: in the top bar if they fit there, and else in a strip.
//!
//! News in the top bar goes after a few seconds. Anything else stays until the user has had time to read it and does
//! something more, so that the screen never moves under a click.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Color32, Event, Label, LayerId, Layout, Order, Sense, Ui, text::LayoutJob, vec2},
};

use super::{
    screen::Screen,
    workspace::{UiSet, Workspace},
};
use crate::{
    game::{
        saved::Unsaved,
        sim::Notice,
        widgets::{self, Hint, icon, room, theme, typed},
    },
    platform,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, (report_failures, collect).chain())
        .add_systems(EguiPrimaryContextPass, note_input.before(UiSet::Looks))
        .add_systems(EguiPrimaryContextPass, notices_ui.in_set(UiSet::Notices));
}

const MOST_SHOWN: usize = 3;
/// A notice that comes this soon before the screen changes is about the new screen.
const JUST_NOW: Duration = Duration::from_millis(500);

#[derive(Resource, Default)]
struct Notices {
    /// Each with the time that it came.
    shown: Vec<(Notice, Duration)>,
    /// Whether the user has let go of a key or button in this frame.
    has_input: bool,
}

fn parts(notice: &Notice) -> (&str, Color32) {
    match notice {
        Notice::News(text) => (text, theme::colours().accent),
        Notice::Trouble(text) => (text, theme::colours().alert),
    }
}

fn reading_time(notice: &Notice) -> Duration {
    Duration::from_secs(4) + Duration::from_millis(30) * parts(notice).0.len() as u32
}

fn report_failures(unsaved: Res<Unsaved>, mut was_failing: Local<bool>, mut notices: MessageWriter<Notice>) {
    let failed_job = |cause| Notice::Trouble(format!("Some work stopped because of a fault in Legwork: {cause}"));
    notices.write_batch(platform::take_job_failures().into_iter().map(failed_job));
    match (std::mem::replace(&mut *was_failing, !unsaved.0.is_empty()), unsaved.0.values().next()) {
        (false, Some(cause)) => _ = notices.write(Notice::Trouble(not_stored(cause))),
        (true, None) => _ = notices.write(Notice::News("Your work is stored again.".into())),
        _ => {}
    }
}

fn not_stored(cause: &str) -> String {
    format!("Your drawings, medals and settings are not being stored: {cause}.")
}

fn collect(
    mut arrivals: MessageReader<Notice>,
    mut notices: ResMut<Notices>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed();
    let has_news = !arrivals.is_empty();
    // What was said of an earlier screen or action is out of date.
    notices.shown.retain(|(_, since)| !(screen.is_changed() || has_news) || now - *since < JUST_NOW);
    for notice in arrivals.read() {
        notices.shown.retain(|(shown, _)| shown != notice);
        notices.shown.push((notice.clone(), now));
    }
    let surplus = notices.shown.len().saturating_sub(MOST_SHOWN);
    notices.shown.drain(..surplus);
}

/// Runs before the screens, which take the keys that they use.
fn note_input(workspace: Res<Workspace>, mut notices: ResMut<Notices>) {
    let is_release = |event: &Event| {
        matches!(event, Event::Key { pressed: false, .. } | Event::PointerButton { pressed: false, .. })
    };
    notices.has_input = workspace.is_ready() && workspace.ctx().input(|input| input.events.iter().any(is_release));
}

fn notices_ui(
    (mut workspace, mut notices): (ResMut<Workspace>, ResMut<Notices>),
    (unsaved, time): (Res<Unsaved>, Res<Time<Real>>),
    mut arrivals: MessageWriter<Notice>,
) {
    let (mut bar, ctx) = (workspace.menu_ui("notices"), workspace.ctx().clone());
    arrivals.write_batch(typed::take_refusal(&ctx).map(Notice::Trouble));
    if let Some(cause) = unsaved.0.values().next() {
        let mut strip = (!room::is_wide() && bar.available_width() < 110.0).then(|| {
            let strip = workspace.take_strip(20.0);
            workspace.ui("not stored", strip, Layout::right_to_left(Align::Center))
        });
        let warning = theme::strong("Not stored", 13.0).color(theme::colours().alert);
        strip.as_mut().unwrap_or(&mut bar).label(warning).hint(not_stored(cause));
    }
    let has_bar = workspace.free_bar.is_some();
    workspace.free_bar = workspace.free_bar.filter(|_| notices.shown.is_empty() && unsaved.0.is_empty());
    if notices.shown.is_empty() {
        return;
    }

    let spare = bar.available_rect_before_wrap().expand2(vec2(-6.0, if room::is_wide() { 3.0 } else { 0.0 }));
    let trim = room::target(22.0) + 18.0;
    let in_bar = text_of(&bar, &notices.shown, spare.width() - trim, 12.5);
    let fits = has_bar && spare.width() > 3.0 * trim && in_bar.size().y <= spare.height();
    let lines = if fits { in_bar } else { text_of(&bar, &notices.shown, workspace.strip_width() - trim, 13.5) };
    let card = match fits {
        true => spare.with_min_x(spare.right() - lines.size().x - trim),
        false => workspace.take_strip(room::target(lines.size().y + 12.0)),
    };
    let ink = notices.shown.last().map_or(theme::colours().accent, |(notice, _)| parts(notice).1);
    // A sheet may cover its place, and what a field in the sheet has refused must still be read.
    if !room::is_wide() && ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        let (painter, size) = (ctx.layer_painter(LayerId::new(Order::Tooltip, "notice".into())), lines.size());
        let card = egui::Rect::from_min_size(egui::pos2(6.0, 2.0), size + vec2(20.0, 12.0));
        painter.rect_filled(card, 8, theme::tint(ink, 0.14));
        return painter.galley(card.min + vec2(10.0, 6.0), lines, ink);
    }
    let mut ui = workspace.ui("notice", card, Layout::right_to_left(Align::Center));
    ui.painter().rect_filled(card, 8, theme::tint(ink, 0.14));
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.add_space(4.0);
    let close = widgets::icon_button(&mut ui, icon::CLOSE, 22.0, false);
    widgets::label(&close, "Dismiss");
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(10.0);
        ui.add(Label::new(lines).sense(Sense::hover()));
    });

    let (is_dismissed, has_input) = (close.hint("Dismiss").clicked(), notices.has_input);
    let fades = |notice: &Notice| fits && matches!(notice, Notice::News(_));
    if is_dismissed || has_input || notices.shown.iter().any(|(notice, _)| fades(notice)) {
        ctx.request_repaint();
    }
    let is_read = |notice: &Notice, since: Duration| time.elapsed() - since > reading_time(notice);
    notices
        .shown
        .retain(|(notice, since)| !(is_dismissed || (is_read(notice, *since) && (has_input || fades(notice)))));
}

fn text_of(ui: &Ui, notices: &[(Notice, Duration)], width: f32, size: f32) -> std::sync::Arc<egui::Galley> {
    let mut job = LayoutJob::default();
    (job.wrap.max_width, job.wrap.max_rows) = (width.max(1.0), 8);
    for (number, (notice, _)) in notices.iter().enumerate() {
        let (text, ink) = parts(notice);
        let format = egui::TextFormat {
            line_height: Some(room::text(size) + 3.0),
            ..egui::TextFormat::simple(theme::plain(size), ink)
        };
        job.append(&format!("{}{text}", if number > 0 { "\n" } else { "" }), 0.0, format);
    }
    ui.painter().layout_job(job)
}
