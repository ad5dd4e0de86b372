//! The options that describe the mouse.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ValueEnum;

use crate::{
    Choice,
    cli::{output, usage},
    mouse::{Motion, Preset, Profile},
    platform::files,
    text::readable,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Mouse")]
pub(super) struct ProfileArgs {
    /// beginner, champion, half-size, or a TOML file; the options below override it
    #[arg(long, value_name = "NAME", default_value = "beginner")]
    pub profile: PathBuf,
    /// The moves that the mouse has
    #[arg(long)]
    motion: Option<Motion>,
    /// The side of a cell
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    cell: Option<f64>,
    /// Top speed
    #[arg(long, value_name = "M/S", allow_negative_numbers = true)]
    speed: Option<f64>,
    /// Acceleration, and braking unless that is given
    #[arg(long, value_name = "M/S2", allow_negative_numbers = true)]
    accel: Option<f64>,
    /// Braking
    #[arg(long, value_name = "M/S2", allow_negative_numbers = true)]
    brake: Option<f64>,
    /// The most sideways acceleration, which limits each curve by its radius
    #[arg(long, value_name = "M/S2", allow_negative_numbers = true)]
    grip: Option<f64>,
    /// A quarter turn on the spot
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    turn_time: Option<f64>,
    /// Top speed in a curve
    #[arg(long, value_name = "M/S", allow_negative_numbers = true)]
    turn_speed: Option<f64>,
}

/// A built-in profile, or the one in a file.
pub(in crate::cli) fn read_profile(path: &Path) -> anyhow::Result<Profile> {
    let name = path.to_string_lossy();
    match Preset::from_str(&name, true) {
        Ok(preset) => Ok(preset.profile()),
        Err(_) if path.extension().is_none() && !path.exists() => {
            let presets: Vec<String> = Preset::value_variants().iter().map(|preset| preset.name()).collect();
            Err(usage(format!("no profile {name:?}: give {} or a TOML file", presets.join(", "))))
        }
        Err(_) => Profile::from_toml(&files::read(path)?).with_context(|| name.to_string()),
    }
}

impl ProfileArgs {
    /// The profile. An option that changes nothing gets a note.
    pub fn load(&self) -> anyhow::Result<Profile> {
        let base = read_profile(&self.profile)?;
        let profile = Profile {
            motion: self.motion.unwrap_or(base.motion),
            cell: self.cell.unwrap_or(base.cell),
            speed: self.speed.unwrap_or(base.speed),
            accel: self.accel.unwrap_or(base.accel),
            brake: self.brake.or(base.brake),
            grip: self.grip.or(base.grip),
            turn_time: self.turn_time.unwrap_or(base.turn_time),
            turn_speed: self.turn_speed.unwrap_or(base.turn_speed),
            ..base
        };
        profile.check().map_err(usage)?;

        let lifted = [
            ("--turn-speed", self.turn_speed, Profile { turn_speed: f64::INFINITY, ..profile }),
            ("--grip", self.grip, Profile { grip: None, ..profile }),
        ];
        for (option, _, lifted) in lifted.into_iter().filter(|(_, given, _)| given.is_some()) {
            if profile.motion == Motion::Spin {
                let advice = "this mouse turns on the spot. Add --motion smooth or --motion diagonal";
                output::note(format_args!("note: {option} changes nothing: {advice}"));
            } else if lifted.curve_speeds() == profile.curve_speeds() {
                let most = readable(profile.curve_speeds().into_iter().fold(0.0, f64::max), 3);
                output::note(format_args!("note: {option} limits no curve: other figures hold them to {most} m/s"));
            }
        }
        Ok(profile)
    }

    /// A line that says which mouse the times are for.
    pub fn describe(&self, profile: &Profile) -> String {
        let Profile { motion, cell, speed, accel, turn_time, .. } = *profile;
        let name = crate::text::printable_line(self.profile.display());
        let brake = profile.brake.map(|brake| format!(", braking {brake} m/s²")).unwrap_or_default();
        let speeds = profile.curve_speeds();
        let speeds = if motion == Motion::Diagonal { &speeds[..] } else { &speeds[..1] };
        let [least, most] = [f64::min, f64::max].map(|pick| readable(speeds.iter().copied().fold(speeds[0], pick), 2));
        let turns = match motion {
            Motion::Spin => format!("{turn_time} s a turn"),
            _ if least == most => format!("curves at {most} m/s"),
            _ => format!("curves at {least} to {most} m/s"),
        };
        format!("Mouse: {name} ({}, {cell} m cells, {speed} m/s, {accel} m/s²{brake}, {turns})", motion.name())
    }
}
