//! Both labs' experiments as one printable page, with charts and findings worked out from the data.
//!
//! ```
//! use legwork::report::{Brief, Experiments};
//!
//! let brief = Brief { trials: 2, densities: "0.2,0.3".parse()?, ..Brief::default() };
//! let report = Experiments::new(brief)?.run(|_| {});
//! assert!(report.html.contains("legwork report --seed 0 --density 0.2,0.3 --trials 2"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brief;
pub mod caption;
mod chart;
mod drawing;
mod experiments;
mod page;
mod prose;
mod routes;
mod sections;

pub use brief::Brief;
pub use experiments::{Experiments, Stage};

/// A finished report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The page, which needs no other file.
    pub html: String,
    /// The page's charts, in order.
    pub figures: Vec<Figure>,
}

/// One chart, as files of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// A file name, without an extension.
    pub name: &'static str,
    /// The picture.
    pub svg: String,
    /// The numbers that it shows.
    pub csv: String,
}
