//! Everything that a key or a row of the File menu does.

use bevy_egui::egui::{Context, Id, Key, Modifiers, Popup};
use clap::ValueEnum;

use super::{
    params::{FileParams, PURPOSE},
    pending::FileSheet,
    reading::Input,
    writing::{self, OutputKind},
};
use crate::{
    game::{
        shell::{CaptureWindow, Screen, ShownRoute},
        sim::Notice,
        widgets::{
            Sheet,
            action::{Action, Binding},
            room,
        },
    },
    maze::Maze,
    mouse::moves_as_text,
    picture::{Export, route_png},
    platform::Task,
    race::file::FileFormat,
};

/// The menu in a compact room.
pub(super) const MENU: Sheet = Sheet::new("File");

pub(super) fn menu_id() -> Id {
    Id::new("file menu")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileAction {
    Menu,
    Open,
    Restore,
    Save,
    SaveAs,
    Formats,
    CopyText,
    CopyCode,
    #[cfg(target_arch = "wasm32")]
    CopyEmbed,
    Paste,
    PasteField,
    Png,
    Gif,
    RouteText,
    RoutePng,
}

impl Action for FileAction {
    const ALL: &'static [Self] = &[
        Self::Menu,
        Self::Open,
        Self::Restore,
        Self::Save,
        Self::SaveAs,
        Self::Formats,
        Self::CopyText,
        Self::CopyCode,
        #[cfg(target_arch = "wasm32")]
        Self::CopyEmbed,
        Self::Paste,
        Self::PasteField,
        Self::Png,
        Self::Gif,
        Self::RouteText,
        Self::RoutePng,
    ];

    fn binding(self) -> Binding {
        let (key, label, hint) = match self {
            Self::Menu => return Binding::new(Key::F10, "File menu", "Open, save, share and export"),
            Self::SaveAs => {
                return Binding::new(
                    Key::S,
                    "Save as…",
                    "Save under a new name. The ending of the name chooses the format",
                )
                .with(Modifiers::COMMAND | Modifiers::SHIFT);
            }
            #[cfg(target_arch = "wasm32")]
            Self::CopyEmbed => {
                return Binding::new(Key::E, "Copy embed code", "Copy HTML that shows this race in a course page")
                    .with(Modifiers::SHIFT);
            }
            Self::RouteText => {
                (Key::M, "Route as moves…", "On the Mouse screen: export the route as text for firmware")
            }
            Self::RoutePng => (Key::J, "Picture of the route…", "On the Mouse screen: export the route as a PNG"),
            Self::Open => (Key::O, "Open…", "Open a maze file of any format"),
            Self::Restore => (Key::U, "Last unsaved drawing", "Bring back the last drawing that you did not save"),
            Self::Save => (Key::S, "Save", "Save the maze, with its lanes and settings"),
            Self::Formats => (Key::E, "Save in another format…", "See every format, and which can hold this maze"),
            Self::CopyText => (Key::C, "Copy as text", "Copy the maze as text that any editor can show"),
            Self::CopyCode if cfg!(target_arch = "wasm32") => {
                (Key::K, "Copy link", "Copy a link that opens this maze with all its settings")
            }
            Self::CopyCode => {
                (Key::K, "Copy share code", "Copy one long word that holds the maze and all its settings")
            }
            Self::Paste => (Key::V, "Paste", "Open the maze, share code or link on the clipboard"),
            Self::PasteField => (Key::I, "Paste or type…", "A field for a maze as text, a share code or a link"),
            Self::Png => (Key::P, "Picture of this moment…", "Export what the screen shows, as a PNG"),
            Self::Gif => (Key::G, "Animation of the race…", "Export the whole race as an animated GIF"),
        };
        Binding::new(key, label, hint).with(Modifiers::COMMAND)
    }
}

