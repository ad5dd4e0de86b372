//! What the Lab is working on in the background, and which point is marked.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    experiment::{Progress, Row, Sweep, SweepError},
    maze::{
        Maze,
        generate::{GenerateError, Share},
    },
    platform::{Task, spare_cores},
    race::Scenario,
    report::{
        Brief, Experiments, ReportProgress,
        ten_mazes::{MAZES, MazeRuns, ten_mazes},
    },
};

#[derive(Resource)]
pub(super) struct LabScreen {
    pub sweep: SweepRun,
    pub report: ReportRun,
    pub table: TenMazes,
    /// Builds the typical maze that was asked for.
    pub typical: Task<Result<(Scenario, Arc<Maze>), GenerateError>>,
    /// The counters are read at the density nearest to this.
    pub focus: Share,
    /// The search whose typical maze is opened.
    pub lane: usize,
    /// Whether the press that is under way opens a maze when it ends.
    pub opens_on_release: bool,
}

/// A sweep and its rows so far. Dropping it cancels the sweep.
pub(super) struct SweepRun {
    pub brief: Brief,
    pub plan: Result<Sweep, SweepError>,
    pub task: Task<Progress>,
    pub progress: Progress,
}

impl SweepRun {
    pub fn start(brief: Brief) -> Self {
        let plan = brief.sweep();
        let task = plan.clone().map(|sweep| Task::spawn(sweep.job_on(spare_cores()))).unwrap_or_default();
        let progress = Progress { done: 0, rows: plan.iter().flat_map(Sweep::empty_rows).collect() };
        Self { brief, plan, task, progress }
    }

    pub fn poll(&mut self) {
        if let Some(progress) = self.task.poll() {
            self.progress = progress;
        }
    }

    /// Each density's rows, one for each search.
    pub fn levels(&self) -> std::slice::Chunks<'_, Row> {
        self.progress.rows.chunks(self.plan.as_ref().map_or(1, |sweep| sweep.lanes().len()))
    }

    /// The index among the [levels](Self::levels) of the one nearest to `density`.
    pub fn nearest(&self, density: Share) -> usize {
        let gap = |rows: &[Row]| (rows[0].density.unwrap_or_default().value() - density.value()).abs();
        let nearest = self.levels().enumerate().min_by(|(_, one), (_, other)| gap(one).total_cmp(&gap(other)));
        nearest.map_or(0, |(place, _)| place)
    }

    /// The rows of the level nearest to `density`.
    pub fn rows_at(&self, density: Share) -> &[Row] {
        self.levels().nth(self.nearest(density)).unwrap_or_default()
    }
}

/// The first ten mazes of one density of a sweep, as far as they have been searched.
#[derive(Default)]
pub(super) struct TenMazes {
    /// What the mazes are of, once any have been asked for.
    pub subject: Option<(Brief, Option<Share>)>,
    pub task: Task<Vec<MazeRuns>>,
    pub mazes: Vec<MazeRuns>,
}

impl TenMazes {
    /// Begins again if `brief` or `density` is another, and takes in what has been searched since the last frame.
    pub fn follow(&mut self, brief: &Brief, density: Option<Share>) {
        let subject = Some((brief.clone(), density));
        if self.subject != subject {
            let sweep = Sweep::new(brief.recipe.clone(), &density.unwrap_or_default().into(), MAZES, brief.lanes());
            let job = sweep.into_iter().flat_map(ten_mazes).scan(Vec::new(), |mazes, maze| {
                mazes.push(maze);
                Some(Some(mazes.clone()))
            });
            *self = Self { subject, task: Task::spawn(job), mazes: Vec::new() };
        }
        if let Some(mazes) = self.task.poll() {
            self.mazes = mazes;
        }
    }
}

/// The last report that was asked for. It has its own settings, so that changing the screen's does not end it.
#[derive(Default)]
pub(super) struct ReportRun {
    pub brief: Brief,
    task: Task<ReportProgress>,
    share: f32,
    /// The finished page. It is kept, so that closing the file dialog loses nothing.
    pub page: Option<String>,
}

impl ReportRun {
    pub fn start(brief: Brief) -> Result<Self, SweepError> {
        Ok(Self { task: Task::spawn(Experiments::new(brief.clone())?.job_on(spare_cores())), brief, ..default() })
    }

    /// Gives the page in the frame that finishes it.
    pub fn poll(&mut self) -> Option<&str> {
        match self.task.poll()? {
            ReportProgress::Working(share) => self.share = share,
            ReportProgress::Done(report) => self.page = Some(report.html),
        }
        self.page.as_deref()
    }

    /// The share that is done, while it is being made.
    pub fn progress(&self) -> Option<f32> {
        (self.task.is_running() && self.page.is_none()).then_some(self.share)
    }
}
