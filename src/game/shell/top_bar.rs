//! The bar along the top, with a tab for each screen.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Button, Key, Layout, vec2},
};

use super::{
    help::{AddHelp, Help},
    screen::Screen,
    workspace::{UiSet, Workspace},
};
use crate::{
    game::widgets::{
        self,
        action::{Action, Binding},
        art::paint_art,
        icon, room, theme,
    },
    picture::{Art, palette},
};

pub(super) fn plugin(app: &mut App) {
    app.add_help::<ShellAction>("Everywhere", None)
        .add_systems(EguiPrimaryContextPass, top_bar_ui.in_set(UiSet::Shell));
}

#[derive(Clone, Copy, PartialEq)]
enum ShellAction {
    Open(Screen),
    Help,
}

impl Action for ShellAction {
    const ALL: &'static [Self] = &[
        Self::Open(Screen::Race),
        Self::Open(Screen::Edit),
        Self::Open(Screen::Lab),
        Self::Open(Screen::Mouse),
        Self::Open(Screen::Play),
        Self::Help,
    ];

    fn binding(self) -> Binding {
        match self {
            Self::Open(Screen::Race) => Binding::new(Key::F1, "Race", "Watch searches race on one maze"),
            Self::Open(Screen::Edit) => Binding::new(Key::F2, "Edit", "Draw your own maze"),
            Self::Open(Screen::Lab) => Binding::new(Key::F3, "Lab", "Run thousands of mazes and chart them"),
            Self::Open(Screen::Mouse) => Binding::new(Key::F4, "Mouse", "A micromouse run, in real seconds"),
            Self::Open(Screen::Play | Screen::Tour) => Binding::new(Key::F5, "Play", "You against the algorithms"),
            Self::Help => Binding::new(Key::Questionmark, "Help", "What this screen does, and every key"),
        }
    }
}

fn top_bar_ui(
    (mut workspace, mut help): (ResMut<Workspace>, ResMut<Help>),
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    // A clicker's start button sends F5, which must not leave the lecture.
    if !workspace.has_bar() {
        return workspace.free_bar = None;
    }
    let mut ui = workspace.bar_ui();
    let mut done = ShellAction::pressed(workspace.ctx());

    let width = ui.available_width();
    if width > 460.0 {
        let (logo, _) = ui.allocate_exact_size(vec2(28.0, 28.0), egui::Sense::hover());
        paint_art(ui.painter(), Art::WALKER, palette::ACCENT, logo, std::f32::consts::FRAC_PI_2);
    }
    if room::is_wide() {
        ui.label(theme::strong("Legwork", 19.0));
        ui.add_space((theme::SIDE_WIDTH + theme::GAP - ui.cursor().left()).max(0.0));
    }
    let tabs = ShellAction::ALL.iter().copied().filter(|&action| action != ShellAction::Help);
    // On a phone the tabs share what File and Help leave, so that the gaps between their words are even.
    let width_of = |tab: ShellAction| widgets::fitted(&ui, tab.binding().label, theme::bold(14.5), width).size().x;
    let spare = width - 108.0 - tabs.clone().map(width_of).sum::<f32>();
    let padding = (spare / (2 * tabs.clone().count()) as f32).floor().clamp(5.0, 14.0);
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing.x) =
        if room::is_wide() { (vec2(14.0, 4.0), 4.0) } else { (vec2(padding, 4.0), 0.0) };
    for action in tabs {
        let is_open = action == ShellAction::Open(**screen);
        let title = theme::strong(action.binding().label, 14.5).color(if is_open {
            theme::colours().accent
        } else {
            theme::colours().muted
        });
        let tab = match room::is_wide() {
            true => ui.add(Button::new(title).frame_when_inactive(is_open)),
            false => widgets::pill(&mut ui, title, is_open.then(|| theme::colours().control), 0.0),
        };
        widgets::act(tab, action, &mut done);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets::act(widgets::icon_button(ui, icon::HELP, 30.0, false), ShellAction::Help, &mut done);
        workspace.free_bar = Some(ui.available_rect_before_wrap());
    });
    for action in done {
        match action {
            ShellAction::Open(tab) => NextState::set_if_neq(&mut next_screen, tab),
            ShellAction::Help => help.is_open = true,
        }
    }
}
