//! What a screen reader is told besides the controls.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        Id,
        accesskit::{Live, Role},
    },
};

use super::{
    screen::Screen,
    workspace::{UiSet, Workspace},
};
use crate::game::{sim::Notice, widgets::speech};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Spoken>()
        .add_systems(OnExit(Screen::Race), |mut spoken: ResMut<Spoken>| spoken.counters.clear())
        .add_systems(EguiPrimaryContextPass, speak.in_set(UiSet::Notices));
}

/// The desktop hands this to AccessKit, and a web page copies it into elements of its own.
#[derive(Resource, Default)]
pub struct Spoken {
    /// A line for each counter of the race, for the user to look up. It changes at most once a second while the race runs.
    pub counters: String,
    /// The last result or notice, to be read out when the reader has a pause.
    pub news: String,
    /// Goes up with each piece of news, which may have the same words as the last.
    pub news_number: u32,
}

fn speak(workspace: Res<Workspace>, mut notices: MessageReader<Notice>, mut spoken: ResMut<Spoken>) {
    let ctx = workspace.ctx();
    let mut news = speech::take_news(ctx);
    news.extend(notices.read().map(|(Notice::News(text) | Notice::Trouble(text))| text.clone()));
    if !news.is_empty() {
        spoken.news = news.join(" ");
        spoken.news_number += 1;
    }
    let lines = spoken.counters.lines().enumerate().map(|(line, text)| (Id::new(("counter", line)), text, Live::Off));
    // A live node is read out when it appears, so each piece of news has a node of its own.
    let news = (Id::new(("news", spoken.news_number)), spoken.news.as_str(), Live::Polite);
    for (id, text, live) in lines.chain([news]).filter(|(_, text, _)| !text.is_empty()) {
        ctx.accesskit_node_builder(id, |node| {
            node.set_role(Role::Label);
            node.set_value(text);
            node.set_live(live);
        });
    }
}
