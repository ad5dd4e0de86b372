//! The card that looks inside the selected lane.

use bevy_egui::egui::{Label, ScrollArea, Sense, Ui, vec2};

use super::{
    Frame,
    actions::{Control, Viewing},
    narration,
};
use crate::{
    Choice,
    game::{
        sim::{SimCommand, Target},
        widgets::{self, Hint, action::Action, frontier_view::FrontierView, lane_menu, room, theme},
    },
    search::{QueueKind, Structure},
};

pub(super) const WIDTH: f32 = 290.0;

pub(super) fn inspector_ui(ui: &mut Ui, frame: &mut Frame) {
    let lane = frame.screen.selected;
    let title =
        theme::strong(format!("Inside {}", frame.names[lane]), 16.0).color(theme::legible(frame.race.colour(lane)));
    let close = widgets::title_ui(ui, Label::new(title), |ui| {
        if !room::is_wide() {
            widgets::act(ui.add(widgets::primary("Next cell")), Control::Leap(1), &mut frame.controls);
        }
    });
    widgets::label(&close, "Close");
    frame.viewing.extend(close.hint(Viewing::Inspect.binding().tooltip()).clicked().then_some(Viewing::Inspect));
    match room::is_wide() {
        true => structure_ui(ui, frame),
        false => {
            _ = ScrollArea::vertical().id_salt("inside").auto_shrink(false).show(ui, |ui| {
                widgets::focus::scroll_by_keys(ui, "Frontier's cells");
                structure_ui(ui, frame)
            })
        }
    }
}

fn structure_ui(ui: &mut Ui, frame: &mut Frame) {
    let (race, lane) = (frame.race, frame.screen.selected);
    let state = &race.frontier.lanes[lane];
    let structure = state.guide.driver().structure();
    // A fixed height, so that the structure does not jump about as the sentence changes length.
    let (told, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), if room::is_wide() { 72.0 } else { 52.0 }), Sense::hover());
    widgets::paragraph(ui, told, &narration::last_step(race, lane), theme::plain(13.5), theme::colours().text);
    ui.separator();

    let Some(structure) = structure else {
        let description = lane_menu::description(state.guide.settings(), race.active.grid.has_terrain());
        ui.label(theme::muted(format!("{description} It has no single stack, queue or heap to show.")));
        return;
    };
    if frame.is_yours(lane) {
        ui.label(
            theme::muted("Legwork cannot see your frontier. This is the one that your run is most like.")
                .font(theme::plain(12.0)),
        );
    } else if matches!(structure, Structure::Circular { .. } | Structure::Linked { .. }) {
        ui.horizontal(|ui| {
            for (kind, title) in [(QueueKind::Array, "Circular array"), (QueueKind::List, "Linked list")] {
                ui.selectable_value(&mut frame.lanes[lane].queue, kind, title).hint(kind.help());
            }
        });
        if frame.lanes[lane].queue != state.guide.settings().queue {
            // The results are the same, so the race can go on from the same moment.
            frame.commands.push(SimCommand::Seek(Target::Time(race.clock.now())));
        }
    }
    let view = FrontierView {
        grid: &race.active.grid,
        lane: state,
        colour: theme::legible(frame.race.colour(lane)),
        lit: frame.screen.pointed,
    };
    frame.pointed = view.taken_ui(ui).or(view.show(ui)).or(frame.pointed);
}
