//! The Lab screen: a sweep's curves filling in, with the controls that set it up.

mod actions;
mod cards;
mod compact;
mod counters;
mod plot;
mod settings;
mod side;
mod state;
mod status;
mod table;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{
    actions::LabAction,
    settings::LabSettings,
    state::{LabScreen, SweepRun},
};
use crate::{
    game::{
        Launch, Mode,
        files::dialogs::Dialogs,
        saved,
        shell::{AddHelp, Screen, UiSet, Unfinished, Workspace},
        sim::{Notice, SimCommand, Target},
        widgets::{self, action::Action, room},
    },
    maze::generate::Recipe,
    race::{Course, MazeSource},
};

pub(super) fn plugin(app: &mut App) {
    saved::keep::<LabSettings>(app);
    app.add_introduction(
        Screen::Lab,
        "One maze tells you little. The Lab runs every search on the same thousands of random mazes, and charts the means \
         with their 95% confidence bands. Point at a chart for its numbers, and click a point to race a typical maze \
         from it. Changing the mazes or the searches starts the experiment again.",
    )
    .add_touch_introduction(
        Screen::Lab,
        "One maze tells you little. The Lab runs every search on the same thousands of random mazes, and charts the means \
         with their 95% confidence bands. Slide a finger along a chart for its numbers, and tap a point twice to race a \
         typical maze from it. Changing the mazes or the searches starts the experiment again.",
    )
    .add_help::<LabAction>("Lab", Some(Screen::Lab))
    .add_systems(OnEnter(Screen::Lab), open_first_time.run_if(run_once))
    .add_systems(OnExit(Screen::Lab), |mut screen: ResMut<LabScreen>| screen.typical = default())
    .add_systems(EguiPrimaryContextPass, (lab_ui, race_typical).run_if(in_state(Screen::Lab)).in_set(UiSet::Screen));
}

/// A command line for the Lab wins over the stored settings. One for another screen only replaces the defaults.
fn open_first_time(launch: Res<Launch>, mut settings: ResMut<LabSettings>, mut commands: Commands) {
    let is_asked = launch.mode == Mode::Lab || *settings == LabSettings::default();
    if let Some((scenario, _)) = launch.scenario.as_ref().filter(|_| is_asked) {
        if let MazeSource::Generated(recipe) = &scenario.maze {
            settings.recipe = Recipe { start: None, goals: Vec::new(), ..*recipe };
        }
        settings.take_lanes(&scenario.lanes);
        if scenario.lanes == Course::Hendrix.lanes() {
            settings.show_as(Course::Hendrix);
        }
    }
    let (sweep, focus) = (SweepRun::start(settings.brief()), settings.recipe.density);
    let (report, table, typical, lane, opens_on_release) = default();
    commands.insert_resource(LabScreen { sweep, report, table, typical, focus, lane, opens_on_release });
}

fn lab_ui(
    workspace: Res<Workspace>,
    (mut screen, mut settings, mut unfinished): (ResMut<LabScreen>, ResMut<LabSettings>, ResMut<Unfinished>),
    mut dialogs: NonSendMut<Dialogs>,
    mut question: Local<usize>,
    mut commands: Commands,
) {
    let (mut ui, ctx) = (workspace.screen_ui("lab"), workspace.ctx());
    let mut done = LabAction::pressed(ctx);
    let had_table = settings.has_table;
    compact::SETTINGS.side(&mut ui, |ui| side::side_ui(ui, &mut settings, &mut done));

    if screen.sweep.brief != settings.brief() {
        if screen.report.progress().is_some() && screen.report.brief == screen.sweep.brief {
            commands.write_message(Notice::News("The report goes on with the settings that it began with.".into()));
        }
        screen.sweep = SweepRun::start(settings.brief());
    }
    screen.sweep.poll();
    let LabScreen { sweep, table, focus, .. } = &mut *screen;
    match sweep.rows_at(*focus).first().filter(|_| settings.has_table) {
        Some(row) => table.follow(&sweep.brief, row.density),
        None => *table = default(),
    }
    if let Some(page) = screen.report.poll() {
        actions::save_report(&mut dialogs, page);
    }
    let has_tabs = compact::has_tabs(&ui);
    if room::is_wide() {
        widgets::bottom_card(&mut ui, "status", 48.0, |ui| status::status_ui(ui, &screen, &mut done));
    } else {
        compact::bars_ui(&mut ui, &screen, has_tabs.then_some((&mut *question, settings.has_table)), &mut done);
    }
    let only = has_tabs.then_some(*question);
    widgets::rest(&mut ui, |ui| cards::cards_ui(ui, only, &mut screen, &mut settings, &mut done));

    let is_working = screen.sweep.task.is_running()
        || screen.table.task.is_running()
        || screen.report.progress().is_some()
        || screen.typical.is_running();
    unfinished.0 |= is_working;
    if is_working || !done.is_empty() {
        ctx.request_repaint();
    }
    done.into_iter().for_each(|action| action.perform(&mut screen, &mut settings, &mut dialogs, &mut commands));
    if settings.has_table && !had_table {
        *question = 0;
    }
}

/// Opens the Race screen on the typical maze, once it is built.
fn race_typical(
    (mut screen, mut next): (ResMut<LabScreen>, ResMut<NextState<Screen>>),
    (mut commands, mut notices): (MessageWriter<SimCommand>, MessageWriter<Notice>),
) {
    match screen.typical.poll() {
        Some(Ok((scenario, maze))) => {
            commands.write(SimCommand::Load(scenario, maze));
            commands.write_batch([SimCommand::Seek(Target::START), SimCommand::Play(true)]);
            next.set(Screen::Race);
        }
        Some(Err(error)) => _ = notices.write(Notice::Trouble(format!("No maze: {error}."))),
        None => {}
    }
}
