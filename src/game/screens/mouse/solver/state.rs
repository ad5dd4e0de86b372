//! What has been asked of the solver, and the system that carries it out.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::Context;

use super::{
    actions::SolverAction,
    batch::{self, Batch},
    build::Build,
    form::{Programs, SolverForm},
    ghost::Ghost,
    run::SolverRun,
};
use crate::{
    game::{
        files::dialogs::{DestinationChosen, Dialogs, Purpose},
        screens::mouse::state::MouseScreen,
        shell::{CopyText, MouseRoute, ShownRoute},
        sim::Mice,
        widgets::action::Action,
    },
    mouse::mms::Host,
    platform::process::Program,
};

const MAZE_FOLDER: Purpose = "folder of mazes";

/// What the lower part of the card shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Log,
    Build,
    Mazes,
}

/// A command runs only once the user has asked for it. It then goes on with each new maze, until it is dismissed.
#[derive(Resource, Default)]
pub(in crate::game::screens::mouse) struct Solver {
    /// Whether the side panel shows the commands.
    pub is_open: bool,
    pub(super) form: SolverForm,
    /// Why the solver was not started.
    pub(super) complaint: Option<String>,
    programs: Option<Programs>,
    pub(super) build: Option<Build>,
    pub(super) run: Option<SolverRun>,
    /// The mazes to run once the build has worked.
    waiting_mazes: Option<Vec<PathBuf>>,
    pub(super) batch: Option<Batch>,
    /// A run of the batch, to be replayed in place of a new one.
    pub(super) chosen: Option<Arc<Host>>,
    pub(super) tab: Tab,
    /// The fields as they were when they were last run, until they have been remembered.
    used_form: Option<SolverForm>,
    /// The playback time at which the built-in mouse was left.
    built_in_time: f64,
    /// What has been asked for in this frame.
    pub(super) asked: Vec<SolverAction>,
}

impl Solver {
    /// Fills the fields with those that were `remembered`. Only a program from the command line is started.
    pub(super) fn new(remembered: SolverForm, launched: Option<Program>) -> Self {
        let Some(solver) = launched else { return Self { form: remembered, ..default() } };
        let folder = solver.folder().map(|folder| folder.display().to_string()).unwrap_or_default();
        let mut form = SolverForm { command: solver.line(), folder, ..default() };
        // The other commands belong to the solver that they were typed for.
        if (&form.command, &form.folder) == (&remembered.command, &remembered.folder) {
            form = remembered;
        }
        Self { form, is_open: true, programs: Some(Programs { solver, build: None, rival: None }), ..default() }
    }

    /// Whether a build or a folder is under way.
    pub(super) fn is_busy(&self) -> bool {
        self.build.as_ref().is_some_and(Build::is_working) || self.batch.as_ref().is_some_and(Batch::is_running)
    }

    /// Whether what is shown will change with no more input, playback apart.
    pub fn is_working(&self) -> bool {
        self.is_busy() || self.run.as_ref().is_some_and(|run| run.is_working)
    }

    /// Kills whatever is running.
    pub(super) fn end(&mut self) {
        (self.programs, self.build, self.run, self.waiting_mazes, self.batch, self.chosen) = default();
    }

    fn start(&mut self, mazes: Option<Vec<PathBuf>>, screen: &mut MouseScreen) {
        let programs = self.form.programs();
        self.complaint = programs.as_ref().err().map(ToString::to_string);
        let Ok(programs) = programs else { return };
        self.end();
        self.build = programs.build.as_ref().map(Build::start);
        self.tab = if self.build.is_some() { Tab::Build } else { Tab::Log };
        (self.programs, self.waiting_mazes, self.used_form) = (Some(programs), mazes, Some(self.form.clone()));
        screen.is_hosting = true;
    }

    /// Call it before any field is shown, or the Enter that ends some typing would start the solver twice.
    pub fn take_keys(&mut self, ctx: &Context) {
        self.asked = SolverAction::pressed(ctx);
    }

