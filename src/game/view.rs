//! A moment of a race and the panels round it, as the command line or a link asks for them.

use clap::{Args, FromArgMatches, ValueEnum};

use super::sim::Pace;
use crate::{Choice, race::MAX_LANES};

/// Something that the Race screen can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Panel {
    /// The selected lane's stack, queue or heap
    Inside,
    /// The selected lane's pseudocode
    Code,
    /// The selected lane alone
    OneLane,
    /// Full screen, with a large board and large text
    Present,
    /// The boards and their clock alone, for a course page. Nothing is stored
    Embed,
}

/// Where the Race screen opens. A link has the same options, between its `?` and its `#`.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Where to open")]
pub struct View {
    /// Open paused at this time on the race clock
    #[arg(long, value_name = "N", value_parser = clock_time, allow_negative_numbers = true)]
    pub at: Option<f64>,
    /// How lanes are kept in step [default: time with --at or --screenshot; else as you last had it, at first cells]
    #[arg(long, value_enum)]
    pub pace: Option<Pace>,
    /// The lane to select, from 1
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MAX_LANES as u64))]
    pub lane: Option<usize>,
    /// The panels to show, with commas between them
    #[arg(long, value_enum, value_delimiter = ',', value_name = "PANEL,...")]
    pub show: Vec<Panel>,
    /// With the code shown: how many lines of that moment's expansion have run
    #[arg(long, value_name = "N")]
    pub line: Option<usize>,
}

fn clock_time(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&time| time >= 0.0).ok_or("expected a time of 0 or more")
}

fn query_of(link: &str) -> impl Iterator<Item = &str> {
    link.split_once('#').and_then(|(page, _)| page.split_once('?')).map_or("", |(_, query)| query).split('&')
}

impl View {
    /// What `link` asks for. Mail and course pages add options of their own, which are passed over.
    pub fn of_link(link: &str) -> Result<Self, String> {
        let parser = Self::augment_args(clap::Command::new("link").no_binary_name(true));
        let is_ours = |pair: &&str| parser.get_arguments().any(|option| pair.split('=').next() == option.get_long());
        let options: Vec<_> =
            query_of(link).filter(is_ours).map(|pair| format!("--{}", pair.replace("%2C", ","))).collect();
        let view = parser.try_get_matches_from(options).and_then(|matches| Self::from_arg_matches(&matches));
        view.map(Self::with_default_pace)
            .map_err(|error| error.to_string().lines().next().unwrap_or_default().replace("error: ", ""))
    }

    /// Whether `link` asks for the embedded view, even if its other options are wrong.
    pub fn is_embedding(link: &str) -> bool {
        let mut panels =
            query_of(link).filter_map(|pair| pair.strip_prefix("show=").map(|list| list.replace("%2C", ",")));
        panels.any(|list| list.split(',').any(|panel| panel == Panel::Embed.name()))
    }

    /// A time means the same moment to everyone, whichever pace they last had.
    pub fn with_default_pace(self) -> Self {
        Self { pace: self.pace.or(self.at.map(|_| Pace::Time)), ..self }
    }

    /// A link to `page` that opens the share code `code` here.
    pub fn link(&self, page: &str, code: &str) -> String {
        format!(
            "{page}?{}#{code}",
            self.options().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("&")
        )
    }

    /// The command that opens the share code `code` here.
    pub fn command(&self, code: &str) -> String {
        self.options()
            .fold(format!("legwork play {code}"), |command, (name, value)| format!("{command} --{name} {value}"))
    }

    fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let show = self.show.iter().map(|panel| panel.name()).reduce(|list, panel| format!("{list},{panel}"));
        let options = [
            ("pace", self.pace.map(Choice::name)),
            ("at", self.at.map(|at| at.to_string())),
            ("lane", self.lane.map(|lane| lane.to_string())),
            ("show", show),
            ("line", self.line.map(|line| line.to_string())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}
