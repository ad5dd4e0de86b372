//! The keyboard alone reaches and works every control.

use std::collections::{BTreeMap, HashSet};

use bevy_egui::egui::{Event, Order, Popup, Shape, WidgetRect, accesskit::Role};

use super::{recording::Recording, scenes};
use crate::game::{
    Mode,
    harness::{Harness, key_events},
    shell::Screen,
    widgets::theme,
};

/// What a pointer can work now, apart from egui's own scroll bars and backdrops.
pub(super) fn controls(frame: &Recording, game: &Harness) -> Vec<WidgetRect> {
    let ctx = game.ctx();
    let menu = ctx.memory(|memory| memory.layer_ids().collect::<Vec<_>>());
    let menu = menu.into_iter().find(|layer| Popup::is_id_open(&ctx, layer.id));
    let window = frame.widgets.iter().find(|it| it.layer_id.order == Order::Middle && it.sense.is_focusable());
    let menu = menu.or(window.map(|it| it.layer_id));
    let is_control = |it: &&WidgetRect| {
        let role = frame.node(it).map(|node| node.role());
        let is_frame =
            it.id == it.layer_id.id.with("move") || matches!(role, Some(Role::ScrollBar | Role::GenericContainer));
        let is_reachable =
            ctx.memory(|memory| memory.allows_interaction(it.layer_id)) && menu.is_none_or(|menu| menu == it.layer_id);
        it.enabled
            && (it.sense.senses_click() || it.sense.is_focusable())
            && !is_frame
            && frame.node(it).is_none_or(|node| !node.is_hidden())
            && is_reachable
    };
    frame.widgets.iter().filter(is_control).copied().collect()
}

fn focused(game: &Harness) -> Option<WidgetRect> {
    let id = game.ctx().memory(|memory| memory.focused())?;
    game.ctx().viewport(|viewport| viewport.prev_pass.widgets.get(id).copied())
}

fn name(frame: &Recording, control: &WidgetRect) -> String {
    let name =
        frame.node(control).and_then(|node| if node.role() == Role::Label { node.value() } else { node.label() });
    name.unwrap_or_default().into()
}

fn focused_name(game: &Harness) -> String {
    focused(game).map(|control| name(&Recording::of(game), &control)).unwrap_or_default()
}

/// Presses Tab until the control with this name has the focus.
#[track_caller]
pub(super) fn tab_to(game: &mut Harness, wanted: &str) {
    let is_reached = (0..150).any(|_| {
        game.press("Tab");
        focused_name(game) == wanted
    });
    assert!(is_reached, "Tab never reaches {wanted:?}");
}

