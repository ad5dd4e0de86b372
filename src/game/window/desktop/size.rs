//! How large the window opens.

use bevy::{
    prelude::*,
    window::{Monitor, PrimaryMonitor, WindowResolution},
};

use crate::game::Launch;

/// In points, except for a screenshot, where they are pixels.
const USUAL: [u32; 2] = [1280, 720];
/// The points of a screen that are left for the window's frame and title, and for a task bar or dock.
const KEPT_FREE: Vec2 = Vec2::new(32.0, 110.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, resize).add_systems(Update, keep_pixels);
}

/// The window before its screen is known. It stays hidden until it has its size.
pub(super) fn window(launch: &Launch) -> Window {
    let mut resolution = WindowResolution::from(launch.window.unwrap_or(USUAL));
    if launch.snapshot.is_some() {
        // The picture must not depend on the screen. winit's own variable can still ask for a denser one.
        let asked = std::env::var("WINIT_X11_SCALE_FACTOR").ok().and_then(|scale| scale.parse().ok());
        resolution.set_scale_factor_override(asked.filter(|&scale| scale > 0.0).or(Some(1.0)));
    }
    // A tiling window manager leaves the size of a fixed window alone.
    Window { resolution, visible: false, resizable: launch.snapshot.is_none(), ..default() }
}

fn asked_pixels(launch: &Launch) -> Option<[u32; 2]> {
    launch.window.or(launch.snapshot.as_ref().map(|_| USUAL))
}

/// Bevy has opened the window with the numbers as points.
fn resize(launch: Res<Launch>, mut window: Single<&mut Window>, monitors: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    if let Some([width, height]) = asked_pixels(&launch) {
        window.resolution.set_physical_resolution(width, height);
    } else if let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) {
        let size = fitted(monitor.physical_size(), monitor.scale_factor as f32);
        window.resolution.set(size.x, size.y);
        window.position.center(MonitorSelection::Primary);
    }
    window.visible = true;
}

/// Wayland tells a window its scale only once it is shown, and then changes its pixels to match.
fn keep_pixels(
    launch: Res<Launch>,
    mut window: Single<&mut Window>,
    mut first: Local<Option<f32>>,
    time: Res<Time<Real>>,
) {
    let scale = window.resolution.base_scale_factor();
    if first.replace(scale).is_some_and(|before| before != scale)
        && time.elapsed_secs() < 5.0
        && let Some([width, height]) = asked_pixels(&launch)
    {
        window.resolution.set_physical_resolution(width, height);
    }
}

/// The usual size in points, or less if a screen of this many `pixels` has no room for it.
fn fitted(pixels: UVec2, scale: f32) -> Vec2 {
    (pixels.as_vec2() / scale - KEPT_FREE).floor().clamp(Vec2::splat(320.0), UVec2::from(USUAL).as_vec2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_window_leaves_room_for_its_title_and_a_task_bar() {
        let sizes = |width, height| [1.0, 1.25, 1.5].map(|scale| fitted(UVec2::new(width, height), scale).to_array());
        assert_eq!(sizes(1920, 1080), [[1280.0, 720.0], [1280.0, 720.0], [1248.0, 610.0]]);
        assert_eq!(sizes(1366, 768), [[1280.0, 658.0], [1060.0, 504.0], [878.0, 402.0]]);
    }
}
