//! A solver in every maze of a folder, one after another, with each run kept for replay.

use std::{
    cmp::Ordering,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    game::sim::MAX_SIDE,
    maze::{Maze, format::ReadOptions},
    mouse::{
        Profile, Route,
        mms::{Audience, Criteria, Host, Limits, Session},
    },
    platform::{Task, files, process::Program},
    race::{MazeSource, file},
};

const EXTENSIONS: [&str; 6] = ["txt", "maz", "MAZ", "maze", "num", "legwork"];
/// Every run is kept in memory.
pub(super) const MAX_MAZES: usize = 1000;

/// A solver's run in one maze.
#[derive(Clone)]
pub(super) struct RecordedRun {
    pub source: MazeSource,
    pub maze: Arc<Maze>,
    pub host: Arc<Host>,
}

pub(super) struct BatchRow {
    pub name: String,
    /// Why there is none, if the file holds no maze.
    pub recording: Result<RecordedRun, String>,
    pub failure: Option<String>,
    pub over_best_percent: Option<f64>,
}

impl BatchRow {
    /// Failures, then the furthest from the fastest route, and last what has no time.
    fn worst_first(&self, other: &Self) -> Ordering {
        let over = |entry: &Self| entry.over_best_percent.unwrap_or(-1.0);
        other.failure.is_some().cmp(&self.failure.is_some()).then(over(other).total_cmp(&over(self)))
    }
}

#[derive(Default)]
pub(super) struct Results {
    /// Worst first.
    pub entries: Vec<BatchRow>,
    running: Option<Arc<Host>>,
    is_stopped: bool,
}

/// Dropping it kills the solver.
pub(super) struct Batch {
    pub profile: Profile,
    pub files: usize,
    results: Arc<Mutex<Results>>,
    job: Task<()>,
}

fn lock(results: &Mutex<Results>) -> MutexGuard<'_, Results> {
    results.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The maze files in a folder and the folders within it, or why it cannot be run.
pub(super) fn maze_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut paths = Vec::from_iter(EXTENSIONS.iter().flat_map(|kind| files::find(folder, kind, MAX_MAZES + 1)));
    paths.sort();
    match paths.len() {
        0 => Err("That folder has no .txt, .maz, .maze, .num or .legwork file.".into()),
        1..=MAX_MAZES => Ok(paths),
        _ => Err(format!("That folder is past the window's limit of {MAX_MAZES} mazes.")),
    }
}

impl Batch {
    pub fn start(paths: Vec<PathBuf>, program: Program, profile: Profile) -> Self {
        let (results, files) = (Arc::<Mutex<Results>>::default(), paths.len());
        let shared = results.clone();
        let job = paths.into_iter().map_while(move |path| {
            let entry = run(&path, &program, profile, &shared)?;
            let entries = &mut lock(&shared).entries;
            entries.insert(entries.partition_point(|other| other.worst_first(&entry).is_le()), entry);
            Some(None)
        });
        Self { profile, files, results, job: Task::spawn(job) }
    }

    pub fn results(&self) -> MutexGuard<'_, Results> {
        lock(&self.results)
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn stop(&self) {
        let mut results = self.results();
        results.is_stopped = true;
        results.running.iter().for_each(|host| host.stop());
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.stop();
    }
}

/// `None` if the batch has been stopped.
fn run(path: &Path, program: &Program, profile: Profile, results: &Mutex<Results>) -> Option<BatchRow> {
    let name = crate::text::printable_line(path.file_name().unwrap_or_default().display());
    let open = || -> Result<_, Box<dyn std::error::Error>> {
        let opened = file::open(&files::read(path)?, &ReadOptions::within(MAX_SIDE))?;
        Ok((Route::fastest(&opened.maze, &profile)?, opened))
    };
    let (fastest, file::Opened { source, maze, .. }) = match open() {
        Ok(opened) => opened,
        Err(error) => {
            return Some(BatchRow { name, recording: Err(error.to_string()), failure: None, over_best_percent: None });
        }
    };
    let session = Session::new(maze.clone(), profile, Limits::for_maze(maze.size(), &profile), Audience::Later);
    let host = {
        let mut results = Some(lock(results)).filter(|results| !results.is_stopped)?;
        results.running.insert(Arc::new(Host::start(program, session))).clone()
    };
    let outcome = host.wait().outcome(fastest.as_ref());
    let (failure, over_best_percent) =
        (outcome.failure(fastest.is_some(), Criteria::default()), outcome.over_best_percent);
    let entry = BatchRow { name, recording: Ok(RecordedRun { source, maze, host }), failure, over_best_percent };
    (!lock(results).is_stopped).then_some(entry)
}
