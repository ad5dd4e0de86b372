//! One lane's search and settings.

use bevy_egui::egui::{Align2, Area, Button, Frame, Key, Order, Popup, Response, Slider, SliderClamping, Ui};

use super::{Dialog, Hint, room, theme, typed};
use crate::{
    Choice,
    game::widgets,
    maze::{Layout, TurnPenalty},
    race::{Algorithm, LaneSettings},
    search::{Heuristic, Weight},
    walk::WalkRule,
};

/// What the lane's search does, and whether it promises the cheapest path as it is set.
pub fn description(lane: &LaneSettings, has_terrain: bool) -> String {
    match lane.doubt(has_terrain) {
        None => format!("{}. It always finds the cheapest path.", lane.algo.help()),
        Some(doubt) => format!("{}. It may miss the cheapest path: {doubt}.", lane.algo.help()),
    }
}

/// The rows of the menu of searches, with those that cannot run here greyed out.
pub fn searches_ui(ui: &mut Ui, lane: &mut LaneSettings, layout: &Layout) {
    widgets::scroll(ui, ui.ctx().content_rect().height() - 60.0, |ui| search_rows_ui(ui, lane, layout));
}

/// The same, for a menu that scrolls by itself.
pub fn search_rows_ui(ui: &mut Ui, lane: &mut LaneSettings, layout: &Layout) {
    let (before, has_terrain) = (*lane, layout.has_terrain());
    for &algo in <Algorithm as clap::ValueEnum>::value_variants() {
        if matches!(algo, Algorithm::Dijkstra | Algorithm::Scout) {
            ui.separator();
        }
        let with = LaneSettings { algo, ..before };
        let objection = with.check_on(layout).err().map(|reason| reason.to_string());
        let row = ui.add_enabled(objection.is_none(), Button::selectable(algo == before.algo, algo.title()));
        if row.hint(description(&with, has_terrain)).disabled_hint(objection.unwrap_or_default()).clicked() {
            *lane = with;
        }
    }
}

/// Every setting that matters to the lane's search. `penalty` is what its Micromouse switch turns on.
pub fn settings_ui(ui: &mut Ui, lane: &mut LaneSettings, has_terrain: bool, penalty: TurnPenalty) {
    if room::is_wide() {
        ui.set_width(230.0);
    }
    ui.label(theme::muted(description(lane, has_terrain)));
    let mut is_mouse = lane.turn_penalty.is_on();
    if widgets::switch(ui, &mut is_mouse, "Micromouse").hint("Give each turn a cost, in this lane only").changed() {
        lane.turn_penalty = if is_mouse { penalty } else { TurnPenalty::default() };
    }
    if is_mouse {
        lane.turn_penalty = turn_cost_ui(ui, lane.turn_penalty).unwrap_or(lane.turn_penalty);
    }
    if lane.algo.is_textbook() {
        walk_ui(ui, &mut lane.walk);
    }
    advanced_ui(ui, lane, &[*lane]);
}

pub fn walk_ui(ui: &mut Ui, walk: &mut WalkRule) -> bool {
    let title = |rule| match rule {
        WalkRule::Known => "Best known way".into(),
        WalkRule::Tree => "Along the tree".into(),
        WalkRule::None => "Teleport".into(),
    };
    widgets::choice_of(ui, "Route", "How the walker gets from one expanded cell to the next", walk, title, |_| None)
}

