//! The settings that change how every screen looks.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Button, Key, Modifiers, Ui},
};

use super::workspace::{UiSet, Workspace};
use crate::game::{
    saved::Settings,
    widgets::{
        self, Hint,
        action::{Action, Binding},
        room, theme,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, apply_looks.in_set(UiSet::Looks))
        // The theme is chosen for a thread.
        .edit_schedule(EguiPrimaryContextPass, |pass| _ = pass.set_executor(SingleThreadedExecutor::new()));
    let text_scale = text_scale(app.world().resource());
    app.world_mut().resource_mut::<Workspace>().text_scale = Some(text_scale);
}

/// In percent.
const TEXT_SIZES: [u16; 6] = [80, 90, 100, 110, 125, 150];

#[derive(Clone, Copy)]
pub(super) enum TextSize {
    Larger,
    Smaller,
    Usual,
}

impl Action for TextSize {
    const ALL: &'static [Self] = &[Self::Larger, Self::Smaller, Self::Usual];

    fn binding(self) -> Binding {
        let binding = match self {
            Self::Larger => Binding::new(Key::Plus, "Larger text", "Make text and controls larger"),
            Self::Smaller => Binding::new(Key::Minus, "Smaller text", "Make text and controls smaller"),
            Self::Usual => Binding::new(Key::Num0, "Usual text size", "Go back to 100%"),
        };
        binding.with(Modifiers::COMMAND)
    }
}

impl TextSize {
    /// The size that this leads to from `size`, if there is one.
    fn after(self, size: u16) -> Option<u16> {
        match self {
            Self::Larger => TEXT_SIZES.into_iter().find(|&larger| larger > size),
            Self::Smaller => TEXT_SIZES.into_iter().rfind(|&smaller| smaller < size),
            Self::Usual => Some(100),
        }
    }

    fn apply(self, settings: &mut Settings) {
        settings.text_size = self.after(percent(settings)).unwrap_or(settings.text_size);
    }
}

/// The stored size may have been edited by hand.
fn percent(settings: &Settings) -> u16 {
    settings.text_size.clamp(TEXT_SIZES[0], TEXT_SIZES[TEXT_SIZES.len() - 1])
}

fn text_scale(settings: &Settings) -> f32 {
    f32::from(percent(settings)) / 100.0
}

fn apply_looks(mut workspace: ResMut<Workspace>, mut settings: ResMut<Settings>) {
    let ctx = workspace.ctx().clone();
    theme::choose(&ctx, settings.light_theme || workspace.is_presenting);
    if !workspace.is_presenting {
        TextSize::pressed_anywhere(&ctx).into_iter().for_each(|change| change.apply(&mut settings));
    }
    if workspace.text_scale.replace(text_scale(&settings)) != workspace.text_scale {
        ctx.request_repaint();
    }
}

/// The controls for them, in a row that may wrap.
pub(super) fn looks_ui(ui: &mut Ui, settings: &mut Settings) {
    let (mut done, size) = (Vec::new(), percent(settings));
    ui.label("Text size");
    for (change, text) in
        [(TextSize::Smaller, "−".to_owned()), (TextSize::Usual, format!("{size}%")), (TextSize::Larger, "+".into())]
    {
        let button = Button::new(text).min_size([30.0, 23.0].map(room::target).into());
        widgets::act(ui.add_enabled(change.after(size).is_some(), button), change, &mut done);
        ui.add_space(-5.0);
    }
    done.into_iter().for_each(|change| change.apply(settings));
    if ui.available_size_before_wrap().x < 300.0 {
        ui.end_row()
    } else {
        ui.add_space(18.0)
    }
    ui.checkbox(&mut settings.light_theme, "Light theme").hint("Dark text on white, for a bright room");
    ui.add_space(8.0);
    ui.checkbox(&mut settings.reduced_motion, "Reduced motion").hint("Leave out movement that is only for decoration");
}
