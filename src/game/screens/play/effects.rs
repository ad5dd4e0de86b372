//! Motion that carries no information: easing, bumps, sparks and confetti. Reduced motion leaves it out.

use std::f32::consts::{PI, TAU};

use bevy_egui::egui::{Align2, Color32, Context, LayerId, Order, Painter, Rect, Shape, Ui, Vec2, emath::easing, vec2};

use crate::{
    game::widgets::{
        art::{colour, paint_art},
        board::Lens,
        theme,
    },
    levels::Medal,
    maze::{Heading, Pos, Size},
    picture::{Art, Colour, Figure, Point, Stance, palette},
};

pub(super) const BRICKS: Art = Art(include_str!("../../../../assets/art/bricks.svg"));
const CHEVRON: Art = Art(include_str!("../../../../assets/art/chevron.svg"));
const MEDAL: Art = Art(include_str!("../../../../assets/art/medal.svg"));

/// The colour of a right answer.
pub(super) const CORRECT: Colour = Colour::hex(0x3FBF92);

/// A medal's name and colour.
pub(super) fn medal_style(medal: Medal) -> (&'static str, Colour) {
    match medal {
        Medal::Gold => ("Gold", Colour::hex(0xF7C948)),
        Medal::Silver => ("Silver", Colour::hex(0xCBD3E1)),
        Medal::Bronze => ("Bronze", Colour::hex(0xD08A52)),
    }
}

/// Draws a medal in the square `rect`. It shows 1, 2 or 3, for those who cannot tell the colours apart.
pub(super) fn paint_medal(painter: &Painter, medal: Medal, rect: Rect, opacity: f32) {
    paint_art(painter, MEDAL, medal_style(medal).1.faded(opacity), rect, 0.0);
    let (place, font) = (3 - medal as u8, theme::bold((rect.width() * 0.19).ceil().max(1.0) * 2.0));
    // A faint medal is nearly the colour of the card.
    let ink = if opacity < 0.6 { theme::current().text } else { palette::INK };
    painter.text(rect.lerp_inside([0.5, 0.6]), Align2::CENTER_CENTER, place, font, colour(ink));
}

/// An arrow on the cell at `pos`, pointing through `side`.
pub(super) fn chevron((side, pos): (Heading, Pos), colour: Colour) -> Figure {
    Figure::Sprite { art: CHEVRON, colour, centre: pos.into(), side: 0.58, angle: Stance::standing(pos, side).angle }
}

/// A square round a cell.
pub(super) fn outline(pos: Pos, colour: Colour) -> Figure {
    Figure::Outline { centre: pos.into(), side: 0.92, width: 0.09, colour, round: false }
}

/// A ring that spreads from a cell, with a word that floats up.
struct Spark {
    pos: Pos,
    text: String,
    ink: Colour,
    at: f64,
}

/// The decorations under way, timed by the interface's clock. No score or game state depends on them.
#[derive(Default)]
pub(super) struct Effects {
    ctx: Option<Context>,
    /// Seconds on the interface's clock.
    pub now: f64,
    elapsed: f32,
    /// Whether the user has asked for reduced motion.
    pub reduced_motion: bool,
    /// Why the last key or click did nothing.
    pub remark: Option<String>,
    sparks: Vec<Spark>,
    confetti: Option<(Medal, f64)>,
}

impl Effects {
    pub fn begin_frame(&mut self, ctx: &Context, reduced_motion: bool) {
        (self.now, self.elapsed) = ctx.input(|input| (input.time, input.unstable_dt.min(0.05)));
        (self.ctx, self.reduced_motion) = (Some(ctx.clone()), reduced_motion);
    }

    /// Asks for another frame.
    pub fn keep_drawing(&self) {
        self.ctx.iter().for_each(Context::request_repaint);
    }

    /// How far along, from 0 to 1, a decoration is that began at `since` and lasts `seconds`.
    pub fn share(&self, since: f64, seconds: f64) -> f32 {
        let share = if self.reduced_motion { 1.0 } else { ((self.now - since) / seconds).clamp(0.0, 1.0) as f32 };
        if share < 1.0 {
            self.keep_drawing();
        }
        share
    }

    pub fn spark(&mut self, pos: Pos, text: impl Into<String>, ink: Colour) {
        self.sparks.push(Spark { pos, text: text.into(), ink, at: self.now });
    }

    /// Says why nothing happened at `pos`.
    pub fn refuse(&mut self, pos: Pos, remark: impl Into<String>) {
        self.remark = Some(remark.into());
        self.spark(pos, "", palette::ALERT);
    }

    pub fn celebrate(&mut self, medal: Option<Medal>) {
        self.confetti = medal.map(|medal| (medal, self.now));
    }

