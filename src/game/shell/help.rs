//! The help overlay: what the open screen is for, and every key.

use std::collections::HashMap;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Key, Ui},
};

use super::{Screen, UiSet, Workspace, looks};
use crate::game::{
    saved::Settings,
    widgets::{
        self, Dialog, Hint,
        action::{Action, Binding},
        room, theme,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Help>()
        .add_help::<looks::TextSize>("Text size", None)
        .add_systems(EguiPrimaryContextPass, help_ui.in_set(UiSet::Overlay));
}

/// What the overlay lists.
#[derive(Resource, Default)]
pub(super) struct Help {
    pub is_open: bool,
    /// Whether it was open a frame ago, so that the key that opens it does not also close it.
    was_open: bool,
    introductions: HashMap<Screen, &'static str>,
    touch_introductions: HashMap<Screen, &'static str>,
    topics: Vec<(&'static str, Option<Screen>, Vec<Binding>)>,
}

/// Lets a screen's plugin put itself in the help.
pub trait AddHelp {
    /// Lists the keys of `A` under `title`, on one screen or on all.
    fn add_help<A: Action>(&mut self, title: &'static str, screen: Option<Screen>) -> &mut Self;
    /// Says in a few sentences what a screen is for, and what the pointer does there.
    fn add_introduction(&mut self, screen: Screen, text: &'static str) -> &mut Self;
    /// The same for someone who taps, if "tap" for "click" is not enough.
    fn add_touch_introduction(&mut self, screen: Screen, text: &'static str) -> &mut Self;
}

impl AddHelp for App {
    fn add_help<A: Action>(&mut self, title: &'static str, screen: Option<Screen>) -> &mut Self {
        let bindings = A::ALL.iter().map(|action| action.binding()).collect();
        self.world_mut().get_resource_or_init::<Help>().topics.push((title, screen, bindings));
        self
    }

    fn add_introduction(&mut self, screen: Screen, text: &'static str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Help>().introductions.insert(screen, text);
        self
    }

    fn add_touch_introduction(&mut self, screen: Screen, text: &'static str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Help>().touch_introductions.insert(screen, text);
        self
    }
}

fn help_ui(
    workspace: Res<Workspace>,
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut help: ResMut<Help>,
    mut settings: ResMut<Settings>,
) {
    let (ctx, is_open) = (workspace.ctx(), help.is_open);
    let was_open = std::mem::replace(&mut help.was_open, is_open);
    if !is_open {
        return;
    }
    let dismissal = Dialog::new(&format!("Help: {:?}", **screen), 900.0).show(ctx, |ui| {
        let for_touch = help.touch_introductions.get(&**screen).filter(|_| room::is_touch());
        if let Some(text) = for_touch.or(help.introductions.get(&**screen)) {
            ui.label(room::wording(text));
        }
        if room::is_touch() {
            ui.label("Hold a finger on a button to read what it does.");
        }
        let tour = "Five cards that show how a search works. It takes about a minute";
        if **screen != Screen::Tour && ui.add(widgets::primary("Start the tour")).hint(tour).clicked() {
            next_screen.set(Screen::Tour);
            ui.close();
        }
        ui.separator();
        ui.horizontal_wrapped(|ui| looks::looks_ui(ui, &mut settings));
        if !room::is_touch() {
            ui.separator();
            keys_ui(ui, &help, **screen);
        }
    });
    if dismissal.is_some() || (was_open && ctx.input(|input| input.key_pressed(Key::Questionmark))) {
        help.is_open = false;
    }
}

fn keys_ui(ui: &mut Ui, help: &Help, screen: Screen) {
    let mut topics: Vec<_> =
        help.topics.iter().filter(|(_, about, _)| about.is_none_or(|about| about == screen)).collect();
    topics.sort_by_key(|(_, about, _)| about.is_none());

    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.columns((ui.available_width() / 280.0).clamp(1.0, 3.0) as usize, |columns| {
        for (title, _, bindings) in topics {
            let shortest = columns.iter_mut().min_by(|one, other| one.cursor().top().total_cmp(&other.cursor().top()));
            let Some(ui) = shortest else { return };
            widgets::section(ui, title);
            for binding in bindings {
                let row = ui.horizontal(|ui| {
                    let keys = ui.label(theme::strong(binding.keys(), 12.5).color(theme::colours().accent));
                    ui.add_space((6.7 * room::text(12.5) - keys.rect.width()).max(0.0));
                    ui.label(binding.label);
                });
                row.response.hint(binding.hint);
            }
        }
    });
}
