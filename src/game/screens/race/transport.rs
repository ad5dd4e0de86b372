//! The bar along the bottom: play, step, the timeline and the speed.

use bevy_egui::egui::{Button, Ui};

use super::{
    Frame,
    actions::{Control, Viewing},
    lecture::LectureAction,
};
use crate::{
    game::{
        sim::{Pace, SimCommand, Speed, Target},
        widgets::{
            self,
            action::Action,
            board::Zoom,
            icon, room, theme,
            transport::{Readout, Timeline, Transport},
        },
    },
    maze::Cost,
    text::{count, readable},
};

pub(super) fn transport_ui(ui: &mut Ui, frame: &mut Frame) {
    let (race, clock) = (frame.race, &frame.race.clock);
    let buttons = &[
        (icon::RESTART, Control::Restart),
        (icon::LEAP_BACK, Control::Leap(-1)),
        (icon::STEP_BACK, Control::Step(-1)),
        (if race.is_moving() { icon::PAUSE } else { icon::PLAY }, Control::PlayOrPause),
        (icon::STEP, Control::Step(1)),
        (icon::LEAP, Control::Leap(1)),
        (icon::END, Control::Finish),
    ];
    let ends = (0..frame.names.len()).filter_map(|lane| Some((lane, race.duration(lane)?)));
    let length = ends.clone().map(|(_, end)| end).fold(clock.furthest(), Cost::max).max(Cost::MOVE).moves();
    // A square-root scale, since one lane often ends thirty times sooner than another.
    let position = |time: Cost| (time.moves() / length).sqrt().min(1.0);
    let (unit, clock_hint) = match clock.pace() {
        Pace::Cells => ("cell", "The race clock: each lane expands one cell, and the clock goes up by 1"),
        Pace::Time => (
            "step",
            "The race clock: it shows the walk cost so far. A plain step adds 1, and a turn adds the turn cost",
        ),
    };
    let timeline = Timeline {
        position: position(clock.now()),
        stages: Vec::new(),
        marks: ends.map(|(lane, end)| (position(end), theme::legible(frame.race.colour(lane)))).collect(),
        clock: Some(Readout {
            text: readable(clock.now().moves().floor(), 0),
            width: 18.0 + 7.2 * readable(length, 0).len() as f32,
            hint: clock_hint,
        }),
        hint: "Drag to any moment. The coloured marks are where each lane ends",
    };
    let speed = clock.speed.per_second();
    let speed_readout = Readout {
        text: if clock.speed == Speed::Flat { "top speed".into() } else { count(speed.round(), unit) + "/s" },
        width: 84.0,
        hint: "How fast the race is shown. It never changes a result  [Up, Down]",
    };
    let response = Transport { buttons, timeline, speed, speeds: 1.0..=Speed::TOP, speed_readout }.show(ui, |ui| {
        if !room::is_wide() {
            return;
        }
        if !frame.is_embedded {
            widgets::button(ui, LectureAction::Present, &mut frame.lecturing);
            let code = Button::new(LectureAction::Code.binding().label).selected(frame.screen.lecture.shows_code);
            widgets::act(ui.add(code), LectureAction::Code, &mut frame.lecturing);
            let inspect = Button::new(Viewing::Inspect.binding().label).selected(frame.screen.is_inspecting);
            widgets::act(ui.add(inspect), Viewing::Inspect, &mut frame.viewing);
        }
        frame.screen.camera.zoom_button(ui, Zoom::Fit, 28.0);
    });

    frame.controls.extend(response.clicked);
    frame.commands.extend(response.speed.map(Speed::nearest).map(SimCommand::SetSpeed));
    let time = response.position.map(|share| if share == 1.0 { length } else { (length * share * share).round() });
    if let Some(target) = time.map(Cost::from_moves).map(Target::Time).filter(|&time| clock.target() != Some(time)) {
        frame.commands.extend([SimCommand::Play(false), SimCommand::Seek(target)]);
    }
}
