//! Asking the user for a file to open, or for where to save one: a dialog on the desktop, and the
//! picker and a download in a browser.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Context};

use super::{UiSet, Workspace};
use crate::game::sim::Notice;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileOpened>()
        .add_message::<FileSaved>()
        .init_non_send::<Dialogs>()
        .add_systems(EguiPrimaryContextPass, dialogs_ui.in_set(UiSet::Overlay));
}

/// Who asked for a file, so that each screen hears only about its own.
pub type Purpose = &'static str;

/// Makes a file's bytes from the name that the user chose, or says why it cannot.
type Writer = Box<dyn FnOnce(&str) -> Result<Vec<u8>, String>>;

/// The user picked a file.
#[derive(Message)]
pub struct FileOpened {
    pub purpose: Purpose,
    /// In a browser, only its name.
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A file was written.
#[derive(Message)]
pub struct FileSaved {
    pub purpose: Purpose,
    /// In a browser, only its name.
    pub path: PathBuf,
}

enum Request {
    Open,
    Save { name: String, write: Writer },
}

enum Outcome {
    Opened(PathBuf, Vec<u8>),
    Saved(PathBuf),
}

/// The one file dialog. Take it as `NonSendMut`.
#[derive(Default)]
pub struct Dialogs {
    request: Option<(Purpose, Request)>,
    is_new: bool,
    #[cfg(not(target_arch = "wasm32"))]
    dialog: Option<egui_file_dialog::FileDialog>,
    #[cfg(target_arch = "wasm32")]
    picker: Option<std::sync::mpsc::Receiver<(String, Vec<u8>)>>,
}

impl Dialogs {
    /// Asks for a file. It arrives as a [`FileOpened`].
    pub fn open(&mut self, purpose: Purpose) {
        (self.request, self.is_new) = (Some((purpose, Request::Open)), true);
    }

    /// Asks where to save a file, suggesting `name`, and then calls `write` with the chosen name. A
    /// [`FileSaved`] follows if all goes well, and the user is told either way.
    pub fn save(
        &mut self,
        purpose: Purpose,
        name: &str,
        write: impl FnOnce(&str) -> Result<Vec<u8>, String> + 'static,
    ) {
        (self.request, self.is_new) =
            (Some((purpose, Request::Save { name: name.into(), write: Box::new(write) })), true);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn answer(&mut self, ctx: &Context) -> Option<Result<Outcome, String>> {
        use crate::platform::files;

        let centred = || egui_file_dialog::FileDialog::new().anchor(bevy_egui::egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        let dialog = self.dialog.get_or_insert_with(centred);
        match &self.request.as_ref()?.1 {
            _ if !std::mem::take(&mut self.is_new) => {}
            Request::Open => dialog.pick_file(),
            Request::Save { name, .. } => {
                dialog.config_mut().default_file_name.clone_from(name);
                dialog.save_file();
            }
        }
        dialog.update(ctx);
        let path = dialog.take_picked()?;
        Some(match self.request.take()?.1 {
            Request::Open => {
                files::read(&path).map(|bytes| Outcome::Opened(path, bytes)).map_err(|error| error.to_string())
            }
            Request::Save { write, .. } => write(&path.file_name().unwrap_or_default().to_string_lossy())
                .and_then(|bytes| files::write(&path, &bytes).map_err(|error| error.to_string()))
                .map(|()| Outcome::Saved(path)),
        })
    }

    #[cfg(target_arch = "wasm32")]
    fn answer(&mut self, ctx: &Context) -> Option<Result<Outcome, String>> {
        use std::sync::mpsc::TryRecvError;

        use crate::platform::browser;

        if let Some((_, Request::Save { name, write })) =
            self.request.take_if(|(_, request)| matches!(request, Request::Save { .. }))
        {
            return Some(
                write(&name).and_then(|bytes| browser::download(&name, &bytes)).map(|()| Outcome::Saved(name.into())),
            );
        }
        if std::mem::take(&mut self.is_new) {
            self.picker = Some(browser::pick_file());
        }
        let picked = self.picker.as_ref()?.try_recv();
        if matches!(picked, Err(TryRecvError::Empty)) {
            ctx.request_repaint();
        } else {
            self.request = None;
        }
        picked.ok().map(|(name, bytes)| Ok(Outcome::Opened(name.into(), bytes)))
    }
}

fn dialogs_ui(workspace: Res<Workspace>, mut dialogs: NonSendMut<Dialogs>, mut commands: Commands) {
    let Some((purpose, _)) = dialogs.request else { return };
    let Some(outcome) = dialogs.answer(workspace.ctx()) else { return };
    workspace.ctx().request_repaint();
    match outcome {
        Ok(Outcome::Opened(path, bytes)) => _ = commands.write_message(FileOpened { purpose, path, bytes }),
        Ok(Outcome::Saved(path)) => {
            commands.write_message(Notice::News(format!("Saved {}", path.display())));
            commands.write_message(FileSaved { purpose, path });
        }
        Err(trouble) => _ = commands.write_message(Notice::Trouble(trouble)),
    }
}
