//! The File menu's small windows: the list of formats, the field to paste into, and an export's progress.

use std::path::PathBuf;

use bevy_egui::egui::{
    self, Align2, Context, Key, LayerId, Modifiers, ProgressBar, Response, RichText, Sense, StrokeKind, TextEdit, Ui,
    vec2,
};

use super::{dialogs, params::FileParams, pending::FileSheet, reading::Input, writing::OutputKind};
use crate::{
    Choice,
    game::{
        sim::Notice,
        widgets::{self, Dialog, Dismissal, Hint, room, theme},
    },
    picture::ExportProgress,
    platform::Task,
    race::file::FileFormat,
};

/// Laying out more text than this would stall every frame, so it is opened at once.
const LONGEST_SHOWN: usize = 20_000;

impl FileSheet {
    fn title(&self) -> &'static str {
        match self {
            Self::Formats(_) => "Save in another format",
            Self::Paste { .. } => "Paste or type a maze",
            Self::Name(_) => "Save as",
            Self::Import(_) => "Is this your maze?",
            Self::Export { .. } => "Drawing the race",
        }
    }
}

pub(super) fn sheet_ui(ctx: &Context, files: &mut FileParams) {
    let Some(mut sheet) = files.pending.sheet.take() else { return };
    let dismissal = Dialog::new(sheet.title(), 540.0).show_fixed(ctx, |ui, height| match &mut sheet {
        FileSheet::Formats(formats) => widgets::scroll(ui, height, |ui| formats_ui(ui, files, formats)),
        FileSheet::Paste { text, trouble } => paste_ui(ui, height, files, text, trouble),
        FileSheet::Name(name) => name_ui(ui, files, name),
        FileSheet::Import(import) => {
            import.ui(ui, height).into_iter().for_each(|maze| files.pending.open(Input::Accepted(maze.into())))
        }
        FileSheet::Export { task, share, path } => export_ui(ui, files, task, share, path),
    });
    // A stray click beside it throws away neither typed text nor a long export.
    if dismissal.is_some_and(|how| how == Dismissal::Asked || matches!(sheet, FileSheet::Formats(_))) {
        if let FileSheet::Import(import) = sheet {
            files.pending.sheet =
                import.typed.clone().map(|text| FileSheet::Paste { text, trouble: import.doubt.clone() });
        }
    } else {
        files.pending.sheet = Some(sheet);
    }
}

fn formats_ui(ui: &mut Ui, files: &mut FileParams, formats: &[(FileFormat, Option<String>)]) {
    ui.label(theme::muted(
        "Saving never loses a wall, an obstacle or terrain. If a format leaves out the start, goals or lanes, you are told.",
    ));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.add_space(4.0);
    let colours = theme::colours();
    for (format, objection) in formats {
        let inks = if objection.is_none() { [colours.accent, colours.text] } else { [colours.muted; 2] };
        let indent = 7.0 * room::text(13.0);
        let lines = |text: String, size, ink| {
            ui.painter().layout(text, theme::plain(size), ink, ui.available_width() - indent - 8.0)
        };
        let (help, cause) =
            (lines(format.help(), 13.0, inks[1]), objection.clone().map(|it| lines(it, 11.5, colours.alert)));
        let height = help.size().y + cause.as_ref().map_or(0.0, |cause| cause.size().y);
        let size = vec2(ui.available_width(), room::target((height + 6.0).max(38.0)));
        let (rect, row) =
            ui.allocate_exact_size(size, if objection.is_none() { Sense::click() } else { Sense::hover() });
        widgets::label(&row, &format.help());
        let (painter, corner) = (ui.painter(), rect.left_center() + vec2(indent, -height / 2.0));
        match cause {
            Some(cause) => painter.galley(corner + vec2(0.0, help.size().y), cause, colours.alert),
            None => _ = painter.rect_filled(rect, 6, ui.style().interact(&row).weak_bg_fill),
        }
        let extension = format!(".{}", format.extension());
        painter.text(rect.left_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, extension, theme::bold(14.0), inks[0]);
        painter.galley(corner, help, inks[1]);
        if row.hint(format!("The command line calls this format {}", format.name())).clicked() {
            files
                .shown_maze()
                .into_iter()
                .for_each(|shown_maze| files.ask_where(OutputKind::Maze(*format), shown_maze));
            ui.close();
        }
    }
}

