//! Compiling what a search needs of a student's code, and no more.

use std::{
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use super::sources::Sources;
use crate::{
    check::{CannotRun, Diagnosis},
    platform::{
        files::TemporaryFolder,
        process::Program,
        supervised::{Allowance, Stop, Supervisor},
    },
};

/// These make a short-lived Java process start sooner and use less.
pub(super) const QUICK_START: [&str; 3] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"];
/// Messages in English and UTF-8, whatever the system's language and code page. Java 19 split the last option off.
const READABLE: [&str; 3] = ["-Duser.language=en", "-Dfile.encoding=UTF-8", "-Dstderr.encoding=UTF-8"];
pub(super) const CLASSES: &str = "classes";
const SOURCES: &str = "sources";
const LONGEST_COMPLAINT: usize = 1 << 16;

pub(super) struct Compiler<'a> {
    pub supervisor: &'a Arc<Supervisor>,
    pub is_wanted: &'a dyn Fn() -> bool,
}

impl Compiler<'_> {
    /// A folder whose [`CLASSES`] has `roots` and all that they use.
    pub fn compile(&self, sources: &Sources, mut roots: Vec<PathBuf>) -> Result<TemporaryFolder, CannotRun> {
        let folder = copy(sources).map_err(|cause| CannotRun::start(format!("Could not copy the code: {cause}.")))?;
        while let Some(complaint) = self.javac(&folder, &roots)? {
            // javac finds a class by itself only in a file of the same name.
            let missing =
                complaint.lines().filter_map(|line| line.trim().strip_prefix("symbol:")?.split(' ').next_back());
            let mut files = missing.filter_map(|class| sources.declaring(class)).map(|(place, _)| place);
            let Some(file) = files.find(|file| !roots.contains(file)) else {
                let first = complaint.lines().find(|line| line.contains("error")).unwrap_or("javac failed");
                let message = format!("Your code does not compile: {first}");
                return Err(CannotRun { kind: Diagnosis::CompileError, message, details: complaint });
            };
            roots.push(file.clone());
        }
        Ok(folder)
    }

    /// Makes sure that javac works. macOS has one that only complains until a JDK is installed.
    pub fn check(&self) -> Result<(), CannotRun> {
        let complaint = self.run(&javac_with(["-version".into()]))?;
        complaint.map_or(Ok(()), |complaint| Err(no_jdk(complaint.trim())))
    }

    fn javac(&self, folder: &TemporaryFolder, roots: &[PathBuf]) -> Result<Option<String>, CannotRun> {
        let options = format!(
            "-encoding UTF-8 -nowarn -proc:none -g -XDstringConcat=inline -sourcepath . -d ../{CLASSES} -cp ../{CLASSES}"
        );
        let files = roots.iter().map(|root| Path::new(".").join(root).into());
        self.run(&javac_with(options.split(' ').map(OsString::from).chain(files)).in_folder(Some(folder.join(SOURCES))))
    }

    /// What javac said, if it failed.
    fn run(&self, javac: &Program) -> Result<Option<String>, CannotRun> {
        let mut child = self.supervisor.start(javac).map_err(no_jdk)?;
        let (minute, mut said) = (Duration::from_secs(60), Vec::new());
        let stop = child.listen(Allowance { working: minute, asleep: minute, megabytes: 2048 }, |_, bytes| {
            said.extend(bytes);
            said.len() < LONGEST_COMPLAINT && (self.is_wanted)()
        });
        let said = String::from_utf8_lossy(&said);
        let lines = said.lines().filter(|line| !line.starts_with("Note: "));
        let complaint = lines.map(|line| format!("{}\n", line.trim_start_matches("./").trim_start_matches(".\\")));
        Ok((!matches!(stop, Stop::Exited(status) if status.success())).then(|| complaint.collect()))
    }
}

fn javac_with(arguments: impl IntoIterator<Item = OsString>) -> Program {
    let for_java = QUICK_START.iter().chain(&READABLE).map(|option| format!("-J{option}").into());
    Program::new(["javac".into()].into_iter().chain(for_java).chain(arguments)).expect("it has a name")
}

fn no_jdk(cause: impl std::fmt::Display) -> CannotRun {
    let package = if cfg!(target_os = "linux") { ", or with `sudo apt install default-jdk`" } else { "" };
    CannotRun::start(format!(
        "A lab needs a Java Development Kit (JDK), and `javac` could not be started: {cause}. Install one from \
         https://adoptium.net{package}, and put it on the PATH."
    ))
}

fn copy(sources: &Sources) -> io::Result<TemporaryFolder> {
    let folder = TemporaryFolder::new()?;
    folder.add(&Path::new(CLASSES).join("empty"), "")?;
    sources.0.iter().try_for_each(|(place, java)| folder.add(&Path::new(SOURCES).join(place), java.text()))?;
    Ok(folder)
}
