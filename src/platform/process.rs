//! Child processes that never outlive Legwork, and whose arguments no shell interprets.

use std::{
    env,
    ffi::{OsStr, OsString},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::{
    interrupt::{Guard, guarded},
    windows,
};

/// The command that starts Python 3 here.
pub const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

/// A program and its arguments. It is deliberately not serialisable: a command comes from the
/// user alone, never from a file or a share code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    name: OsString,
    arguments: Vec<OsString>,
    folder: Option<PathBuf>,
    variables: Vec<(&'static str, String)>,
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
        Some(Self { name: words.next()?, arguments: words.collect(), folder: None, variables: Vec::new() })
    }

    /// A typed line, split at spaces outside quotes by this system's rules. Nothing in it is expanded. `None` if it
    /// is empty or a quote is left open.
    pub fn from_line(line: &str) -> Option<Self> {
        Self::new(if cfg!(windows) { windows::split(line) } else { shlex::split(line) }?)
    }

    /// The line that [`Self::from_line`] splits into its name and arguments.
    pub fn line(&self) -> String {
        join(self.words(), |word| windows::quote(word).into())
    }

    /// The same program, run in `folder`.
    pub fn in_folder(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    /// The same program, with one more environment variable.
    pub fn with_variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    /// The folder that it runs in, unless that is the current one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Its name and then its arguments.
    pub fn words(&self) -> impl Iterator<Item = &OsStr> {
        std::iter::once(&self.name).chain(&self.arguments).map(OsString::as_os_str)
    }

    /// The program as the user named it.
    pub fn name(&self) -> String {
        self.name.to_string_lossy().into_owned()
    }

    /// Starts it with all three streams piped.
    pub fn spawn(&self) -> io::Result<(Child, Pipes)> {
        // The standard library would look in Legwork's own folder on Windows, and only for `.exe` files.
        let (folder, search_path) = (self.folder().unwrap_or(Path::new(".")), env::var_os("PATH").unwrap_or_default());
        let file = cfg!(windows).then(|| windows::find_program(self.name.as_ref(), folder, &search_path));
        let file = file.map(|file| file.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "program not found")));
        let mut command = CommandWrap::with_new(file.transpose()?.unwrap_or(self.name.clone().into()), |command| {
            command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            // Python writes to a pipe in the local code page, and crashes on a letter that is not in it.
            command.envs(cfg!(windows).then_some(("PYTHONIOENCODING", "utf-8:backslashreplace")));
            command.envs(self.variables.iter().cloned());
            if let Some(folder) = &self.folder {
                command.current_dir(folder);
            }
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // A child is in a process group of its own, so a Ctrl+C does not reach it unless it is passed on.
        let ((id, leader, pipes), guard) = guarded(|| {
            let mut leader = command.spawn()?;
            let pipes = (leader.stdin().take(), leader.stdout().take(), leader.stderr().take());
            let (Some(input), Some(output), Some(errors)) = pipes else { unreachable!("all three are piped") };
            let (id, leader) = (leader.id(), GroupLeader(Arc::new(Mutex::new(Some(leader)))));
            Ok(((id, leader.clone(), Pipes { input, output, errors }), move || leader.kill()))
        })?;
        Ok((Child(Arc::new(Group { id, leader, _guard: guard })), pipes))
    }
}

/// `words` as one line that this system's shell splits into the same words.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    join(words, windows::quote_for_powershell)
}

fn join(words: impl IntoIterator<Item = impl AsRef<OsStr>>, quote_on_windows: fn(&str) -> String) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect();
    if cfg!(windows) {
        return Vec::from_iter(words.iter().map(|word| quote_on_windows(word))).join(" ");
    }
    // It fails only on a zero byte, which no argument can hold.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

/// Whether the system ended a program: with a signal or, on Windows, with an error status such as `0xC0000005`.
pub fn was_killed(status: ExitStatus) -> bool {
    status.code().is_none_or(|code| code.cast_unsigned() >> 28 == 0xC)
}

/// Hands on what comes out of a pipe, until it closes or `take` has had enough.
pub fn read_all(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; 1 << 15];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count) if count > 0 && take(&buffer[..count]) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// A running program and all that it has started. They are killed when the last clone is dropped,
/// and when Legwork is interrupted or terminated.
#[derive(Clone, Debug)]
pub struct Child(Arc<Group>);

impl Child {
    /// How the program ended, if it has done so by itself. What it has started may still be running.
    pub fn status(&self) -> Option<ExitStatus> {
        // A Windows job would answer only when all its processes have gone, so this asks the program alone.
        self.0.leader.lock().as_mut()?.inner_mut().try_wait().ok()?
    }

    /// Kills them all, and waits for the program to go.
    pub fn kill(&self) {
        self.0.leader.kill();
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id
    }
}

#[derive(Debug)]
struct Group {
    id: u32,
    leader: GroupLeader,
    _guard: Guard,
}

impl Drop for Group {
    fn drop(&mut self) {
        self.leader.kill();
    }
}

/// Empty once killed, since its number may then be given to another process.
#[derive(Clone, Debug)]
struct GroupLeader(Arc<Mutex<Option<Box<dyn ChildWrapper>>>>);

impl GroupLeader {
    fn lock(&self) -> MutexGuard<'_, Option<Box<dyn ChildWrapper>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn kill(&self) {
        let mut leader = self.lock();
        if let Some(mut leader) = leader.take() {
            // An error means that they have all gone already.
            let _ = leader.kill();
        }
    }
}