impl FileAction {
    /// Why it cannot be done on this screen, if it cannot.
    pub fn objection(self, files: &FileParams) -> Option<&'static str> {
        match self {
            Self::RouteText | Self::RoutePng if files.route().is_none() => Some("This screen shows no mouse's route."),
            #[cfg(target_arch = "wasm32")]
            Self::CopyEmbed if !files.shows_document() => Some("A race is embedded from the Race or Edit screen."),
            Self::Gif if !files.shows_document() => Some("An animation is made from the Race or Edit screen."),
            Self::Save | Self::SaveAs | Self::Formats | Self::CopyText | Self::CopyCode
                if files.shown_maze().is_none() =>
            {
                Some("This screen has no maze to save or copy.")
            }
            _ => None,
        }
    }

    pub fn perform(self, ctx: &Context, files: &mut FileParams) {
        ctx.request_repaint();
        if let Some(objection) = self.objection(files) {
            files.commands.write_message(Notice::News(objection.into()));
            return;
        }
        let lossless = OutputKind::Maze(FileFormat::Legwork);
        match (self, files.shown_maze()) {
            (Self::Menu, _) if room::is_wide() => Popup::toggle_id(ctx, menu_id()),
            (Self::Menu, _) => MENU.open(ctx),
            (Self::Open, _) => files.dialogs.open(PURPOSE),
            (Self::Restore, _) => match files.drawings.others(files.document.drawing()).into_iter().next() {
                Some(drawing) => files.pending.open(Input::KeptDrawing(drawing)),
                None => _ = files.commands.write_message(Notice::News("There is no other unsaved drawing.".into())),
            },
            (Self::PasteField, _) => {
                files.pending.sheet = Some(FileSheet::Paste { text: String::new(), trouble: None })
            }
            (Self::Png, _) if !files.shows_document() => {
                files.pending.capture = Some(format!("{:?}.png", **files.screen).to_lowercase());
                files.commands.write_message(CaptureWindow);
            }
            // A paste comes as an event of its own: a browser gives the clipboard in no other way.
            (Self::Paste, _) | (_, None) => {}
            (Self::Save, Some(shown_maze)) => files.save(shown_maze),
            (Self::SaveAs, Some(_)) if cfg!(target_arch = "wasm32") => {
                files.pending.sheet = Some(FileSheet::Name(files.suggestion(lossless)))
            }
            (Self::SaveAs, Some(shown_maze)) => files.ask_where(lossless, shown_maze),
            (Self::Formats, Some(shown_maze)) => files.pending.sheet = Some(formats_for(&shown_maze.maze)),
            (Self::CopyText, Some(shown_maze)) => {
                files.pending.copying = Task::once(|| writing::as_text(shown_maze.scenario, shown_maze.maze))
            }
            (Self::CopyCode, Some(shown_maze)) => {
                files.pending.copying = Task::once(move || writing::as_code(&shown_maze.scenario))
            }
            #[cfg(target_arch = "wasm32")]
            (Self::CopyEmbed, Some(shown_maze)) => {
                let page = crate::platform::browser::page();
                files.pending.copying = Task::once(move || writing::as_embed(&shown_maze.scenario, &page))
            }
            (Self::Png, Some(shown_maze)) => {
                // The editor shows how each lane ends.
                let lanes = files.race.frontier.lanes.len();
                let now = std::array::from_fn(|lane| files.race.scene(lane.min(lanes - 1)).clock);
                let picture = if **files.screen == Screen::Edit { Export::FINISH } else { Export::Png(now) };
                files.ask_where(OutputKind::Picture(picture), shown_maze);
            }
            (Self::RouteText | Self::RoutePng, Some(shown_maze)) => {
                let Some(ShownRoute { title, route, fastest }) = files.route() else { return };
                let name = if self == Self::RouteText { "route.txt" } else { "route.png" };
                files.dialogs.save(PURPOSE, name, move |_| match self {
                    Self::RouteText => Ok(moves_as_text(&route.named_moves()).into_bytes()),
                    _ => Ok(route_png(&shown_maze.maze, title, &route, fastest.as_deref())),
                });
            }
            (Self::Gif, Some(shown_maze)) => files.ask_where(OutputKind::Picture(Export::Gif), shown_maze),
        }
    }
}

fn formats_for(maze: &Maze) -> FileSheet {
    let objection = |format| match format {
        FileFormat::Maze(format) => format.check(maze).err().map(|loss| format!("Cannot hold {}", loss.what())),
        FileFormat::Legwork | FileFormat::Code => None,
    };
    FileSheet::Formats(FileFormat::value_variants().iter().map(|&format| (format, objection(format))).collect())
}