    pub fn paint_on_board(&mut self, ui: &Ui, lens: &Lens) {
        let (painter, mut sparks) = (lens.painter(ui), std::mem::take(&mut self.sparks));
        sparks.retain(|spark| {
            let share = self.share(spark.at, 0.8);
            let (centre, spread) = (lens.cell_rect(spark.pos).center(), easing::cubic_out(share));
            let ring = colour(spark.ink).gamma_multiply(1.0 - spread);
            painter.circle_stroke(centre, lens.scale() * (0.35 + 0.6 * spread), (4.0, ring));
            if !spark.text.is_empty() && share < 0.9 {
                let text = painter.layout_no_wrap(spark.text.clone(), theme::bold(17.0), theme::legible(spark.ink));
                let above = centre - vec2(0.0, lens.scale() * 0.3 + 26.0 * spread);
                let tag = Rect::from_center_size(above, text.size() + vec2(14.0, 2.0));
                painter.rect_filled(tag, 12, theme::colours().backdrop);
                painter.galley(tag.min + vec2(7.0, 1.0), text, Color32::WHITE);
            }
            share < 1.0
        });
        self.sparks = sparks;
    }

    pub fn paint_confetti(&self, ui: &Ui) {
        let Some((medal, since)) = self.confetti else { return };
        let (share, screen) = (self.share(since, 1.9), ui.ctx().content_rect());
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, "confetti".into()));
        for piece in (0..30 * (medal as usize + 1)).filter(|_| share < 1.0) {
            // Steps of an irrational size spread the pieces evenly, and the same way in every frame.
            let [aim, force, spin] = [0.618_034, 0.414_214, 0.732_051].map(|step: f32| (piece as f32 * step).fract());
            let thrown = Vec2::angled(-PI * (0.12 + 0.76 * aim)) * (0.2 + 0.55 * force) * easing::cubic_out(share);
            let centre = screen.center() + (thrown + vec2(0.0, 0.1 + 0.5 * share * share)) * screen.height();
            let half = Vec2::angled(TAU * (spin + 3.0 * share * (spin - 0.5))) * 6.0;
            let ink =
                if piece % 2 == 0 { medal_style(medal).1 } else { [palette::YOU, CORRECT, palette::ALERT][piece % 3] };
            let ink = colour(ink).gamma_multiply((4.0 - 4.0 * share).min(1.0));
            painter.add(Shape::line_segment([centre - half, centre + half], (6.0, ink)));
        }
    }
}

/// A character that eases after where the simulation says it is.
#[derive(Default)]
pub(super) struct EasedStance {
    shown: Option<Stance>,
    bumped: Option<(Heading, f64)>,
}

impl EasedStance {
    /// Knocks against a wall on `side`.
    pub fn bump(&mut self, side: Heading, effects: &Effects) {
        self.bumped = Some((side, effects.now));
    }

    /// Where to draw it in this frame, on its way to `target`.
    pub fn follow(&mut self, target: Stance, effects: &Effects) -> Stance {
        let last = self.shown.filter(|_| !effects.reduced_motion).unwrap_or(target);
        let (share, turn) =
            (1.0 - (-24.0 * effects.elapsed).exp(), (target.angle - last.angle + PI).rem_euclid(TAU) - PI);
        let is_there = turn.abs() + (target.at.x - last.at.x).abs() + (target.at.y - last.at.y).abs() < 0.01;
        let eased = Stance { at: last.at.toward(target.at, share), angle: last.angle + turn * share, ..target };
        let shown = *self.shown.insert(if is_there { target } else { eased });
        if !is_there {
            effects.keep_drawing();
        }
        let Some((side, since)) = self.bumped else { return shown };
        let (lunge, (down, right)) = ((effects.share(since, 0.2) * PI).sin() * 0.22, side.delta());
        Stance { at: Point { x: shown.at.x + right as f32 * lunge, y: shown.at.y + down as f32 * lunge }, ..shown }
    }
}

/// The cell that the arrow keys point at. It shows once a key has been used.
#[derive(Clone, Copy, Default)]
pub(super) struct CellCursor {
    pub pos: Pos,
    pub is_shown: bool,
}

impl CellCursor {
    /// A hidden cursor at `pos`.
    pub fn at(pos: Pos) -> Self {
        Self { pos, is_shown: false }
    }

    pub fn go(&mut self, side: Heading, size: Size) {
        *self = Self { pos: size.neighbour(self.pos, side).unwrap_or(self.pos), is_shown: true };
    }

    /// A bright square with a dark edge, so that it shows on ground and walls alike.
    pub fn figures(self, hovered: Option<Pos>) -> Vec<Figure> {
        let ring = |pos: Pos| {
            let edge =
                Figure::Outline { centre: pos.into(), side: 0.92, width: 0.15, colour: palette::INK, round: false };
            [edge, outline(pos, palette::ACCENT)]
        };
        self.is_shown.then_some(self.pos).or(hovered).into_iter().flat_map(ring).collect()
    }
}
