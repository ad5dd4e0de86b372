//! What the File menu works with, and the steps from asking for a file to writing it.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    dialogs::{self, DestinationChosen, Dialogs, FileOpened, Purpose},
    document::Document,
    drawings::Drawings,
    home::{Fingerprint, MazeFile, Recent},
    pending::{FileSheet, PendingIo},
    reading::Input,
    writing::{self, OutputKind, ShownMaze},
};
use crate::{
    game::{
        saved::Settings,
        shell::{MouseMaze, MouseRoute, Screen, ShownRoute, WindowCaptured},
        sim::{Notice, Race},
    },
    picture::Export,
    platform::Task,
    race::{Scenario, file::FileFormat},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, handle_dialog_results);
}

pub(super) const PURPOSE: Purpose = "maze";

#[derive(SystemParam)]
pub(super) struct FileParams<'w, 's> {
    pub screen: Res<'w, State<Screen>>,
    pub race: Race<'w, 's>,
    pub document: Res<'w, Document>,
    pub drawings: ResMut<'w, Drawings>,
    pub recent: Res<'w, Recent>,
    pub pending: ResMut<'w, PendingIo>,
    pub dialogs: NonSendMut<'w, Dialogs>,
    pub commands: Commands<'w, 's>,
    mouse_maze: Res<'w, MouseMaze>,
    mouse_route: Res<'w, MouseRoute>,
    settings: Res<'w, Settings>,
}

impl FileParams<'_, '_> {
    /// Whether the screen shows the user's own maze, which is the one that [`Document`] is about.
    pub fn shows_document(&self) -> bool {
        matches!(**self.screen, Screen::Race | Screen::Edit)
    }

    /// The maze on the screen, if it shows one.
    pub fn shown_maze(&self) -> Option<ShownMaze> {
        let setup = &self.race.setup;
        if self.shows_document() {
            return Some(ShownMaze {
                scenario: setup.scenario().clone(),
                maze: setup.maze().clone(),
                id: Some(setup.maze_id()),
                yours: self
                    .race
                    .frontier
                    .your_trace
                    .clone()
                    .filter(|run| **self.screen == Screen::Race && run.maze == *setup.maze()),
            });
        }
        let (source, maze) = self.mouse_maze.0.clone().filter(|_| **self.screen == Screen::Mouse)?;
        Some(ShownMaze { scenario: Scenario { maze: source, lanes: Vec::new() }, maze, id: None, yours: None })
    }

    /// The mouse's route, if the screen shows one.
    pub fn route(&self) -> Option<ShownRoute> {
        self.mouse_route.0.clone().filter(|_| **self.screen == Screen::Mouse)
    }

    /// The file that the maze on the screen belongs to.
    pub fn home(&self) -> Option<&MazeFile> {
        self.document.home().filter(|_| self.shows_document())
    }

    /// Saves over the maze's own file, unless it has none or someone else has changed that.
    pub fn save(&mut self, shown_maze: ShownMaze) {
        let output = OutputKind::Maze(FileFormat::Legwork);
        let Some(home) = self.home().filter(|home| home.contents.is_some()).cloned() else {
            return self.ask_where(output, shown_maze);
        };
        if dialogs::fetch(&home.path).is_ok_and(|bytes| Some(Fingerprint::of(&bytes[..])) != home.contents) {
            let trouble =
                format!("{} has changed on the disk, so it was not replaced. Choose where to save.", home.name());
            self.commands.write_message(Notice::Trouble(trouble));
            return self.ask_where(output, shown_maze);
        }
        self.write(output, shown_maze, home.path);
    }

    /// The name to offer for a file.
    pub fn suggestion(&self, output: OutputKind) -> String {
        let stem = self.home().and_then(|home| home.path.file_stem()).map(|stem| stem.to_string_lossy());
        // A picture must not be offered the name of the PNG that the maze came from.
        let stem = match output {
            OutputKind::Maze(_) => stem.map_or("maze".into(), String::from),
            OutputKind::Picture(_) => stem.map_or("race".into(), |stem| format!("{stem}-race")),
        };
        format!("{stem}.{}", output.extension())
    }

    pub fn ask_where(&mut self, output: OutputKind, shown_maze: ShownMaze) {
        let name = self.suggestion(output);
        self.dialogs.choose_destination(PURPOSE, &name);
        self.pending.output = Some((output, shown_maze));
    }

    /// Begins to make the file.
    pub fn write(&mut self, output: OutputKind, shown_maze: ShownMaze, path: PathBuf) {
        let refusal = match output {
            OutputKind::Maze(_) if self.pending.saving.is_running() => "the last save is still being written".into(),
            OutputKind::Maze(format) => {
                return self.pending.saving = Task::once(move || writing::save(shown_maze, format, path));
            }
            OutputKind::Picture(_) if !output.suits(&path) => format!("its name must end in .{}", output.extension()),
            OutputKind::Picture(kind) => {
                let job = writing::picture(shown_maze, self.settings.layers, kind);
                return self.pending.sheet = Some(FileSheet::Export { task: Task::spawn(job), share: 0.0, path });
            }
        };
        self.commands.write_message(Notice::Trouble(format!("Nothing was written to {}: {refusal}.", path.display())));
    }
}

fn handle_dialog_results(
    (mut opened, mut chosen): (MessageReader<FileOpened>, MessageReader<DestinationChosen>),
    mut captured: MessageReader<WindowCaptured>,
    mut files: FileParams,
) {
    for file in opened.read().filter(|file| file.purpose == PURPOSE) {
        files.pending.open(Input::File(file.path.clone(), Some(file.bytes.clone())));
    }
    for destination in chosen.read().filter(|destination| destination.purpose == PURPOSE) {
        if let Some((output, shown_maze)) = files.pending.output.take() {
            files.write(output, shown_maze, destination.path.clone());
        }
    }
    for WindowCaptured(png) in captured.read() {
        let (Some(name), png) = (files.pending.capture.take(), png.clone()) else { continue };
        let is_png = |name: &str| OutputKind::Picture(Export::FINISH).suits(name.as_ref());
        files.dialogs.save(PURPOSE, &name, move |name| match is_png(name) {
            true => Ok(png),
            false => Err(format!("Nothing was written to {name}: its name must end in .png.")),
        });
    }
}
