//! The panel for the student's search, which takes the place of the side panel while it is open.

use bevy_egui::egui::{
    self, Align, Button, Color32, ComboBox, Label, Layout, Margin, Panel, RichText, ScrollArea, Sense, TextFormat, Ui,
    text::LayoutJob, vec2,
};
use clap::ValueEnum;

use super::{
    actions::OwnAction,
    marks::paint_mark,
    prints::prints_ui,
    program::Program,
    state::{AfterRun, Judged},
};
use crate::{
    Choice,
    check::{Diagnosis, Mistake, Rule, Search},
    game::{
        screens::race::{
            Frame,
            actions::{Setting, Viewing},
        },
        sim::{Counter, SimCommand, Target},
        widgets::{self, Hint, action::Action, room, theme},
    },
    maze::Pos,
    race::MAX_LANES,
    text::printable,
};

const WIDTH: f32 = 316.0;
/// The height of the last section, which stays at the foot.
const FOOT: f32 = 70.0;
const MOST_NAMED_CELLS: usize = 3;
const MOST_DETAIL_LINES: usize = 12;

/// The side panel's way in.
pub fn button_ui(ui: &mut Ui, frame: &mut Frame) {
    let button = Button::new(RichText::new(OwnAction::Panel.binding().label).color(theme::colours().accent));
    ui.spacing_mut().button_padding.x = 2.0;
    let button = ui.add_sized(vec2(ui.available_width(), room::target(23.0)), button);
    if button.clicked() && !room::is_wide() {
        ui.close();
    }
    widgets::act(button, OwnAction::Panel, &mut frame.screen.own_actions);
}

pub fn panel_ui(ui: &mut Ui, frame: &mut Frame) {
    let card = theme::card().outer_margin(Margin { right: theme::GAP as i8, ..Margin::ZERO });
    let panel = Panel::left("your search").exact_size(WIDTH).resizable(false).show_separator_line(false);
    panel.frame(card).show(ui, |ui| {
        let (top, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - FOOT);
        let mut upper = widgets::within(ui, "run", top.with_max_y(top.bottom() - 6.0), Layout::top_down(Align::Min));
        ScrollArea::vertical().auto_shrink(false).show(&mut upper, |ui| {
            title_ui(ui, frame);
            controls_ui(ui, frame);
            result_ui(ui, frame);
        });
        trace_ui(&mut widgets::within(ui, "trace", foot, Layout::top_down(Align::Min)), frame);
    });
}

/// The panel in a compact room, where all of it scrolls.
pub fn dock_ui(ui: &mut Ui, frame: &mut Frame) {
    title_ui(ui, frame);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        controls_ui(ui, frame);
        result_ui(ui, frame);
        trace_ui(ui, frame);
    });
}

fn title_ui(ui: &mut Ui, frame: &mut Frame) {
    let close = widgets::title_ui(ui, Label::new(theme::strong("Your own search", 16.0)), |_| {});
    widgets::label(&close, "Close");
    let hint = format!("Close this panel. Your lane stays  [{}]", OwnAction::Panel.binding().keys());
    frame.screen.own_actions.extend(close.hint(hint).clicked().then_some(OwnAction::Panel));
}

fn controls_ui(ui: &mut Ui, frame: &mut Frame) {
    let (own, asked) = (&mut frame.screen.own, &mut frame.screen.own_actions);
    ui.spacing_mut().item_spacing.x = 13.0;
    asked.extend(own.program.fields_ui(ui).then_some(OwnAction::Run));

    let rule = rule_ui(ui, own.rule);
    if rule != own.rule {
        let clock = &frame.race.clock;
        let now = if clock.is_finished() { Target::FINISH } else { Target::Time(clock.now()) };
        own.set_rule(rule, if frame.race.is_running() { AfterRun::Start } else { AfterRun::Paused(now) });
        ui.ctx().request_repaint();
    }
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.columns(1 + usize::from(Program::CAN_RUN), |columns| {
        let size = vec2(columns[0].available_width(), room::target(28.0));
        if let [ui, _] = columns {
            let (text, action) = match (own.program.is_running(), own.program.is_submitted()) {
                (true, _) => ("Stop", OwnAction::Stop),
                (false, true) => ("Run again", OwnAction::Run),
                (false, false) => ("Run", OwnAction::Run),
            };
            widgets::act(ui.add_sized(size, widgets::primary(text)), action, asked);
        }
        let new_maze = columns[columns.len() - 1].add_sized(size, Button::new(Setting::NewMaze.binding().label));
        widgets::act(new_maze, Setting::NewMaze, &mut frame.changes);
    });
}

