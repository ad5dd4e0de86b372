//! The buttons at the foot of a level's card, and the arrows for a finger. Each stands for a key.

use bevy_egui::egui::{Button, Rect, Ui, Vec2, vec2};

use super::input::{ArrowKey, PlayAction, PlayKey};
use crate::{
    game::widgets::{self, Hint, art::paint_art, room, theme},
    maze::{
        Heading::{self, East, North, South, West},
        Pos,
    },
    picture::{Art, Stance},
};

const ARROW: Art = Art(include_str!("../../../../assets/icons/arrow.svg"));
const GAP: f32 = 6.0;
const PAD_ROW: f32 = 44.0;

/// The buttons that stand for the arrow keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pad {
    /// All four, laid out as on a keyboard.
    Arrows,
    /// The same in one row, where there is little room.
    ArrowRow,
    /// The Hendrix lab's three.
    Steering,
}

impl Pad {
    /// Someone with a mouse has the keys.
    pub fn new(steers: bool) -> Option<Self> {
        if steers { Some(Self::Steering) } else { room::is_touch().then_some(Self::Arrows) }
    }

    fn height(self) -> f32 {
        if self == Self::Arrows { 2.0 * PAD_ROW + GAP } else { PAD_ROW }
    }

    fn show(self, ui: &mut Ui, rect: Rect, done: &mut Vec<ArrowKey>) {
        let places: Vec<(Heading, Rect)> = match self {
            Self::Steering => [West, North, East].into_iter().zip(columns(rect, 3)).collect(),
            Self::ArrowRow => [West, North, South, East].into_iter().zip(columns(rect, 4)).collect(),
            Self::Arrows => {
                let thirds: Vec<_> = columns(rect, 3).collect();
                let (up, down) =
                    (thirds[1].with_max_y(rect.top() + PAD_ROW), thirds[1].with_min_y(rect.bottom() - PAD_ROW));
                vec![(West, thirds[0]), (North, up), (South, down), (East, thirds[2])]
            }
        };
        for (side, place) in places {
            let word = match side {
                _ if self != Self::Steering => "",
                West => "Left",
                East => "Right",
                _ => "Forward",
            };
            widgets::act(ui.place(place, Button::new(word).corner_radius(10)), ArrowKey::arrow(side), done);
            if word.is_empty() {
                let square = Rect::from_center_size(place.center(), Vec2::splat(28.0));
                paint_art(
                    ui.painter(),
                    ARROW,
                    theme::current().text,
                    square,
                    Stance::standing(Pos::default(), side).angle,
                );
            }
        }
    }
}

/// `row`, cut into `count` equal parts.
fn columns(row: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let step = (row.width() + GAP) / count as f32;
    (0..count).map(move |at| Rect::from_min_size(row.min + vec2(step * at as f32, 0.0), vec2(step - GAP, row.height())))
}

/// What can be pressed just now.
#[derive(Clone, Default)]
pub(super) struct Buttons {
    pub pad: Option<Pad>,
    /// The bright one that Enter stands for, and whether it is enabled.
    pub confirm: Option<(String, bool)>,
    pub others: Vec<(&'static str, PlayAction)>,
}

impl Buttons {
    pub fn new(confirm: impl Into<String>, others: &[(&'static str, PlayAction)]) -> Self {
        Self { pad: None, confirm: Some((confirm.into(), true)), others: others.into() }
    }

    /// The height of the pad, of the bright button's row, and of the others' if they have their own.
    fn rows(&self) -> [Option<f32>; 3] {
        let has_own_row = room::is_wide() && !self.others.is_empty();
        [self.pad.map(Pad::height), self.confirm.as_ref().map(|_| room::target(34.0)), has_own_row.then_some(28.0)]
    }

    /// With the gap above them.
    pub fn height(&self) -> f32 {
        self.rows().into_iter().flatten().map(|row| row + GAP).sum()
    }

    /// The same, with the arrows in one row if they would be higher than `most`.
    pub fn fitted(&self, most: f32) -> Self {
        let is_tight = self.pad == Some(Pad::Arrows) && self.height() > most;
        Self { pad: if is_tight { Some(Pad::ArrowRow) } else { self.pad }, ..self.clone() }
    }

    /// Draws them at the foot of `card`, and gives the part of it that is left.
    pub fn show(&self, ui: &mut Ui, card: Rect, clicked: &mut Vec<PlayKey>) -> Rect {
        let body = card.with_max_y(card.bottom() - self.height());
        let (mut bottom, mut arrows, mut done) = (body.bottom(), Vec::new(), Vec::new());
        let [pad, mut main, second] = self.rows().map(|height| {
            let top = bottom + GAP;
            bottom = top + height?;
            Some(Rect::from_x_y_ranges(card.x_range(), top..=bottom))
        });
        self.pad.zip(pad).into_iter().for_each(|(pad, rect)| pad.show(ui, rect, &mut arrows));
        let mut places: Vec<Rect> = second.into_iter().flat_map(|row| columns(row, self.others.len())).collect();
        if let (None, Some(main)) = (second, &mut main) {
            for (label, _) in &self.others {
                let width = widgets::fitted(ui, label, theme::plain(15.0), f32::INFINITY).size().x + 26.0;
                places.push(main.with_max_x(main.left() + width));
                main.min.x += width + GAP;
            }
        }
        for (&(label, action), place) in self.others.iter().zip(places) {
            let button = ui.place(place, Button::new(label));
            widgets::act(button, action, &mut done);
        }
        if let Some(((label, is_enabled), place)) = self.confirm.as_ref().zip(main) {
            let button = if *is_enabled { widgets::primary(label) } else { Button::new(label) };
            let button = ui.place(place, |ui: &mut Ui| ui.add_enabled(*is_enabled, button));
            done.extend(button.hint(format!("{label}  [Enter]")).clicked().then_some(PlayAction::Confirm));
        }
        clicked.extend(arrows.into_iter().map(PlayKey::from).chain(done.into_iter().map(PlayKey::from)));
        body
    }
}
