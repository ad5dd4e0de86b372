//! Child processes that never outlive Legwork, and that no shell ever sees.

use std::{
    ffi::OsString,
    io,
    path::PathBuf,
    process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A child is in a process group of its own, so a Ctrl-C does not reach it unless it is passed on.
static CHILDREN: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A program and its arguments. It is deliberately not serialisable: a command comes from the
/// user alone, never from a file or a share code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
}

/// A child's three standard streams.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Pipes {
    pub input: ChildStdin,
    pub output: ChildStdout,
    pub errors: ChildStderr,
}

impl Program {
    /// A program's name followed by its arguments; `None` if there are no words.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Option<Self> {
        let mut words = words.into_iter().map(Into::into);
        Some(Self { name: words.next()?, arguments: words.collect(), folder: None })
    }

    /// A typed line, split at spaces outside quotes. Nothing in it is expanded. `None` if it is
    /// empty or a quote is left open.
    pub fn from_line(line: &str) -> Option<Self> {
        // On Windows a backslash separates folders, and escapes nothing.
        Self::new(shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() })?)
    }

    /// The same program, run in `folder`.
    pub fn in_folder(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    /// The program as the user named it.
    pub fn name(&self) -> String {
        self.name.to_string_lossy().into_owned()
    }

    /// Starts it with all three streams piped.
    pub fn spawn(&self) -> io::Result<(Child, Pipes)> {
        static HANDLER: Once = Once::new();
        // This fails only in a program that has set a handler of its own, and must then drop its children itself.
        HANDLER.call_once(|| _ = ctrlc::set_handler(kill_all_and_exit));

        let mut command = CommandWrap::with_new(&self.name, |command| {
            command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            if let Some(folder) = &self.folder {
                command.current_dir(folder);
            }
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // Held from before the child exists, so that a signal cannot come between.
        let mut children = lock(&CHILDREN);
        let mut leader = command.spawn()?;
        let pipes = (leader.stdin().take(), leader.stdout().take(), leader.stderr().take());
        let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three are piped") };
        let group = Arc::new(Group(Mutex::new(Some(leader))));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&group));
        Ok((Child(group), Pipes { input, output, errors }))
    }
}

fn kill_all_and_exit() {
    let children = lock(&CHILDREN);
    children.iter().filter_map(Weak::upgrade).for_each(|group| group.kill());
    std::process::exit(130);
}

/// A running program and all that it has started. They are killed when the last clone is dropped,
/// and when Legwork is interrupted or terminated.
#[derive(Clone, Debug)]
pub struct Child(Arc<Group>);

impl Child {
    /// How the program ended, if it has done so by itself.
    pub fn status(&self) -> Option<ExitStatus> {
        lock(&self.0.0).as_mut()?.try_wait().ok()?
    }

    /// Kills them all, and waits for the program to go.
    pub fn kill(&self) {
        self.0.kill();
    }
}

/// Empty once killed, since its number may then be given to another process.
#[derive(Debug)]
struct Group(Mutex<Option<Box<dyn ChildWrapper>>>);

impl Group {
    fn kill(&self) {
        let mut leader = lock(&self.0);
        if let Some(mut leader) = leader.take() {
            // An error means that they have all gone already.
            let _ = leader.kill();
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}