fn rule_ui(ui: &mut Ui, mut rule: Option<Rule>) -> Option<Rule> {
    let title = |search: Option<Search>| search.map_or("Any search", |search| search.algorithm().title());
    let (mut search, hint) = (rule.map(|rule| rule.search), "The search that yours is meant to be");
    widgets::field(ui, "Check as", hint, |ui| {
        let menu = ComboBox::from_id_salt("check as").selected_text(title(search)).show_ui(ui, |ui| {
            for option in [None].into_iter().chain(Search::value_variants().iter().copied().map(Some)) {
                let help = option.map_or("The cells may come in any order".into(), Choice::help);
                ui.selectable_value(&mut search, option, title(option)).hint(help);
            }
        });
        menu.response.hint(hint);
    });
    rule = search.map(|search| Rule { search, ..rule.unwrap_or(Rule::of(search)) });
    if let Some(rule) = rule.as_mut().filter(|rule| rule.search.algorithm().has_heuristic()) {
        widgets::choice(ui, "Estimate", "The h that your search is meant to use", &mut rule.heuristic);
    }
    rule
}

fn result_ui(ui: &mut Ui, frame: &mut Frame) {
    let (race, own, asked) = (frame.race, &frame.screen.own, &mut frame.screen.own_actions);
    let maze = race.setup.maze();
    ui.add_space(3.0);
    let Some(judged) = own.judged(maze) else {
        if let Some(trouble) = own.trouble(maze) {
            note_ui(ui, "There is no run to show", theme::colours().alert, &trouble.message, |ui| {
                for line in trouble.details.lines().take(MOST_DETAIL_LINES) {
                    ui.add(Label::new(RichText::new(printable(line)).font(theme::mono(11.0))).wrap());
                }
            });
        } else if own.has_other_maze(maze) {
            let text = "Your trace was made on another maze, so it has no lane here. Undo brings that maze back.";
            note_ui(ui, "A new maze needs a new trace", theme::colours().text, text, |_| {});
        } else if own.is_working() {
            note_ui(ui, "Running…", theme::colours().text, "The race starts when your program has finished.", |_| {});
        } else {
            introduction_ui(ui, asked);
        }
        return;
    };
    verdict_ui(ui, judged, own.program.is_submitted(), asked);
    let Some(lane) = race.frontier.your_number() else {
        if race.setup.your_place().is_none() {
            let text = format!("There are {MAX_LANES} lanes already. Remove one to make room for yours.");
            ui.label(RichText::new(text).color(theme::colours().accent));
        }
        return;
    };
    let mut is_alone = frame.screen.is_focused && frame.screen.selected == lane;
    let switch = widgets::switch(ui, &mut is_alone, "Only your lane");
    widgets::label(&switch, "Only your lane");
    if switch.hint(Viewing::Focus.binding().tooltip()).changed() {
        (frame.screen.is_focused, frame.screen.selected) = (is_alone, lane);
    }
    widgets::section(ui, "Your prints");
    let height = if room::is_wide() { (ui.available_height() - 1.0).max(64.0) } else { 120.0 };
    if let Some(step) = prints_ui(ui, &judged.run.trace, &race.counters(lane), height) {
        let moment = Target::Count(lane, Counter::Expansions, step);
        frame.commands.extend([SimCommand::Play(false), SimCommand::Seek(moment)]);
    }
}

fn introduction_ui(ui: &mut Ui, asked: &mut Vec<OwnAction>) {
    let text = "Write a search in any language. It gets a lane and a walker, and Legwork shows its first mistake.\n\n\
        Your program reads the maze as its input.\nFor each cell that it takes, it prints\n`  expand ROW COL`\n\
        At the end, it prints one of these:\n`  path ROW COL ROW COL ...\n  path none`\n\n\
        A starter does this part for you.";
    note_ui(ui, "Race your own code", theme::colours().text, text, |ui| {
        buttons_ui(ui, &[OwnAction::PythonStarter, OwnAction::JavaStarter], asked);
    });
}

