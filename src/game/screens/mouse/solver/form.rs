//! The commands that the user types.

use bevy::prelude::Resource;
use bevy_egui::egui::{Key, TextEdit, Ui};
use serde::{Deserialize, Serialize};

use crate::{
    game::widgets::{self, Hint, theme},
    platform::{Stored, files, process::Program},
};

/// The text of the fields. It is remembered with the settings, and is never part of a maze file or a link.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SolverForm {
    pub command: String,
    pub build: String,
    pub folder: String,
    pub rival: String,
}

impl Stored for SolverForm {
    const NAME: &'static str = "solver";
    const VERSION: u32 = 1;
}

/// What the user has asked to be run.
#[derive(Clone)]
pub(super) struct Programs {
    pub solver: Program,
    pub build: Option<Program>,
    /// The ghost, if it is not the built-in mouse.
    pub rival: Option<Program>,
}

impl SolverForm {
    /// The programs, or what is wrong with the fields.
    pub fn programs(&self) -> Result<Programs, &'static str> {
        let folder = files::typed_path(&self.folder);
        if folder.as_ref().is_some_and(|folder| !folder.is_dir()) {
            return Err("There is no such folder.");
        }
        let program = |line: &str| match Program::from_line(line) {
            None if line.trim().is_empty() => Ok(None),
            None => Err("A command has no program, or a quote is left open."),
            Some(program) => Ok(Some(program.in_folder(folder.clone()))),
        };
        let solver = program(&self.command)?.ok_or("Type the command that starts your solver.")?;
        Ok(Programs { solver, build: program(&self.build)?, rival: program(&self.rival)? })
    }

    /// Shows the fields, and says whether Enter was pressed in one.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let command = "The program and its arguments, with quotes around any that has a space. No shell sees it";
        let fields = [
            (&mut self.command, "Command", if cfg!(windows) { "py main.py" } else { "python3 main.py" }, command),
            (&mut self.build, "Build", "optional: make", "A command that is run first, each time you press Run solver"),
            (&mut self.folder, "Folder", "this one", "The folder to run the commands in"),
            (&mut self.rival, "Rival", "built-in mouse", "The command of a second solver, which runs as the ghost"),
        ];
        let mut is_entered = false;
        for (text, name, example, hint) in fields {
            let editor = TextEdit::singleline(text)
                .hint_text(example)
                .background_color(theme::colours().control)
                .margin(theme::field_margin());
            ui.label(theme::muted(name).font(theme::plain(12.5))).hint(hint);
            ui.add_space(-4.0);
            let editor = ui.add(editor.desired_width(f32::INFINITY));
            widgets::label(&editor, name);
            is_entered |= editor.hint(hint).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        }
        is_entered
    }
}
