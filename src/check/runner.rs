//! Running a submission on mazes.

use std::{
    path::Path,
    sync::{Arc, Weak},
    time::Duration,
};

use super::{
    CannotRun, Failure, Lab, Trace,
    lab::{AdapterReport, CompiledLab},
    output::Output,
    program_input,
};
use crate::{
    maze::Maze,
    platform::{
        Task,
        process::{PYTHON, Program},
        supervised::{Allowance, Stop, Supervised, Supervisor},
    },
};

/// The processor time that a program usually gets for one maze.
pub const TIME_LIMIT: Duration = Duration::from_secs(5);
const MEGABYTES: u64 = 2048;

/// A student's search. Like a [`Program`], it comes from the user alone, never from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Submission {
    /// A program that speaks the protocol.
    Command(Program),
    /// A folder of course Java.
    Lab(Lab),
}

impl Submission {
    /// The folder that it is in, unless it is a command that runs in the current one.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Command(program) => program.folder(),
            Self::Lab(lab) => Some(&lab.folder),
        }
    }

    /// Compiles it if need be, and runs it on `maze` in the background.
    pub fn spawn(self, maze: Arc<Maze>, time_limit: Duration) -> Running {
        let wanted = Arc::new(());
        let is_wanted = Arc::downgrade(&wanted);
        let task = Task::once(move || Runner::prepare(self, time_limit, Some(is_wanted))?.run(&maze));
        Running { task, _wanted: wanted }
    }
}

/// A run in the background. Dropping it kills the program.
pub struct Running {
    task: Task<Result<Trace, CannotRun>>,
    _wanted: Arc<()>,
}

impl Running {
    /// The result, once.
    pub fn poll(&mut self) -> Option<Result<Trace, CannotRun>> {
        self.task.poll()
    }
}

/// A submission that is ready to run. Dropping it kills all that it has started.
pub struct Runner {
    /// A lab's one Java process, which takes maze after maze until one goes badly.
    host: Option<Supervised>,
    supervisor: Arc<Supervisor>,
    ready: Ready,
    allowance: Allowance,
    wanted: Option<Weak<()>>,
}

enum Ready {
    Command(Program),
    Lab { build: CompiledLab, class: usize },
}

impl Runner {
    /// Compiles `submission` if need be. Each maze gets `time_limit` of processor time.
    pub fn new(submission: Submission, time_limit: Duration) -> Result<Self, CannotRun> {
        Self::prepare(submission, time_limit, None)
    }

    fn prepare(submission: Submission, time_limit: Duration, wanted: Option<Weak<()>>) -> Result<Self, CannotRun> {
        if let Some(folder) = submission.folder().filter(|folder| !folder.is_dir()) {
            let name = folder.display();
            return Err(CannotRun::start(if folder.exists() {
                format!("{name} is a file, not a folder. Unpack it, or put it in a folder of its own.")
            } else {
                format!("There is no folder {name}.")
            }));
        }
        let supervisor = Supervisor::new().map_err(CannotRun::start)?;
        let ready = match submission {
            // Python holds its output back when that goes to a pipe, and would lose it on being stopped.
            Submission::Command(program) => Ready::Command(
                program.with_variable("PYTHONUNBUFFERED", "1").with_variable("PYTHONDONTWRITEBYTECODE", "1"),
            ),
            Submission::Lab(lab) => Ready::Lab { build: lab.build(&supervisor, &|| is_wanted(&wanted))?, class: 0 },
        };
        let allowance = Allowance { working: time_limit, asleep: time_limit.saturating_mul(2), megabytes: MEGABYTES };
        Ok(Self { host: None, supervisor, ready, allowance, wanted })
    }

    /// The lab's class that runs now, if the lab has several for this search.
    pub fn class(&self) -> Option<&str> {
        let Ready::Lab { build, class } = &self.ready else { return None };
        build.classes[*class].rsplit('.').next().filter(|_| build.classes.len() > 1)
    }

    /// Goes on to the lab's next class for this search, and says whether there was one.
    pub fn next_class(&mut self) -> bool {
        let Ready::Lab { build, class } = &mut self.ready else { return false };
        let has_next = *class + 1 < build.classes.len();
        *class += usize::from(has_next);
        has_next
    }

    /// What the submission does on `maze`. A crash or an endless loop is part of the trace.
    pub fn run(&mut self, maze: &Maze) -> Result<Trace, CannotRun> {
        let input = program_input(maze).map_err(CannotRun::start)?;
        let start = |program: &Program| {
            let started = self.supervisor.start(program);
            started.map_err(|cause| CannotRun::start(format!("Could not start {}: {cause}.", program.name())))
        };
        let (mut child, is_lab) = match &self.ready {
            Ready::Command(program) => {
                let mut child = start(program).map_err(|mut error| {
                    error.message +=
                        &format!(" Give the whole command, with no quotes round it, as in `{PYTHON} search.py`.");
                    error
                })?;
                child.send(input);
                child.close_input();
                (child, false)
            }
            Ready::Lab { build, class } => {
                let child = self.host.take().map_or_else(|| start(&build.program(maze.size())), Ok)?;
                child.send(format!("{}\n{input}", build.classes[*class]));
                (child, true)
            }
        };

        let (mut output, mut report) = (Output::new(maze.size()), AdapterReport::default());
        output.trace.is_from_lab = is_lab;
        let stop = child.listen(self.allowance, |stream, bytes| {
            output.feed(
                stream,
                bytes,
                |trace, line| if is_lab { report.read(trace, line) } else { trace.push_line(line) },
            );
            output.trace.failure.is_none() && !report.has_ended && is_wanted(&self.wanted)
        });
        self.host = report.has_ended.then_some(child);
        if let Some(unfit) = report.unfit {
            return Err(unfit);
        }
        let Allowance { working, asleep, megabytes } = self.allowance;
        let (failure, status) = match stop {
            Stop::Enough => (None, None),
            Stop::Exited(status) if is_lab && status.success() => {
                (Some(Failure::Crash("it called System.exit".into())), None)
            }
            Stop::Exited(status) => (None, Some(status)),
            Stop::OutOfTime => (Some(Failure::OutOfTime(working.as_secs_f64())), None),
            Stop::Asleep => (Some(Failure::Asleep(asleep.as_secs_f64())), None),
            Stop::OutOfMemory => (Some(Failure::OutOfMemory(megabytes)), None),
        };
        output.trace.failure = output.trace.failure.take().or(failure);
        Ok(output.finish(status))
    }
}

fn is_wanted(wanted: &Option<Weak<()>>) -> bool {
    wanted.as_ref().is_none_or(|wanted| wanted.strong_count() > 0)
}