    /// Does what was asked in this frame, and says whether there was anything.
    pub fn perform(&mut self, screen: &mut MouseScreen, dialogs: &mut Dialogs, commands: &mut Commands) -> bool {
        let asked = std::mem::take(&mut self.asked);
        for &action in &asked {
            match action {
                SolverAction::Open => self.is_open = true,
                // A remembered command must be in sight before a key can run it.
                SolverAction::Run | SolverAction::RunFolder if !self.is_open => self.is_open = true,
                SolverAction::Run => self.start(None, screen),
                SolverAction::RunFolder => match self.form.programs() {
                    Ok(_) => dialogs.choose_folder(MAZE_FOLDER),
                    Err(complaint) => self.complaint = Some(complaint.into()),
                },
                SolverAction::Stop => {
                    self.build.iter_mut().for_each(|build| build.end(Err("The build was stopped.".into())));
                    self.batch.iter().for_each(Batch::stop);
                    self.run.iter().for_each(SolverRun::stop);
                }
                SolverAction::Reset => self.run.iter().for_each(|run| run.reset(commands)),
                SolverAction::CopyLog => {
                    let build = self.build.as_ref().filter(|_| self.tab == Tab::Build);
                    let of_build = build.map(|build| (build.output(), "Copied the build's output."));
                    let of_run =
                        || Some((self.run.as_ref()?.host.session().log().text().into(), "Copied the solver's log."));
                    if let Some((text, news)) = of_build.or_else(of_run) {
                        commands.write_message(CopyText { text, news: news.into() });
                    }
                }
                SolverAction::Dismiss => {
                    self.end();
                    self.is_open = false;
                    if std::mem::take(&mut screen.is_hosting) {
                        screen.play_from.get_or_insert(self.built_in_time);
                    }
                }
            }
        }
        !asked.is_empty()
    }

    /// Starts whatever is due: after the build, and again for another maze or profile. Says whether a run has begun.
    fn start_runs(&mut self, screen: &MouseScreen, commands: &mut Commands) -> bool {
        self.build.iter_mut().for_each(Build::update);
        let is_built = self.build.as_ref().is_none_or(|build| build.result() == Some(&Ok(())));
        let (Some(programs), true, profile) = (&self.programs, is_built, screen.profile) else { return false };
        self.batch.take_if(|batch| batch.profile != profile);
        self.run.take_if(|run| {
            run.profile != profile || screen.plans.maze().is_none_or(|maze| !Arc::ptr_eq(maze, &run.maze))
        });
        if let Some(mazes) = self.waiting_mazes.take() {
            (self.batch, self.tab) = (Some(Batch::start(mazes, programs.solver.clone(), profile)), Tab::Mazes);
        }
        let Some(maze) = screen.plans.maze() else { return false };
        let is_new = self.run.is_none();
        let run = self.run.get_or_insert_with(|| {
            self.tab = if self.batch.is_some() { self.tab } else { Tab::Log };
            let mut run = SolverRun::start(&programs.solver, self.chosen.take(), maze.clone(), profile, commands);
            run.ghost = programs.rival.as_ref().map(|rival| Ghost::rival(rival, maze.clone(), profile));
            run
        });
        if let Some(exploration) =
            screen.plans.current_exploration().filter(|_| run.ghost.is_none() && !screen.is_outdated())
        {
            run.ghost = Some(Ghost::built_in(&exploration.attempt, maze.clone(), profile));
        }
        is_new
    }
}

pub(super) fn follow_solver(
    (mut solver, mut screen, mut remembered): (ResMut<Solver>, ResMut<MouseScreen>, ResMut<SolverForm>),
    (mut folders, mut shown_route): (MessageReader<DestinationChosen>, ResMut<MouseRoute>),
    mice: Mice,
    mut commands: Commands,
) {
    for chosen in folders.read().filter(|chosen| chosen.purpose == MAZE_FOLDER) {
        match batch::maze_files(&chosen.path) {
            Ok(mazes) => solver.start(Some(mazes), &mut screen),
            Err(complaint) => solver.complaint = Some(complaint),
        }
    }
    if let Some(form) = solver.used_form.take() {
        remembered.set_if_neq(form);
    }
    if !screen.is_hosting {
        solver.built_in_time = mice.playback.now;
        return;
    }
    // The playback still has the last run's time, which would let the new one rush ahead.
    if solver.start_runs(&screen, &mut commands) {
        return;
    }
    let fastest = screen.plans.fastest().map(|fastest| fastest.route.clone());
    shown_route.0 = solver.run.as_mut().and_then(|run| {
        // A screenshot shows how the run ends.
        run.is_rushing |= screen.screenshot_at.is_some();
        run.update(&mice, fastest.as_deref(), !screen.board.hides_ghost, &mut commands);
        if run.is_over && !screen.plans.is_working() {
            screen.screenshot_at = None;
        }
        Some(ShownRoute { title: "Solver's best run", route: run.best()?.route.clone(), fastest })
    });
}
