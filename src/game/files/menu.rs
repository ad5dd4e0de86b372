//! The File button in the top bar, with the maze's name beside it, and its menu.

use bevy_egui::egui::{Align, Button, Label, Layout, Popup, PopupCloseBehavior, Response, Sense, Ui, Vec2, vec2};

use super::{
    actions::{FileAction, MENU, menu_id},
    drawings::KeptDrawing,
    home::{self, MazeFile},
    params::FileParams,
    reading::Input,
};
use crate::game::{
    saved::ReloadShared,
    shell::Screen,
    widgets::{self, Hint, action::Action, icon, room, theme},
};

pub(super) fn menu_ui(ui: &mut Ui, files: &mut FileParams, done: &mut Vec<FileAction>) {
    ui.spacing_mut().button_padding = vec2(if room::is_wide() { 12.0 } else { 10.0 }, 4.0);
    let button = match room::is_wide() {
        true => ui.button(theme::strong("File ▾", 14.0)),
        false => widgets::pill(ui, theme::strong("File", 14.0), Some(theme::colours().control), 0.0),
    };
    let button = button.hint(FileAction::Menu.binding().tooltip());
    widgets::label(&button, "File");
    if button.clicked() || done.contains(&FileAction::Menu) {
        files.commands.write_message(ReloadShared);
    }
    if !room::is_wide() {
        if files.shows_document() && files.document.is_unsaved() {
            ui.painter().circle_filled(button.rect.right_top() + vec2(-3.0, 8.0), 4.0, theme::colours().accent);
        }
        MENU.opened_by(button);
        return MENU.show(ui.ctx(), |ui| {
            if let Some(status) = status(files) {
                ui.label(theme::muted(status));
            }
            rows_ui(ui, files, done);
        });
    }
    Popup::menu(&button).id(menu_id()).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(4.0).show(|ui| {
        ui.set_width(290.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 7.0;
        widgets::focus::keep_menu_open(ui);
        widgets::scroll(ui, ui.ctx().content_rect().height() - 72.0, |ui| rows_ui(ui, files, done));
    });
    status_ui(ui, files, done);
}

/// The maze's file, and whether that is up to date.
fn status(files: &FileParams) -> Option<String> {
    match (files.home().map(MazeFile::name), files.shows_document() && files.document.is_unsaved()) {
        (name, false) => name,
        (None, true) => Some("Unsaved drawing".into()),
        (Some(name), true) => Some(format!("{name}, unsaved changes")),
    }
}

fn status_ui(ui: &mut Ui, files: &FileParams, done: &mut Vec<FileAction>) {
    let (home, is_unsaved) = (files.home(), files.shows_document() && files.document.is_unsaved());
    if files.pending.is_busy() {
        ui.spinner();
    }
    let Some(text) = status(files) else { return };
    // A long name leaves the rest of the bar to the notices.
    let room = vec2(240.0, ui.available_height());
    let label = Label::new(theme::muted(text).font(theme::plain(13.0))).truncate().sense(if is_unsaved {
        Sense::click()
    } else {
        Sense::hover()
    });
    let label = ui.allocate_ui(room, |ui| ui.add(label)).inner;
    if is_unsaved {
        widgets::act(label, FileAction::Save, done);
        let (dot, _) = ui.allocate_exact_size(Vec2::splat(8.0), Sense::hover());
        ui.painter().circle_filled(dot.center(), 4.0, theme::colours().accent);
    } else if let Some(home) = home {
        label.hint(home.path.display().to_string());
    }
}

fn rows_ui(ui: &mut Ui, files: &mut FileParams, done: &mut Vec<FileAction>) {
    use FileAction::*;
    let exports: &[FileAction] =
        if **files.screen == Screen::Mouse { &[Png, RouteText, RoutePng] } else { &[Png, Gif] };
    let sharing = &[
        CopyText,
        CopyCode,
        #[cfg(target_arch = "wasm32")]
        CopyEmbed,
        PasteField,
    ];
    let mut groups: [&[FileAction]; 3] = [&[Open, Save, SaveAs, Formats], sharing, exports];
    // On a phone, mazes travel as links more than as files.
    groups.swap(0, room::by_input(0, 1));
    for (number, group) in groups.into_iter().enumerate() {
        if number > 0 {
            ui.separator();
        }
        for &action in group {
            let is_possible = action.objection(files).is_none();
            let keys = room::by_input(action.binding().keys(), String::new());
            let row = ui.add_enabled_ui(is_possible, |ui| row(ui, action.binding().label, &keys));
            widgets::act(row.inner, action, done);
        }
    }

    let drawings = files.drawings.others(files.document.drawing().filter(|_| files.shows_document()));
    if !drawings.is_empty() {
        heading(ui, "Unsaved drawings");
    }
    drawings.into_iter().for_each(|drawing| drawing_ui(ui, files, drawing));
    if !files.recent.0.is_empty() {
        heading(ui, "Recent files");
    }
    for path in files.recent.0.clone() {
        if row(ui, &home::file_name(&path), "").hint(path.display().to_string()).clicked() {
            files.pending.open(Input::File(path, None));
        }
    }
}

/// A drawing is deleted only by a second click, since no undo brings it back.
fn drawing_ui(ui: &mut Ui, files: &mut FileParams, drawing: KeptDrawing) {
    let asking = menu_id().with("delete");
    let is_asked = ui.data(|data| data.get_temp::<KeptDrawing>(asking)).is_some_and(|asked| asked == drawing);
    let name = drawing.home.as_ref().map_or("Drawing".into(), MazeFile::name);
    let title = format!("{name}, {} × {}", drawing.size.rows(), drawing.size.cols());
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), room::target(25.0)),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let cross = widgets::icon_button(ui, icon::CLOSE, 22.0, false).hint(if is_asked {
                "Keep it"
            } else {
                "Delete this drawing"
            });
            widgets::label(&cross, "Delete this drawing");
            if cross.clicked() {
                ui.data_mut(|data| {
                    if is_asked {
                        data.remove::<KeptDrawing>(asking)
                    } else {
                        _ = data.insert_temp(asking, drawing.clone())
                    }
                });
            }
            if is_asked
                && ui
                    .button(theme::strong("Delete", 13.0).color(theme::colours().alert))
                    .hint("It cannot be brought back")
                    .clicked()
            {
                files.drawings.delete(&drawing);
            }
            let hint = format!("Bring it back  [{} opens the newest]", FileAction::Restore.binding().keys());
            if row(ui, &title, &drawing.when()).hint(hint).clicked() {
                files.pending.open(Input::KeptDrawing(drawing));
            }
        },
    );
}

fn heading(ui: &mut Ui, title: &str) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.add_space(7.0);
        ui.label(theme::strong(title.to_uppercase(), 11.0).color(theme::colours().muted).extra_letter_spacing(1.0));
    });
}

fn row(ui: &mut Ui, title: &str, aside: &str) -> Response {
    let button = Button::new(title).right_text(theme::muted(aside).font(theme::plain(12.0))).truncate();
    let row = ui.add(button.min_size(vec2(ui.available_width(), room::target(25.0))));
    if row.clicked() {
        ui.close();
    }
    row
}
