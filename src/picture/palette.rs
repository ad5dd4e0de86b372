//! Every colour of the game. Lanes differ in lightness as well as hue, for colour-blind people.

use crate::race::{Algorithm, LaneSettings};

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// This colour moved `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share + 0.5) as u8
        }))
    }

    /// This colour with an opacity from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        Self([self.0[0], self.0[1], self.0[2], (opacity * 255.0) as u8])
    }

    /// WCAG 2's contrast ratio of two opaque colours, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let linear = |byte: u8| match f32::from(byte) / 255.0 {
            share if share <= 0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        };
        let [one, other] =
            [self, other].map(|Self([r, g, b, _])| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
        one.max(other) / one.min(other)
    }

    /// What to write with on this colour. One of black and white can be read on anything.
    pub fn ink(self) -> Self {
        [INK, Self::hex(0)].into_iter().find(|ink| ink.contrast(self) >= TEXT_CONTRAST).unwrap_or(WHITE)
    }
}

/// Behind everything.
pub const BACKDROP: Colour = Colour::hex(0x131722);
/// Panels and cards.
pub const CARD: Colour = Colour::hex(0x1C2231);
/// Buttons and fields.
pub const CONTROL: Colour = Colour::hex(0x2A3246);
/// Main text.
pub const TEXT: Colour = Colour::hex(0xECEFF6);
/// Labels and hints.
pub const MUTED: Colour = Colour::hex(0xA6AFC4);
/// The one colour that says "press this".
pub const ACCENT: Colour = Colour::hex(0xF5D27A);
/// Errors, and the goal.
pub const ALERT: Colour = Colour::hex(0xE5484D);

/// The least contrast that WCAG AA allows for text.
const TEXT_CONTRAST: f32 = 4.5;

/// The colours round a board. The board itself is light in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Theme {
    pub backdrop: Colour,
    pub card: Colour,
    pub control: Colour,
    /// A control under the pointer. No fill that text is drawn on is nearer to the text's own lightness.
    pub lit: Colour,
    /// The edge of a field or a switch.
    pub outline: Colour,
    pub text: Colour,
    pub muted: Colour,
    pub accent: Colour,
    /// Text on a button that is filled with `accent`.
    pub on_accent: Colour,
    pub alert: Colour,
    /// For what has gone right.
    pub good: Colour,
}

impl Theme {
    /// For a screen.
    pub const DARK: Self = Self {
        backdrop: BACKDROP,
        card: CARD,
        control: CONTROL,
        lit: Colour::hex(0x353E56),
        outline: Colour::hex(0x6B7692),
        text: TEXT,
        muted: MUTED,
        accent: ACCENT,
        on_accent: INK,
        // The goal's red is too dark to read here.
        alert: Colour::hex(0xF59396),
        good: Colour::hex(0x6FDC9C),
    };

    /// For a projector, and for paper.
    pub const LIGHT: Self = Self {
        backdrop: WHITE,
        card: Colour::hex(0xF1F3F8),
        control: Colour::hex(0xE2E7F0),
        lit: Colour::hex(0xD5DCE9),
        outline: Colour::hex(0x7E889E),
        text: INK,
        muted: Colour::hex(0x4F5A73),
        accent: Colour::hex(0x805300),
        on_accent: WHITE,
        alert: Colour::hex(0xB51F26),
        good: Colour::hex(0x0B6B38),
    };

    /// A search's colour as text or a thin line: as near to it as can be read on every fill.
    pub fn legible(self, colour: Colour) -> Colour {
        let Colour([red, green, blue, opacity]) = colour;
        // Taking grey out first keeps the hue strong. Darkening alone would leave every search a dull brown or slate.
        let grey = if self == Self::DARK { 0 } else { red.min(green).min(blue) / 4 * 3 };
        let strong = Colour([red - grey, green - grey, blue - grey, opacity]);
        let end = if self == Self::DARK { WHITE } else { Colour::hex(0) };
        let mut shades = (0..32u8).map(|step| strong.mix(end, f32::from(step) / 32.0));
        shades.find(|shade| shade.contrast(self.lit) >= TEXT_CONTRAST).unwrap_or(end)
    }
}

/// Free ground.
pub const FLOOR: Colour = Colour::hex(0xF4EFE4);
/// The ground that costs most; cheaper terrain lies between this and [`FLOOR`].
pub const MUD: Colour = Colour::hex(0xA07F52);
/// Obstacles and thin walls.
pub const WALL: Colour = Colour::hex(0x46516C);
/// Obstacles among tiny cells, where the full colour would hide the search.
pub const DISTANT_WALL: Colour = Colour::hex(0x969CAA);
/// Outlines and paths on a board.
pub const INK: Colour = Colour::hex(0x1B2130);
/// What has not been sensed.
pub const FOG: Colour = Colour::hex(0x262D3F);
/// Highlights on a board.
pub const WHITE: Colour = Colour::hex(0xFFFFFF);

/// The colour of a speed that is `share` of the top one. Faster is lighter, for colour-blind people.
pub fn speed(share: f32) -> Colour {
    const RAMP: [Colour; 4] =
        [Colour::hex(0x5B54E0), Colour::hex(0xD8489F), Colour::hex(0xFF9138), Colour::hex(0xFFEE58)];
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let lower = (along as usize).min(RAMP.len() - 2);
    RAMP[lower].mix(RAMP[lower + 1], along - lower as f32)
}

