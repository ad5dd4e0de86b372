//! A finger on the screen, with the events that bevy_egui makes of one.

use bevy_egui::egui::{Event, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};

use super::Harness;
use crate::maze::Pos;

pub(super) fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }
}

/// The first finger also moves the pointer.
fn first_finger(phase: TouchPhase, pos: Pos2) -> Vec<Event> {
    let button =
        |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Default::default() };
    match phase {
        TouchPhase::Start => vec![touch(0, phase, pos), Event::PointerMoved(pos), button(true)],
        TouchPhase::Move => vec![touch(0, phase, pos), Event::PointerMoved(pos)],
        TouchPhase::End | TouchPhase::Cancel => vec![touch(0, phase, pos), button(false), Event::PointerGone],
    }
}

impl Harness {
    /// Taps what has this label, after scrolling to it.
    #[track_caller]
    pub fn tap(&mut self, label: &str) {
        let place = self.scroll_to(label);
        self.tap_at(place);
    }

    /// Taps a cell of the board with this label.
    pub fn tap_cell(&mut self, board: &str, pos: Pos) {
        self.tap_at(self.cell(board, pos));
    }

    /// Taps a place on the screen, late enough after the last tap not to make a double one.
    pub fn tap_at(&mut self, pos: Pos2) {
        self.elapsed += std::time::Duration::from_secs(1);
        self.frame(first_finger(TouchPhase::Start, pos));
        self.input(first_finger(TouchPhase::End, pos));
    }

    /// Draws a finger through `places`, and lifts it at rest, so that nothing flies on.
    pub fn swipe(&mut self, places: &[Pos2]) {
        self.frame(first_finger(TouchPhase::Start, places[0]));
        for pair in places.windows(2) {
            (1..=4)
                .for_each(|part| self.frame(first_finger(TouchPhase::Move, pair[0].lerp(pair[1], part as f32 / 4.0))));
        }
        (0..4).for_each(|_| self.frame(Vec::new()));
        self.input(first_finger(TouchPhase::End, places[places.len() - 1]));
    }

    /// Holds a finger on what has this label. Gives the text on the screen just before it is lifted.
    #[track_caller]
    pub fn hold(&mut self, label: &str) -> String {
        let place = self.scroll_to(label);
        self.frame(first_finger(TouchPhase::Start, place));
        (0..1200 / self.frame_time.as_millis()).for_each(|_| self.frame(Vec::new()));
        let text = self.text();
        self.input(first_finger(TouchPhase::End, place));
        text
    }

    /// Puts two fingers down round `centre`, and moves the second until they are `factor` times as far apart.
    pub fn pinch(&mut self, centre: Pos2, factor: f32) {
        let first = centre - vec2(15.0, 0.0);
        let second = |part: u8| first + vec2(30.0 * factor.powf(f32::from(part) / 4.0), 0.0);
        self.frame(first_finger(TouchPhase::Start, first));
        self.frame(vec![touch(1, TouchPhase::Start, second(0))]);
        (0..=4).for_each(|part| self.frame(vec![touch(1, TouchPhase::Move, second(part))]));
        self.frame(vec![touch(1, TouchPhase::End, second(4))]);
        self.input(first_finger(TouchPhase::End, first));
    }

    /// Scrolls by finger until the middle of what has this label can be seen, and gives that place.
    #[track_caller]
    pub fn scroll_to(&mut self, label: &str) -> Pos2 {
        for _ in 0..40 {
            let (place, areas) = (self.find(label).center(), self.scrolling_areas());
            let is_in_view = self.reachable().any(|control| control.name == label && control.seen.contains(place));
            let area = areas.iter().rev().find(|area| area.x_range().contains(place.x));
            let Some(area) = area.filter(|area| !is_in_view && !area.contains(place)) else { return place };
            // Down the left edge, where the labels are and no slider takes the finger.
            let (edge, reach) = (area.left_center() + vec2(3.0, 0.0), area.height() * 0.4);
            let by = vec2(0.0, ((place.y - edge.y) / 2.0).clamp(-reach, reach));
            self.swipe(&[edge + by, edge - by]);
        }
        panic!("{label:?} cannot be scrolled to");
    }
}
