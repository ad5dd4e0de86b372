//! Every screen, held against WCAG's contrast ratios and worked by the keyboard alone.

mod contrast;
mod keyboard;
mod recording;
mod scenes;
mod speech;

pub use recording::Recording;
