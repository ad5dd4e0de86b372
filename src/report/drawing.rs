//! What every picture in the report shares: the canvas, the colours and the legend.

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::race::Algorithm;

/// A drawing surface. Plotters rounds to whole units, so there are two for each pixel of the page.
pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub(super) const INK: RGBColor = RGBColor(0x23, 0x28, 0x30);
pub(super) const MUTED: RGBColor = RGBColor(0x62, 0x6A, 0x76);
pub(super) const FAINT: RGBColor = RGBColor(0xE4, 0xE7, 0xEB);

/// Safe for colour-blind readers: orange, sky, green, pink, violet and gold.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0xE8, 0x91, 0x3A),
    RGBColor(0x3E, 0x9B, 0xDC),
    RGBColor(0x2F, 0xA8, 0x7C),
    RGBColor(0xD2, 0x72, 0xAC),
    RGBColor(0x8C, 0x7B, 0xE6),
    RGBColor(0xC9, 0xA8, 0x20),
];

/// Markers' corners, which tell series apart on a black and white print.
const SHAPES: [&[(i32, i32)]; 5] = [
    &[(-6, -6), (6, -6), (6, 6), (-6, 6)],
    &[(0, -7), (4, -6), (6, -4), (7, 0), (6, 4), (4, 6), (0, 7), (-4, 6), (-6, 4), (-7, 0), (-6, -4), (-4, -6)],
    &[(0, -9), (8, 6), (-8, 6)],
    &[(0, -9), (8, 0), (0, 9), (-8, 0)],
    &[(0, 9), (8, -6), (-8, -6)],
];

/// The searches that have the same look in every chart, in the order of the colours.
const REGULARS: [Algorithm; 5] =
    [Algorithm::Dfs, Algorithm::Bfs, Algorithm::Astar, Algorithm::Surveyor, Algorithm::Scout];

const LEGEND_ROW: i32 = 40;

/// How much of the page's width a picture or a table takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Width {
    #[default]
    Full,
    Half,
}

/// A series' colour and marker; the first thirty are all different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look(pub usize);

impl Look {
    /// The look of `algo` among the searches of one chart.
    pub fn of(algo: Algorithm, among: &[Algorithm]) -> Self {
        Self(REGULARS.iter().position(|&regular| regular == algo).unwrap_or_else(|| {
            let earlier = among.iter().take_while(|&&other| other != algo).filter(|other| !REGULARS.contains(other));
            let mut free = (0..).filter(|&look| REGULARS.get(look).is_none_or(|regular| !among.contains(regular)));
            free.nth(earlier.count()).unwrap_or_default()
        }))
    }

    pub fn colour(self) -> RGBColor {
        COLOURS[self.0 % COLOURS.len()]
    }

    pub fn marker(self, (x, y): (i32, i32)) -> Polygon<(i32, i32)> {
        let corners: Vec<_> = SHAPES[self.0 % SHAPES.len()].iter().map(|(right, down)| (x + right, y + down)).collect();
        Polygon::new(corners, self.colour())
    }
}

/// The style of all text in pictures.
pub(super) fn lettering(colour: &'static RGBColor, across: HPos) -> TextStyle<'static> {
    let font = ("system-ui, Segoe UI, Helvetica, Arial, sans-serif", 30).into_font();
    font.color(colour).pos(Pos::new(across, VPos::Center))
}

/// An SVG of a legend and, under it, whatever `draw` draws.
pub(super) fn svg(width: Width, legend: &[(&str, Look)], draw: impl FnOnce(&Canvas) -> Drawn) -> String {
    let (across, down) = if width == Width::Full { (1400, 440) } else { (680, 480) };
    // Plotters' own legend covers the data, and cannot run across the page.
    let (mut x, mut y, mut entries) = (0, LEGEND_ROW / 2, Vec::new());
    for &(name, look) in legend {
        let length = 76 + 14 * name.chars().count() as i32;
        if x + length > across + 24 {
            (x, y) = (0, y + LEGEND_ROW);
        }
        entries.push((name, look, x, y));
        x += length;
    }
    let top = y + LEGEND_ROW / 2;

    let mut text = String::new();
    let paint = |canvas: Canvas| {
        canvas.fill(&WHITE)?;
        for (name, look, x, y) in entries {
            canvas.draw(&PathElement::new([(x + 4, y), (x + 44, y)], look.colour().stroke_width(4)))?;
            canvas.draw(&look.marker((x + 24, y)))?;
            canvas.draw_text(name, &lettering(&INK, HPos::Left), (x + 54, y))?;
        }
        draw(&canvas.margin(top, 0, 0, 0))?;
        canvas.present()
    };
    let backend = SVGBackend::with_string(&mut text, (across as u32, (top + down) as u32));
    paint(backend.into_drawing_area()).expect("drawing into a string cannot fail");
    text
}
