//! Reading, writing and copying that has been asked for and is not done yet.

use std::path::PathBuf;

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    dialogs::DELIVERY_IS_CERTAIN,
    document::{self, Document},
    home::Recent,
    import::ImportSheet,
    reading::{Input, Reading},
    writing::{OutputKind, Saved, ShownMaze},
};
use crate::{
    game::{
        saved,
        shell::{CopyText, OpenInMouse, OpenTrace, Screen, SharedLevel, ShowView},
        sim::{Notice, Setup, SimCommand},
    },
    picture::ExportProgress,
    platform::Task,
    race::file::FileFormat,
};

pub(super) fn plugin(app: &mut App) {
    saved::share::<Recent>(app);
    app.init_resource::<PendingIo>().add_systems(Update, (finish_reading, finish_writing).before(document::follow));
}

/// One of the File menu's small windows.
pub(super) enum FileSheet {
    /// Each format, and why it cannot hold the maze if it cannot.
    Formats(Vec<(FileFormat, Option<String>)>),
    Paste {
        text: String,
        trouble: Option<String>,
    },
    /// A browser has no dialog of its own for this.
    Name(String),
    Import(Box<ImportSheet>),
    Export {
        task: Task<ExportProgress>,
        share: f32,
        path: PathBuf,
    },
}

#[derive(Resource, Default)]
pub(super) struct PendingIo {
    /// What a dialog is asking a place for.
    pub output: Option<(OutputKind, ShownMaze)>,
    /// The name for a picture of the window that has been asked for.
    pub capture: Option<String>,
    reading: Task<Result<Reading, String>>,
    /// One at a time, so that an older maze can never be written over a newer one.
    pub saving: Task<Result<Saved, String>>,
    pub copying: Task<CopyText>,
    pub sheet: Option<FileSheet>,
}

impl PendingIo {
    pub fn open(&mut self, input: Input) {
        self.reading = Task::once(move || input.read());
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_running()
            || self.saving.is_running()
            || self.copying.is_running()
            || matches!(self.sheet, Some(FileSheet::Export { .. }))
            || matches!(&self.sheet, Some(FileSheet::Import(import)) if import.is_busy())
    }
}

fn finish_reading(
    (mut pending, mut document, mut recent): (ResMut<PendingIo>, ResMut<Document>, ResMut<Recent>),
    (setup, screen, mut next_screen): (Res<Setup>, Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut commands: Commands,
) {
    let reading = match (pending.reading.poll(), &mut pending.sheet) {
        (None, _) => return,
        (Some(Err(cause)), Some(FileSheet::Paste { trouble, .. })) => return *trouble = Some(cause),
        (Some(Err(cause)), _) => {
            commands.write_message(Notice::Trouble(cause));
            return;
        }
        (Some(Ok(reading)), _) => reading,
    };
    let typed = match pending.sheet.take_if(|sheet| matches!(sheet, FileSheet::Paste { .. } | FileSheet::Import(_))) {
        Some(FileSheet::Paste { text, .. }) => Some(text),
        _ => None,
    };
    commands.write_message(RequestRedraw);
    let arrival = match reading {
        Reading::Maze(arrival) => arrival,
        Reading::Trace(trace) => {
            commands.write_message(OpenTrace(trace.into()));
            return NextState::set_if_neq(&mut next_screen, Screen::Race);
        }
        Reading::Unchecked(preview) => {
            return pending.sheet = Some(FileSheet::Import(Box::new(ImportSheet::new(*preview, typed))));
        }
        Reading::Level(text) => {
            commands.write_message(SharedLevel(text));
            return;
        }
    };
    arrival.home.iter().filter(|_| arrival.drawing.is_none()).for_each(|home| recent.note(home));
    commands.write_message(Notice::News(arrival.news()));
    if **screen == Screen::Mouse {
        commands.write_message(OpenInMouse(arrival.opened.source, arrival.opened.maze));
        return;
    }
    // These do not show the user's maze.
    if matches!(**screen, Screen::Lab | Screen::Play | Screen::Tour) {
        next_screen.set(Screen::Race);
    }
    document.expect(&arrival.opened.maze, arrival.origin());
    commands.write_message(SimCommand::Load(arrival.scenario(&setup.scenario().lanes), arrival.opened.maze));
    if arrival.view != default() {
        NextState::set_if_neq(&mut next_screen, Screen::Race);
        commands.write_message(ShowView(arrival.view));
    }
}

fn finish_writing(
    mut pending: ResMut<PendingIo>,
    mut document: ResMut<Document>,
    mut recent: ResMut<Recent>,
    mut commands: Commands,
) {
    if let Some(copy) = pending.copying.poll() {
        commands.write_message(copy);
    }
    match pending.saving.poll() {
        Some(Ok(Saved { home, whole, news })) => {
            recent.note(&home);
            if let Some((id, origin)) = whole {
                document.note_saved(id, origin);
                if !DELIVERY_IS_CERTAIN {
                    document.leave_listed();
                }
            }
            commands.write_message(Notice::News(news));
        }
        Some(Err(cause)) => _ = commands.write_message(Notice::Trouble(cause)),
        None => {}
    }
}
