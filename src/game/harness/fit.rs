//! Whether a frame suits a phone.

use bevy_egui::egui::{Rect, Sense, accesskit::Role, vec2};

use super::{Control, DrawnText, Harness};
use crate::game::widgets::room::{LEAST_TARGET, LEAST_TEXT};

impl Harness {
    /// The controls that no dialog shuts off.
    pub(super) fn reachable(&self) -> impl Iterator<Item = &Control> + Clone {
        self.controls.iter().filter(|control| control.is_reachable)
    }

    /// The lists that are too long for their room. egui lays something that only senses a drag under each.
    pub(super) fn scrolling_areas(&self) -> Vec<Rect> {
        let areas = self.reachable().filter(|control| control.sense == Sense::DRAG);
        areas.map(|area| area.seen).filter(Rect::is_positive).collect()
    }

    /// Checks that no text is under 14 points and no control under 44, and that none is cut off or lies over another.
    #[track_caller]
    pub fn assert_fits(&self) {
        let faults = self.faults();
        assert!(faults.is_empty(), "at {:?}, density {}:\n{}", self.window, self.density, faults.join("\n"));
    }

    /// Checks that everything is in view at once.
    #[track_caller]
    pub fn assert_nothing_scrolls(&self) {
        assert_eq!(self.scrolling_areas(), [], "at {:?}:\n{}", self.window, self.text());
    }

    /// Checks that the screen, as it is, fits every phone and tablet at every density. Ends on the smallest phone.
    #[track_caller]
    pub fn assert_fits_everywhere(&mut self, what: &str) {
        let mut faults = Vec::new();
        for window in [[768, 1024], [1024, 768], [640, 360]].into_iter().chain(super::PHONES.into_iter().rev()) {
            let before = faults.len();
            for density in [3, 2, 1] {
                self.resize(window, density);
                if faults.len() == before {
                    faults.extend(self.faults().into_iter().map(|fault| format!("{window:?} at {density}: {fault}")));
                }
            }
        }
        assert!(faults.is_empty(), "{what}:\n{}", faults.join("\n"));
    }

    /// Each way in which the frame fails [`Self::assert_fits`].
    pub fn faults(&self) -> Vec<String> {
        let (window, areas) = (self.ctx.viewport_rect(), self.scrolling_areas());
        let is_cut = |rect: Rect, seen: Rect| {
            let scrolls = areas.iter().any(|area| area.x_range().contains(rect.center().x));
            let seen = seen.intersect(window).expand(1.0);
            !if scrolls { seen.expand2(vec2(0.0, f32::INFINITY)) } else { seen }.contains_rect(rect)
        };
        let overlap = |one: Rect, other: Rect| one.intersect(other).shrink(0.75).is_positive();
        let mut faults = Vec::new();

        let front = self.texts.iter().map(|drawn| drawn.layer).max();
        let texts: Vec<_> = self.texts.iter().filter(|drawn| !drawn.text.trim().is_empty()).collect();
        for (number, DrawnText { text, rect, clip, size, layer, .. }) in texts.iter().copied().enumerate() {
            faults.extend((*size < LEAST_TEXT).then(|| format!("{text:?} is {size} points")));
            if Some(*layer) == front {
                faults.extend(is_cut(*rect, *clip).then(|| format!("{text:?} at {rect:?} is cut to {clip:?}")));
                let mut earlier = texts[..number].iter().filter(|other| other.layer == *layer);
                let under = earlier.find(|other| overlap(other.rect.intersect(other.clip), rect.intersect(*clip)));
                faults.extend(under.map(|under| format!("{text:?} at {rect:?} lies over {:?}", under.text)));
            }
        }

        // What only senses a drag is a slider, or else a list or a plot's axis.
        let all = self.reachable().filter(|control| control.sense.senses_click() || control.role == Role::Slider);
        // Dialogs, menus and boards have controls on them.
        let is_ground = |control: &Control| {
            matches!(control.role, Role::Unknown | Role::GenericContainer | Role::Window | Role::Dialog | Role::Canvas)
                && all.clone().any(|other| other.seen != control.seen && control.rect.contains_rect(other.seen))
        };
        let controls: Vec<_> = all.clone().filter(|it| it.role != Role::ScrollBar && !is_ground(it)).collect();
        for (number, Control { name, role, rect, seen, layer, .. }) in controls.iter().copied().enumerate() {
            let what = format!("{role:?} {name:?} at {rect:?}");
            faults.extend((rect.size().min_elem() < LEAST_TARGET - 0.1).then(|| format!("{what} is small")));
            faults.extend(is_cut(*rect, *seen).then(|| format!("{what} is cut to {seen:?}")));
            let under = controls[..number].iter().find(|other| other.layer == *layer && overlap(other.seen, *seen));
            faults.extend(under.map(|under| format!("{what} lies over {:?} at {:?}", under.name, under.rect)));
        }
        faults
    }
}
