//! The Mouse screen: a micromouse explores a maze and sprints through it, in real seconds.

mod actions;
mod board;
mod dashboard;
mod places;
mod plans;
mod schedule;
mod side;
#[cfg(not(target_arch = "wasm32"))]
mod solver;
mod speed_line;
mod speed_plot;
mod state;
#[cfg(test)]
mod tests;
mod transport;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use self::{
    actions::{MouseAction, PROFILE_FILE},
    places::{Places, SETTINGS},
    schedule::{READY, RunSchedule},
    state::MouseScreen,
    transport::{PlaybackAction, PlaybackBar},
};
use crate::{
    game::{
        Launch,
        files::dialogs::{Dialogs, FileOpened},
        shell::{AddHelp, OpenInMouse, Screen, UiSet, Unfinished, Workspace},
        sim::{self, Mice, MoveMice, Notice, Setup},
        widgets::{action::Action, board::Zoom, transport::Timeline},
    },
    mouse::Profile,
};

pub(super) fn plugin(app: &mut App) {
    sim::keep_playback(app, Screen::Mouse);
    let follow_plans = state::follow_plans.run_if(in_state(Screen::Mouse));
    app.insert_resource(MouseScreen::new(app.world().resource::<Launch>()))
        .add_introduction(
            Screen::Mouse,
            "In a micromouse contest, a robot explores a maze that it has never seen and then makes one timed run. This mouse \
             explores until it has proved that no route is faster than its own, returns, and sprints. The ghost takes the \
             route with the fewest moves. Move a slider to see the route change. Drag the board to move it, and use the wheel to zoom.",
        )
        .add_touch_introduction(
            Screen::Mouse,
            "In a micromouse contest, a robot explores a maze that it has never seen and then makes one timed run. This mouse \
             explores until it has proved that no route is faster than its own, returns, and sprints. The ghost takes the \
             route with the fewest moves. Change the mouse in Maze and mouse, and see the route change. Pinch the board to zoom.",
        )
        .add_help::<PlaybackAction>("Clock", Some(Screen::Mouse))
        .add_help::<MouseAction>("Maze and mouse", Some(Screen::Mouse))
        .add_help::<Zoom>("View", Some(Screen::Mouse))
        .add_systems(Update, (open_maze, read_profile, follow_plans).chain().before(MoveMice))
        .add_systems(EguiPrimaryContextPass, mouse_ui.run_if(in_state(Screen::Mouse)).in_set(UiSet::Screen));
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(solver::plugin);
}

fn open_maze(
    mut asked: MessageReader<OpenInMouse>,
    (mut mouse, race): (ResMut<MouseScreen>, Res<Setup>),
    mut next: ResMut<NextState<Screen>>,
) {
    if let Some(OpenInMouse(source, maze)) = asked.read().last().cloned() {
        if std::sync::Arc::ptr_eq(&maze, race.maze()) {
            mouse.open_race(&race)
        } else {
            mouse.open(source, Some(maze))
        }
        NextState::set_if_neq(&mut next, Screen::Mouse);
    }
}

fn read_profile(
    mut files: MessageReader<FileOpened>,
    mut screen: ResMut<MouseScreen>,
    mut notices: MessageWriter<Notice>,
) {
    for FileOpened { path, bytes, .. } in files.read().filter(|file| file.purpose == PROFILE_FILE) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match Profile::from_toml(bytes) {
            Ok(profile) => (screen.profile, screen.own_profile) = (profile, Some((name, profile))),
            Err(error) => {
                // The message quotes the line at fault, and a file that is no profile may be one long line.
                let error: String = error.to_string().chars().take(400).collect();
                notices.write(Notice::Trouble(format!("{name} is not a mouse profile: {error}")));
            }
        }
    }
}

fn mouse_ui(
    (workspace, setup, mice): (Res<Workspace>, Res<Setup>, Mice),
    (mut screen, mut unfinished): (ResMut<MouseScreen>, ResMut<Unfinished>),
    #[cfg(not(target_arch = "wasm32"))] mut solver: ResMut<solver::Solver>,
    mut dialogs: NonSendMut<Dialogs>,
    mut commands: Commands,
) {
    let (mut ui, ctx, screen) = (workspace.screen_ui("mouse"), workspace.ctx(), &mut *screen);
    let mut actions = MouseAction::pressed(ctx);
    #[cfg(not(target_arch = "wasm32"))]
    solver.take_keys(ctx);
    SETTINGS.side(&mut ui, |ui| {
        side::side_ui(ui, screen, &mut actions);
        #[cfg(not(target_arch = "wasm32"))]
        if solver.is_open {
            return solver.controls_ui(ui, screen, &mut actions);
        }
        side::built_in_ui(ui, screen, &mut actions);
        #[cfg(not(target_arch = "wasm32"))]
        solver.controls_ui(ui, screen, &mut actions);
    });
    for action in actions {
        action.perform(screen, &setup, &mut dialogs);
        ctx.request_repaint();
    }
    if screen.is_working() {
        unfinished.0 = true;
        ctx.request_repaint();
    }
    #[cfg(not(target_arch = "wasm32"))]
    {
        let is_hosting = screen.is_hosting;
        if is_hosting {
            solver.show(&mut ui, screen, &mice, &mut commands);
        }
        if solver.perform(screen, &mut dialogs, &mut commands) || solver.is_working() {
            unfinished.0 = true;
            ctx.request_repaint();
        }
        if is_hosting {
            return;
        }
    }

    let (MouseScreen { plans, board, .. }, playback) = (screen, *mice.playback);
    let schedule = RunSchedule::new(plans);
    let bar = PlaybackBar {
        playback,
        timeline: Timeline { position: schedule.position(playback.now), stages: schedule.stages(), ..default() },
        time_at: &|position| schedule.time_at(position),
        pace: schedule.pace(playback.now),
        sprint: plans.routes().map(|_| READY),
        is_over: playback.now >= playback.end && !plans.is_planning(),
    };
    let mut places = Places::new(&mut ui);
    bar.show(&mut places.cards, &mut commands);
    let is_sprinting = schedule.is_sprinting(playback.now);
    places.card(|ui| dashboard::dashboard_ui(ui, plans, &mice, is_sprinting, !board.hides_ghost));
    places.board(|ui| unfinished.0 |= !board.built_in_ui(ui, plans, &mice, is_sprinting));
}