fn check(window: [u32; 2]) {
    let mut faults = BTreeMap::new();
    scenes::for_each(false, window, |game, scene| {
        let (start, mut reached) = (Recording::of(game), HashSet::new());
        let wanted = controls(&start, game);
        let mut report = |control: &WidgetRect, fault: &str| {
            let role = start.node(control).map(|node| node.role());
            faults
                .entry(format!("{role:?} {:?} at {:?} {fault}", name(&start, control), control.rect))
                .or_insert(scene.to_owned());
        };
        loop {
            game.frame(key_events("Tab"));
            let Some(control) = focused(game).filter(|control| reached.insert(control.id)) else { break };
            let is_seen = |it: WidgetRect| it.interact_rect.contains(it.rect.center());
            if !(0..6).any(|_| focused(game).is_some_and(is_seen) || (game.frame(Vec::new()), false).1) {
                report(&control, "is out of view when it has the focus");
            }
            let middle = focused(game).unwrap_or(control).rect.center();
            let is_ring = |shape: &Shape| matches!(shape, Shape::Rect(it) if it.rect.contains(middle) && it.stroke == (2.0, theme::colours().text).into());
            if !Recording::of(game).shapes.iter().any(|clipped| is_ring(&clipped.shape)) {
                report(&control, "has no ring");
            }
        }
        for control in &wanted {
            if !reached.contains(&control.id) {
                report(control, "is not reached by Tab");
            }
            if !name(&start, control).chars().any(char::is_alphanumeric) {
                report(control, "has no name");
            }
        }
        game.ctx().memory_mut(|memory| memory.stop_text_input());
        game.input(vec![Event::PointerGone]);
    });
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn tab_reaches_every_control_and_each_has_a_name_and_a_ring() {
    check([1280, 720]);
}

#[test]
fn tab_reaches_every_control_in_a_narrow_window() {
    check([390, 720]);
}

fn paused_race() -> Harness {
    let mut game = scenes::open(Mode::Race, [1280, 720]);
    game.press("Space R");
    game.send(crate::game::sim::SimCommand::Play(false));
    game
}

#[test]
fn space_presses_the_focused_control_alone_until_escape_gives_it_back() {
    let mut game = paused_race();
    tab_to(&mut game, "Look inside");
    let before = game.text();
    game.press("Space");
    assert!(game.text() != before && !game.read(|race| race.clock.is_playing()));
    game.press("Escape Space");
    assert!(game.read(|race| race.clock.is_playing()));
    game.press("Shift+Tab Tab");
    assert_eq!(focused_name(&game), "Look inside");
}

#[test]
fn a_menu_takes_the_focus_keeps_it_and_gives_it_back() {
    let mut game = paused_race();
    tab_to(&mut game, "Lane 1: DFS");
    game.press("Enter");
    assert_eq!(focused_name(&game), "DFS");
    game.press("Shift+Tab Tab Down Down Enter");
    assert_eq!(game.read(|race| race.lanes()[0].algo), crate::race::Algorithm::Astar);
    assert!(!Popup::is_any_open(&game.ctx()));
    assert_eq!(focused_name(&game).split(':').next(), Some("Lane 1"));

    tab_to(&mut game, "Help");
    game.press("Enter");
    game.assert_shows("Start the tour");
    game.press("Escape");
    assert_eq!(focused_name(&game), "Help");
}

#[test]
fn the_arrows_move_a_slider_and_the_timeline() {
    let mut game = paused_race();
    let speed = game.read(|race| race.clock.speed);
    tab_to(&mut game, "Playback speed");
    game.press("Right Right");
    assert_ne!(game.read(|race| race.clock.speed), speed);
    tab_to(&mut game, "Timeline");
    let times = ["", "Ctrl+Right", "Left Left"].map(|keys| (game.press(keys), game.read(|race| race.clock.now())).1);
    assert!(times[0] < times[2] && times[2] < times[1], "{times:?}");
}

#[test]
fn the_arrows_point_at_a_cell_of_a_race() {
    let mut game = paused_race();
    tab_to(&mut game, "Board 2");
    game.press("Ctrl+Up Ctrl+Left Down Right Right");
    game.assert_shows("Row 1, column 2");
    assert_eq!(game.read(|race| race.clock.now()), crate::maze::Cost::ZERO);
}

#[test]
fn a_focused_board_is_still_painted_and_walked_by_the_keys() {
    let mut game = scenes::open(Mode::Edit, [1280, 720]);
    let before = game.read(|race| race.setup.maze().clone());
    tab_to(&mut game, "Board");
    game.press("Right Right Down Space Right Space Right Space");
    assert!(game.read(|race| race.setup.maze().clone()) != before);
    assert_eq!(focused_name(&game), "Board");

    let mut game = scenes::open(Mode::Fog, [1280, 720]);
    game.press("Escape");
    tab_to(&mut game, "First steps");
    game.press("Right");
    assert_ne!(focused_name(&game), "First steps");
    game.press("Left");
    game.press("Enter");
    tab_to(&mut game, "Maze");
    game.press("Right");
    game.run_to_rest();
    assert_eq!(game.read(|race| race.counters(0).walk_steps), Some(1));
    game.press("Escape");
    assert!(game.screen() == Screen::Play && game.has("Maze") && focused(&game).is_none());
}