fn verdict_ui(ui: &mut Ui, Judged { run, mistake }: &Judged, is_program: bool, asked: &mut Vec<OwnAction>) {
    let Some(mistake) = mistake else {
        let Some(Rule { search, .. }) = run.rule else {
            let text = "Each step can be walked. To check their order too, choose your search in \"Check as\".";
            return note_ui(ui, "Its order is not checked yet", theme::colours().text, text, |_| {});
        };
        let title = format!("A correct {} on this maze", search.algorithm().title());
        let text = "One maze can hide a mistake. The command `legwork check` tries many mazes.";
        return note_ui(ui, &title, theme::colours().good, text, |_| {});
    };
    let mut text = mistake.message();
    if !is_program && mistake.kind == Diagnosis::WrongStart {
        text += " Or was this trace made on another maze?";
    }
    note_ui(ui, "Your search has a mistake", theme::colours().alert, &text, |ui| {
        key_ui(ui, mistake);
        if !run.trace.is_empty() {
            buttons_ui(ui, &[OwnAction::FirstMistake], asked);
        }
    });
}

/// Names the cells that the board marks.
fn key_ui(ui: &mut Ui, mistake: &Mistake) {
    let mut allowed: Vec<String> = mistake.allowed.iter().take(MOST_NAMED_CELLS).map(Pos::to_string).collect();
    allowed.extend((mistake.allowed.len() > MOST_NAMED_CELLS).then(|| "others".into()));
    let allowed = (!allowed.is_empty()).then(|| (true, format!("Allowed: {}", allowed.join(" or "))));
    for (is_allowed, text) in mistake.cell.map(|cell| (false, format!("Your cell: {cell}"))).into_iter().chain(allowed)
    {
        ui.horizontal_top(|ui| {
            let (place, _) = ui.allocate_exact_size(vec2(16.0, 17.0), Sense::hover());
            paint_mark(ui.painter(), place.center(), 14.0, is_allowed);
            ui.add(Label::new(RichText::new(text).font(theme::plain(12.5))).wrap());
        });
    }
}

/// A box with a title, some words in which `code` stands out, and then `more`.
fn note_ui(ui: &mut Ui, title: &str, ink: Color32, words: &str, more: impl FnOnce(&mut Ui)) {
    egui::Frame::NONE.fill(theme::colours().backdrop).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(theme::strong(title, 14.0).color(ink));
        let styles = [(theme::plain(13.0), theme::colours().text), (theme::mono(12.0), theme::colours().accent)];
        let mut job = LayoutJob::default();
        for (piece, (font, ink)) in printable(words).split('`').zip(styles.iter().cycle()) {
            job.append(piece, 0.0, TextFormat { valign: Align::Center, ..TextFormat::simple(font.clone(), *ink) });
        }
        ui.add(Label::new(job).wrap());
        more(ui);
    });
}

fn buttons_ui(ui: &mut Ui, actions: &[OwnAction], asked: &mut Vec<OwnAction>) {
    ui.spacing_mut().item_spacing.x = 5.0;
    ui.spacing_mut().button_padding.x = 3.0;
    ui.columns(actions.len(), |columns| {
        for (ui, &action) in columns.iter_mut().zip(actions) {
            let button = Button::new(RichText::new(action.binding().label).font(theme::plain(13.0)));
            widgets::act(ui.add_sized(vec2(ui.available_width(), room::target(25.0)), button), action, asked);
        }
    });
}

fn trace_ui(ui: &mut Ui, frame: &mut Frame) {
    let text = room::by_input(
        "You can run it yourself on this maze. Then paste or open its output, the trace, here.",
        "You can run it yourself on this maze. Then open its output, the trace, or paste it in the File menu.",
    );
    ui.add_space(3.0);
    ui.label(theme::muted(text).font(theme::plain(12.5)));
    buttons_ui(ui, &[OwnAction::CopyMaze, OwnAction::SaveMaze, OwnAction::OpenTrace], &mut frame.screen.own_actions);
}