/// The colour that a search has everywhere: on its walker, trail, row and curve.
pub const fn search(algo: Algorithm) -> Colour {
    Colour::hex(match algo {
        Algorithm::Dfs => 0xF2A04A,
        Algorithm::Bfs => 0x56B0EE,
        Algorithm::Astar => 0x3FBF92,
        Algorithm::Dijkstra => 0xA396F2,
        Algorithm::Greedy => 0xDCC73E,
        Algorithm::Bidirectional => 0x7ADCE0,
        Algorithm::Jps => 0xC98BE8,
        Algorithm::Scout => 0xF0836F,
        Algorithm::Surveyor => 0xA9D356,
        Algorithm::Tremaux => 0xC9A27E,
        Algorithm::WallLeft => 0xA9B8D9,
        Algorithm::WallRight => 0xE8C9A0,
        Algorithm::Yours => return YOU,
    })
}

/// The colour of a player, and of a student's own program.
pub const YOU: Colour = Colour::hex(0xE58BC0);

/// The colour of the built-in micromouse.
pub const MOUSE: Colour = Colour::hex(0x3FBF92);

/// A colour for each of `lanes`: its search's own. A second lane of one search borrows a colour that no lane has.
pub fn lanes(lanes: &[LaneSettings]) -> Vec<Colour> {
    use Algorithm::{Bidirectional, Dijkstra, Greedy, Scout, Tremaux};
    let own: Vec<Colour> = lanes.iter().map(|lane| search(lane.algo)).collect();
    let spares = [Dijkstra, Greedy, Scout, Bidirectional, Tremaux].map(search);
    let mut spares = spares.into_iter().filter(|spare| !own.contains(spare)).cycle();
    let colour = |(at, &colour): (usize, &Colour)| {
        own[..at].contains(&colour).then(|| spares.next()).flatten().unwrap_or(colour)
    };
    own.iter().enumerate().map(colour).collect()
}

/// What each thing on a lane's board is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Inks {
    pub walker: Colour,
    pub expanded: Colour,
    /// The most walked ground. The footfall map goes from `expanded` through `walker` to this.
    pub hottest: Colour,
    pub frontier: Colour,
    pub tree: Colour,
    pub current: Colour,
    pub start: Colour,
    pub goal: Colour,
    /// What the path's cells are filled with, if anything.
    pub path_cells: Option<Colour>,
    pub path_line: Colour,
}

impl Inks {
    /// Shades of one lane's colour.
    pub fn of_lane(walker: Colour) -> Self {
        Self {
            walker,
            expanded: FLOOR.mix(walker, 0.3),
            hottest: walker.mix(INK, 0.42),
            frontier: walker.mix(INK, 0.3),
            tree: walker.mix(INK, 0.38),
            current: INK,
            start: Colour::hex(0x3457D5),
            goal: ALERT,
            path_cells: None,
            path_line: WHITE,
        }
    }

    /// The colours of the Colby lab's own display.
    pub fn of_lab(walker: Colour) -> Self {
        Self {
            walker,
            expanded: Colour::hex(0xFFEB3B),
            hottest: Colour::hex(0xC77800),
            frontier: Colour::hex(0x8A7A00),
            tree: Colour::hex(0xE01B1B),
            current: Colour::hex(0xFF00FF),
            start: Colour::hex(0x1437FF),
            goal: Colour::hex(0xE01B1B),
            path_cells: Some(Colour::hex(0x3DDC55)),
            path_line: Colour::hex(0x1437FF),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn contrast_is_what_wcag_says() {
        assert!((WHITE.contrast(Colour::hex(0)) - 21.0).abs() < 0.001);
        assert!((Colour::hex(0x767676).contrast(WHITE) - 4.54).abs() < 0.005);
    }

    #[test]
    fn text_in_any_colour_can_be_read_on_any_fill_of_both_themes() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            let Theme { backdrop, card, control, lit, outline, text, muted, accent, on_accent, alert, good } = theme;
            let searches = Algorithm::value_variants().iter().map(|&algo| theme.legible(search(algo)));
            for ink in searches.chain([text, muted, accent, alert, good]) {
                let least =
                    [backdrop, card, control, lit].map(|fill| ink.contrast(fill)).into_iter().fold(21.0, f32::min);
                assert!(least >= TEXT_CONTRAST, "{ink:?} has {least}");
            }
            assert!(on_accent.contrast(accent) >= TEXT_CONTRAST);
            assert!(outline.contrast(card) >= 3.0 && outline.contrast(backdrop) >= 3.0);
        }
    }

    #[test]
    fn numbers_can_be_read_on_a_cell_of_any_colour() {
        for fill in (0..0x100_0000).step_by(997).map(Colour::hex) {
            assert!(fill.ink().contrast(fill) >= TEXT_CONTRAST, "{fill:?}");
        }
    }

    #[test]
    fn a_search_keeps_its_colour_and_its_twins_get_others() {
        use Algorithm::{Astar, Dijkstra};
        let mut colours = lanes(&[Astar, Astar, Astar, Dijkstra, Astar, Astar].map(LaneSettings::of));
        assert_eq!([colours[0], colours[3]], [Astar, Dijkstra].map(search));
        colours.sort_by_key(|colour| colour.0);
        colours.dedup();
        assert_eq!(colours.len(), 6);
    }
}