/// A field has the keyboard whenever nothing else does. A phone raises its own each time, so there it waits for a tap.
fn keep_focus(field: &Response) {
    if !room::is_touch() && field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

fn paste_ui(ui: &mut Ui, height: f32, files: &mut FileParams, text: &mut String, trouble: &mut Option<String>) {
    ui.label(theme::muted(
        "A share code, a link, or rows of text:\n# obstacle, . free, 2 to 9 terrain, S start, G goal.",
    ));
    let mut is_sent = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    let height = (height - if trouble.is_some() { 190.0 } else { 130.0 }).clamp(64.0, 260.0);
    widgets::scroll(ui, height, |ui| {
        let example = RichText::new("S..#....\n.#.#.##.\n...5...G").monospace();
        let rows = ((height - 16.0) / 18.0).clamp(3.0, room::by_input(9.0, 5.0)) as usize;
        let field =
            TextEdit::multiline(text).code_editor().lock_focus(false).hint_text(example).desired_rows(rows).margin(8);
        let field = ui.add(field.desired_width(f32::INFINITY));
        field.ctx.accesskit_node_builder(field.id, |node| node.set_label("Maze or code"));
        keep_focus(&field);
        trouble.take_if(|_| field.changed());
    });
    if let Some(trouble) = trouble {
        ui.colored_label(theme::colours().alert, trouble.as_str());
    }
    ui.add_space(2.0);
    is_sent |=
        ui.add_sized([110.0, room::target(30.0)], widgets::primary("Open")).hint("Open it  [Ctrl+Enter]").clicked();
    if text.len() > LONGEST_SHOWN {
        files.pending.open(Input::Pasted(std::mem::take(text)));
    } else if is_sent {
        files.pending.open(Input::Pasted(text.clone()));
    }
}

fn name_ui(ui: &mut Ui, files: &mut FileParams, name: &mut String) {
    ui.label(theme::muted("The ending of the name chooses the format. A .legwork file keeps everything."));
    let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let field =
        ui.add(TextEdit::singleline(name).margin(if room::is_wide() { 8 } else { 13 }).desired_width(f32::INFINITY));
    widgets::label(&field, "File name");
    keep_focus(&field);
    let is_clicked =
        ui.add_sized([110.0, room::target(30.0)], widgets::primary("Download")).hint("Download it  [Enter]").clicked();
    if let Some(shown_maze) = files.shown_maze().filter(|_| (is_entered || is_clicked) && !name.trim().is_empty()) {
        let path = PathBuf::from(name.trim());
        let path = if path.extension().is_none() { path.with_extension("legwork") } else { path };
        files.write(OutputKind::Maze(FileFormat::Legwork), shown_maze, path);
        ui.close();
    }
}

fn export_ui(
    ui: &mut Ui,
    files: &mut FileParams,
    task: &mut Task<ExportProgress>,
    share: &mut f32,
    path: &std::path::Path,
) {
    match task.poll() {
        Some(ExportProgress::Working(done)) => *share = done,
        Some(ExportProgress::Done(bytes)) => {
            let saved = dialogs::deliver(path, &bytes);
            files.commands.write_message(saved.map_or_else(Notice::Trouble, Notice::News));
            ui.close();
        }
        None if !task.is_running() => ui.close(),
        None => {}
    }
    ui.ctx().request_repaint();
    ui.horizontal(|ui| {
        ui.spinner();
        ui.label(format!("{:.0}% done", *share * 100.0));
    });
    ui.add(ProgressBar::new(*share).fill(theme::colours().accent).desired_height(8.0));
    ui.add_space(4.0);
    if ui.button("Cancel").hint("Stop, and write nothing  [Escape]").clicked() {
        ui.close();
    }
}

/// Shown while a file is dragged over the window.
pub(super) fn drop_target_ui(ctx: &Context) {
    let (painter, whole) =
        (ctx.layer_painter(LayerId::new(egui::Order::Foreground, "drop".into())), ctx.content_rect());
    painter.rect_filled(whole, 0, theme::colours().backdrop.gamma_multiply(0.85));
    painter.rect_stroke(whole.shrink(24.0), 16, (2.0, theme::colours().accent), StrokeKind::Inside);
    painter.text(
        whole.center(),
        Align2::CENTER_CENTER,
        "Drop a maze file to open it",
        theme::bold(24.0),
        theme::colours().accent,
    );
}
