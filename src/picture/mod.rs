//! The palette, the art and how a cell looks, shared by the window, PNGs and GIFs.

mod art;
mod canvas;
mod export;
mod figures;
mod gif_writer;
mod lane_card;
mod look;
mod numbers;
pub mod palette;
mod race_image;
mod raster;
mod route_image;
mod tiles;

pub use art::Art;
pub use canvas::{Canvas, Region};
pub use export::{Export, ExportJob, ExportProgress, export};
pub use figures::{Figure, LaneScene, LineStyle, Point, Polyline, Stance, ends};
pub use look::{CellArrays, Cells, Layers, Style};
pub use numbers::Numbers;
pub use palette::Colour;
pub use race_image::{PictureStyle, tiling};
pub use route_image::route_png;
