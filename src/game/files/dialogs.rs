//! Asking the user for a file to open, or for where to save one: a dialog on the desktop, and the
//! picker and a download in a browser. Also what the user pastes.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Context, Event, Key},
};

use crate::game::{
    shell::{UiSet, Workspace},
    sim::Notice,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileOpened>()
        .add_message::<DestinationChosen>()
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

/// The user said where a file is to go. [`deliver`] puts it there.
#[derive(Message)]
pub struct DestinationChosen {
    pub purpose: Purpose,
    /// In a browser, only its name.
    pub path: PathBuf,
}

enum Request {
    Open,
    #[cfg(not(target_arch = "wasm32"))]
    Folder,
    /// With no writer, whoever asked makes and delivers the file.
    Save {
        name: String,
        write: Option<Writer>,
    },
}

/// A chosen file, with its bytes if it was chosen for opening.
type ChosenFile = Result<(PathBuf, Vec<u8>), String>;

/// The one file dialog. Take it as `NonSendMut`.
#[derive(Default)]
pub struct Dialogs {
    request: Option<(Purpose, Request)>,
    is_new: bool,
    #[cfg(not(target_arch = "wasm32"))]
    dialog: Option<egui_file_dialog::FileDialog>,
    #[cfg(target_arch = "wasm32")]
    picker: Option<std::sync::mpsc::Receiver<(String, Vec<u8>)>>,
    #[cfg(target_arch = "wasm32")]
    drops: Option<std::sync::mpsc::Receiver<(String, Vec<u8>)>>,
}

impl Dialogs {
    /// Asks for a file. It arrives as a [`FileOpened`].
    pub fn open(&mut self, purpose: Purpose) {
        self.ask(purpose, Request::Open);
    }

    /// Asks where to save a file, suggesting `name`, and then calls `write` with the chosen name. The
    /// user is told how it went.
    pub fn save(
        &mut self,
        purpose: Purpose,
        name: &str,
        write: impl FnOnce(&str) -> Result<Vec<u8>, String> + 'static,
    ) {
        self.ask(purpose, Request::Save { name: name.into(), write: Some(Box::new(write)) });
    }

    /// Asks where to save a file that is slow to make. The answer is a [`DestinationChosen`].
    pub fn choose_destination(&mut self, purpose: Purpose, name: &str) {
        self.ask(purpose, Request::Save { name: name.into(), write: None });
    }

    /// Asks for a folder. The answer is a [`DestinationChosen`].
    #[cfg(not(target_arch = "wasm32"))]
    pub fn choose_folder(&mut self, purpose: Purpose) {
        self.ask(purpose, Request::Folder);
    }

    /// The file that is being dropped on the window in this frame, with its bytes in a browser.
    pub fn dropped(&mut self, ctx: &Context) -> Option<(PathBuf, Option<Vec<u8>>)> {
        #[cfg(not(target_arch = "wasm32"))]
        return ctx.input(|input| Some((input.raw.dropped_files.first()?.path().to_owned(), None)));
        #[cfg(target_arch = "wasm32")]
        {
            let ctx = ctx.clone();
            let drops = self
                .drops
                .get_or_insert_with(|| crate::platform::browser::dropped_files(move || ctx.request_repaint()));
            drops.try_recv().ok().map(|(name, bytes)| (name.into(), Some(bytes)))
        }
    }

    fn ask(&mut self, purpose: Purpose, request: Request) {
        (self.request, self.is_new) = (Some((purpose, request)), true);
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn answer(&mut self, ctx: &Context) -> Option<ChosenFile> {
        use bevy_egui::egui::{Align2, LayerId, Order};
        use egui_file_dialog::{DialogState, FileDialog};

        let dialog = self.dialog.get_or_insert_with(|| FileDialog::new().anchor(Align2::CENTER_CENTER, [0.0, 0.0]));
        let (_, request) = self.request.as_ref()?;
        match request {
            _ if !std::mem::take(&mut self.is_new) => {}
            Request::Open => dialog.pick_file(),
            Request::Folder => dialog.pick_directory(),
            Request::Save { name, .. } => {
                dialog.config_mut().default_file_name.clone_from(name);
                dialog.save_file();
            }
        }
        if *dialog.update(ctx).state() == DialogState::Open {
            // The dialog blocks only the pointer by itself, and keys would work the screen behind it.
            let layer = LayerId::new(Order::Middle, dialog.get_window_id());
            ctx.memory_mut(|memory| memory.set_modal_layer(layer));
            name_controls(ctx, layer, matches!(request, Request::Save { .. }));
        }
        let path = dialog.take_picked()?;
        Some(match request {
            Request::Folder => Ok((path, Vec::new())),
            Request::Open => fetch(&path).map(|bytes| (path, bytes)),
            Request::Save { name, .. } => with_extension_of(name, path).map(|path| (path, Vec::new())),
        })
    }

    #[cfg(target_arch = "wasm32")]
    fn answer(&mut self, ctx: &Context) -> Option<ChosenFile> {
        use std::sync::mpsc::TryRecvError;

        if let Some((_, Request::Save { name, .. })) = &self.request {
            return Some(Ok((name.into(), Vec::new())));
        }
        if std::mem::take(&mut self.is_new) {
            self.picker = Some(crate::platform::browser::pick_file());
        }
        match self.picker.as_ref()?.try_recv() {
            Ok((name, bytes)) => return Some(Ok((name.into(), bytes))),
            Err(TryRecvError::Empty) => ctx.request_repaint(),
            Err(TryRecvError::Disconnected) => self.request = None,
        }
        None
    }
}

/// Gives a name that was typed with no extension that of `suggestion`.
#[cfg(not(target_arch = "wasm32"))]
fn with_extension_of(suggestion: &str, typed: PathBuf) -> Result<PathBuf, String> {
    match Path::new(suggestion).extension().filter(|_| typed.extension().is_none()).map(|to| typed.with_extension(to)) {
        // The dialog has not asked whether to replace this one.
        Some(path) if path.exists() => {
            Err(format!("Nothing was saved: {} exists. To replace it, give its whole name.", path.display()))
        }
        path => Ok(path.unwrap_or(typed)),
    }
}

/// The bytes of the file at `path`.
pub fn fetch(path: &Path) -> Result<Vec<u8>, String> {
    #[cfg(not(target_arch = "wasm32"))]
    return crate::platform::files::read(path).map_err(|error| error.to_string());
    #[cfg(target_arch = "wasm32")]
    Err(format!("a browser cannot read {} again by itself; use Open", path.display()))
}

/// Whether a file that has been [delivered](deliver) is known to exist. A browser may block a download and not say so.
pub const DELIVERY_IS_CERTAIN: bool = cfg!(not(target_arch = "wasm32"));

/// Replaces the file at `path` in one step, or has the browser download it. Gives what to tell the user.
pub fn deliver(path: &Path, bytes: &[u8]) -> Result<String, String> {
    #[cfg(not(target_arch = "wasm32"))]
    {
        crate::platform::files::write(path, bytes).map_err(|error| error.to_string())?;
        Ok(format!("Saved {}", path.display()))
    }
    #[cfg(target_arch = "wasm32")]
    {
        crate::platform::browser::download(&path.to_string_lossy(), bytes);
        Ok(format!("Asked the browser to download {}. Look for it in your downloads.", path.display()))
    }
}

/// The text that was pasted in this frame, unless a field or dialog has the keyboard.
pub fn pasted(ctx: &Context) -> Option<String> {
    if ctx.text_edit_focused() || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return None;
    }
    let text_at = |events: &[Event]| match events {
        [Event::Paste(text), ..] => Some(text.clone()),
        // On the desktop, bevy_egui sends the clipboard as typed text after the key.
        [Event::Key { key: Key::V, pressed: true, modifiers, .. }, Event::Text(text), ..] if modifiers.command => {
            Some(text.clone())
        }
        _ => None,
    };
    ctx.input(|input| (0..input.events.len()).find_map(|at| text_at(&input.events[at..])))
}

fn dialogs_ui(workspace: Res<Workspace>, mut dialogs: NonSendMut<Dialogs>, mut commands: Commands) {
    if dialogs.request.is_none() {
        return;
    }
    let Some(answer) = dialogs.answer(workspace.ctx()) else { return };
    let Some((purpose, request)) = dialogs.request.take() else { return };
    workspace.ctx().request_repaint();
    let done = answer.and_then(|(path, bytes)| {
        match request {
            Request::Open => _ = commands.write_message(FileOpened { purpose, path, bytes }),
            #[cfg(not(target_arch = "wasm32"))]
            Request::Folder => _ = commands.write_message(DestinationChosen { purpose, path }),
            Request::Save { write: None, .. } => _ = commands.write_message(DestinationChosen { purpose, path }),
            Request::Save { write: Some(write), .. } => {
                let bytes = write(&path.file_name().unwrap_or_default().to_string_lossy())?;
                commands.write_message(Notice::News(deliver(&path, &bytes)?));
            }
        }
        Ok(())
    });
    if let Err(trouble) = done {
        commands.write_message(Notice::Trouble(trouble));
    }
}

/// The dialog's own controls have a symbol for a name, or none.
#[cfg(not(target_arch = "wasm32"))]
fn name_controls(ctx: &Context, layer: bevy_egui::egui::LayerId, is_saving: bool) {
    use bevy_egui::egui::accesskit::Role;
    let widgets: Vec<_> = ctx.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).copied().collect());
    let mut is_last_field = is_saving;
    for widget in widgets.into_iter().rev().filter(|widget| widget.sense.is_focusable()) {
        ctx.accesskit_node_builder(widget.id, |node| {
            let name = match (node.role(), node.label().unwrap_or_default()) {
                (Role::TextInput, "") if std::mem::take(&mut is_last_field) => "File name",
                (Role::TextInput, "") => "Search",
                (Role::Unknown, "") => "Width of the list of places",
                (_, "\u{23F6}") => "Parent folder",
                (_, "\u{23F4}") => "Back",
                (_, "\u{23F5}") => "Forward",
                (_, "\u{2630}") => "Options",
                (_, "\u{1F58A}") => "Type a path",
                (_, "+") => "New folder",
                (_, "/") => "Top folder",
                _ => return,
            };
            node.set_label(name);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_name_gets_the_suggested_extension_but_replaces_nothing_unasked() {
        let folder = tempfile::tempdir().unwrap();
        let named = |name: &str| with_extension_of("maze.legwork", folder.path().join(name));
        assert_eq!(named("mine"), Ok(folder.path().join("mine.legwork")));
        assert_eq!(named("mine.csv"), Ok(folder.path().join("mine.csv")));
        std::fs::write(folder.path().join("mine.legwork"), "").unwrap();
        assert!(named("mine").unwrap_err().contains("mine.legwork exists"));
    }
}