/// The settings that matter to any of the `affected` lanes, shown as `lane` has them.
pub fn advanced_ui(ui: &mut Ui, lane: &mut LaneSettings, affected: &[LaneSettings]) {
    let matters = |to: fn(Algorithm) -> bool| affected.iter().any(|lane| to(lane.algo));
    let objection = |change: &dyn Fn(LaneSettings) -> LaneSettings| {
        affected.iter().find_map(|&lane| change(lane).check().err()).map(|reason| reason.to_string())
    };
    if matters(Algorithm::is_textbook) {
        widgets::choice(ui, "Marking", "When a cell counts as seen. The two labs differ here", &mut lane.mark);
    }
    if matters(Algorithm::has_ties) {
        widgets::choice(
            ui,
            "Ties",
            "Which of several entries with equal f comes first. It can make the walk many times longer",
            &mut lane.ties,
        );
    }
    if matters(Algorithm::has_heuristic) {
        let mut heuristic = lane.heuristic.unwrap_or(Heuristic::best_for(lane.moves));
        if widgets::choice(
            ui,
            "Estimate",
            "The heuristic: how the path cost from a cell to the goal is guessed",
            &mut heuristic,
        ) {
            lane.heuristic = Some(heuristic).filter(|&heuristic| heuristic != Heuristic::best_for(lane.moves));
        }
    }
    let best = Heuristic::best_for(lane.moves);
    let has_turns = |lane: &LaneSettings| lane.algo == Algorithm::Astar && lane.turn_penalty.is_on();
    if affected.iter().any(has_turns) && lane.heuristic.is_none_or(|heuristic| heuristic == best) {
        let (mut is_on, hint) = (lane.heuristic.is_none(), "A*'s estimate includes the turns that it must still make");
        if widgets::switch(ui, &mut is_on, "Estimate turns").hint(hint).changed() {
            lane.heuristic = (!is_on).then_some(best);
        }
    }
    if matters(|algo| algo == Algorithm::Astar) {
        let (mut weight, hint) = (
            lane.weight.value(),
            "What A* multiplies its estimate by. Above 1 it is faster, but may miss the cheapest path",
        );
        let slider = Slider::new(&mut weight, 1.0..=5.0).max_decimals(2).clamping(SliderClamping::Never);
        let slider = slider.update_while_editing(false).custom_parser(typed::parser(
            ui,
            "Weight",
            1.0..=Weight::nearest(f64::MAX).value(),
            2,
        ));
        if widgets::field(ui, "Weight", hint, |ui| ui.add(slider).hint(hint).changed()) {
            lane.weight = Weight::nearest(weight);
        }
    }
    if matters(|algo| algo == Algorithm::Bfs) {
        widgets::choice(ui, "Queue", "How BFS's queue is built. The results are the same", &mut lane.queue);
    }
    widgets::choice_of(ui, "Moves", "Four neighbours, or eight", &mut lane.moves, Choice::name, |moves| {
        objection(&|lane| LaneSettings { moves, ..lane })
    });
    widgets::choice_of(
        ui,
        "Facing",
        "The way the walker faces on the start",
        &mut lane.heading,
        Choice::name,
        |heading| objection(&|lane| LaneSettings { heading, ..lane }),
    );
}

/// A small window under `button`, which a click on it opens and a click elsewhere closes. A compact room has a dialog.
pub fn settings_window(button: &Response, contents: impl FnOnce(&mut Ui)) {
    let (ctx, id) = (&button.ctx, button.id.with("settings"));
    let mut is_open = ctx.data(|data| data.get_temp(id)).unwrap_or(false) ^ button.clicked();
    if is_open && !room::is_wide() {
        is_open = Dialog::new("Lane settings", 360.0).show(ctx, contents).is_none();
    } else if is_open {
        let had_menu = Popup::is_any_open(ctx);
        let area = Area::new(id).order(Order::Middle).pivot(Align2::RIGHT_TOP).fixed_pos(button.rect.right_bottom());
        let window = area.show(ctx, |ui| Frame::popup(ui.style()).show(ui, contents)).response;
        let is_dismissed = window.clicked_elsewhere() || ctx.input(|input| input.key_pressed(Key::Escape));
        is_open = had_menu || button.clicked() || !is_dismissed;
    }
    ctx.data_mut(|data| _ = data.insert_temp(id, is_open));
}

/// The slider for what a turn costs. Gives the new cost when it is moved.
pub fn turn_cost_ui(ui: &mut Ui, penalty: TurnPenalty) -> Option<TurnPenalty> {
    let (mut value, hint) =
        (penalty.value(), "A quarter turn takes as long as this many steps. Type a number for up to 1000");
    let slider = Slider::new(&mut value, 0.1..=20.0).logarithmic(true).clamping(SliderClamping::Never).max_decimals(2);
    let slider = slider.custom_parser(typed::parser(ui, "Turn cost", 0.01..=1000.0, 2));
    let changed =
        widgets::field(ui, "Turn cost", hint, |ui| ui.add(slider.update_while_editing(false)).hint(hint).changed());
    changed.then(|| TurnPenalty::nearest(value.max(0.01)))
}
