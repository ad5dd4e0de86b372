//! The drawings in `assets/`, rendered at whatever size they are needed.

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use super::Colour;

/// A square SVG drawing. Characters face north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Art(pub &'static str);

#[allow(missing_docs)]
impl Art {
    pub const WALKER: Self = Self(include_str!("../../assets/art/walker.svg"));
    pub const BOOT: Self = Self(include_str!("../../assets/art/boot.svg"));
    pub const HAND: Self = Self(include_str!("../../assets/art/hand.svg"));
    pub const SHADOW: Self = Self(include_str!("../../assets/art/shadow.svg"));
    pub const HALO: Self = Self(include_str!("../../assets/art/halo.svg"));
    pub const MOUSE: Self = Self(include_str!("../../assets/art/mouse.svg"));
    pub const SPARK: Self = Self(include_str!("../../assets/art/spark.svg"));
    pub const START: Self = Self(include_str!("../../assets/art/start.svg"));
    pub const GOAL: Self = Self(include_str!("../../assets/art/goal.svg"));
}

impl Art {
    /// The drawing `side` pixels wide, with `colour` wherever it says `currentColor`.
    pub fn render(self, colour: Colour, side: u32) -> Pixmap {
        let [red, green, blue, _] = colour.0;
        let svg = self.0.replace("currentColor", &format!("rgb({red},{green},{blue})"));
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).expect("the art is valid SVG");
        let mut pixmap = Pixmap::new(side.max(1), side.max(1)).expect("a side of at least 1");
        let scale = side as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        pixmap
    }
}
