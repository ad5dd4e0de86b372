//! The form of the window, and whether a finger is working it.
//!
//! A wide room has a mouse, and its panels stand side by side. Every other room is compact: its panels are sheets, and
//! its text and controls are never smaller than a phone needs.

use std::cell::Cell;

use bevy_egui::egui::Vec2;

/// The smallest text in a compact room, in points.
pub const LEAST_TEXT: f32 = 14.0;
/// The smallest side of a control in a compact room, in points.
pub const LEAST_TARGET: f32 = 44.0;
/// With less width than this nothing can stand beside a board, however short the room is.
const LEAST_SIDEWAYS: f32 = 560.0;

/// How a screen is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Wide,
    Upright,
    Sideways,
}

/// What a frame is laid out for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub form: Form,
    pub is_touch: bool,
}

thread_local! {
    /// A frame's whole interface is drawn on one thread, and tests run a game on each of several.
    static ROOM: Cell<Room> = const { Cell::new(Room { form: Form::Wide, is_touch: false }) };
}

impl Room {
    /// A room of `size`, which is wide if it has a mouse and at least `least_wide`.
    pub fn new(size: Vec2, least_wide: Vec2, is_touch: bool) -> Self {
        let form = if !is_touch && (size - least_wide).min_elem() > -1.0 {
            Form::Wide
        } else if size.x > size.y.max(LEAST_SIDEWAYS) {
            Form::Sideways
        } else {
            Form::Upright
        };
        Self { form, is_touch }
    }

    /// Lays out for this room from now on.
    pub fn choose(self) {
        ROOM.set(self);
    }
}

pub fn form() -> Form {
    ROOM.get().form
}

pub fn is_wide() -> bool {
    form() == Form::Wide
}

/// Whether the user taps, and so has no pointer to rest, no wheel and no keys.
pub fn is_touch() -> bool {
    ROOM.get().is_touch
}

/// This size of text, or the smallest that the room allows.
pub fn text(size: f32) -> f32 {
    if is_wide() { size } else { size.max(LEAST_TEXT) }
}

/// This side of a control, or the smallest that the room allows.
pub fn target(side: f32) -> f32 {
    if is_wide() { side } else { side.max(LEAST_TARGET) }
}

/// Whichever suits the user's hand.
pub fn by_input<T>(mouse: T, touch: T) -> T {
    if is_touch() { touch } else { mouse }
}

/// A prompt that was written for a mouse. Someone who taps reads "tap", and no "  [Key]" at the end of a line.
pub fn wording(prompt: &str) -> String {
    if !is_touch() {
        return prompt.into();
    }
    let lines = prompt.lines().map(|line| match line.rsplit_once("  [") {
        Some((words, keys)) if keys.ends_with(']') => words,
        _ => line,
    });
    let words = [("clicked", "tapped"), ("clicking", "tapping"), ("click", "tap"), ("Click", "Tap")];
    words.iter().fold(lines.collect::<Vec<_>>().join("\n"), |text, (mouse, touch)| text.replace(mouse, touch))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_who_taps_reads_of_no_clicks_and_no_keys() {
        let prompt = "Raise the cost  []]\nClick here, or keep clicking [twice]";
        assert_eq!(wording(prompt), prompt);
        Room { form: Form::Upright, is_touch: true }.choose();
        assert_eq!(wording(prompt), "Raise the cost\nTap here, or keep tapping [twice]");
    }
}
