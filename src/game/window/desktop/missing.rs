//! Bevy and winit panic when there is no display, driver or library. This turns those panics into a sentence.

pub(super) fn explain_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let Some(lack) = lack(panic.payload_as_str().unwrap_or_default()) else { return usual(panic) };
        eprintln!(
            "error: the window cannot open because {lack}, but solve, generate, convert, sweep, report, scen and mouse still work"
        );
        std::process::exit(1);
    }));
}

/// Each library that is loaded as the window opens, and the Debian package that has it.
const LIBRARIES: [(&str, &str); 8] = [
    ("libX11", "libx11-6"),
    ("libX11-xcb", "libx11-xcb1"),
    ("libXcursor", "libxcursor1"),
    ("libXi", "libxi6"),
    ("libxcb", "libxcb1"),
    ("libxkbcommon", "libxkbcommon0"),
    ("libxkbcommon-x11", "libxkbcommon-x11-0"),
    ("libwayland-client", "libwayland-client0"),
];

fn lack(panic: &str) -> Option<String> {
    if panic.starts_with("Unable to find a GPU") || panic.starts_with("Failed to create wgpu surface") {
        return Some("there is no graphics driver (on Linux it needs Vulkan)".into());
    }
    let is_event_loop = panic.starts_with("Failed to build event loop");
    let is_library = panic.starts_with("Library lib") || panic.starts_with("failed to load lib");
    if !is_event_loop && !is_library && !panic.ends_with("XKBNotFound") {
        return None;
    }
    // The loader names first the file that it could not open, which may be one that our library needs.
    let mut words = panic.split(|letter: char| letter.is_whitespace() || "\"(/".contains(letter));
    let named = words.find_map(|word| Some(word.split_once(".so")?.0).filter(|name| name.starts_with("lib")));
    let library = [("NoWaylandLib", "libwayland-client"), ("XKBNotFound", "libxkbcommon")]
        .into_iter()
        .find_map(|(error, library)| panic.contains(error).then_some(library));
    let Some(library) = named.or(library) else { return is_event_loop.then(|| "there is no display".into()) };
    let package = LIBRARIES.iter().find(|(name, _)| *name == library);
    let advice = package.map(|(_, package)| format!(" (on Debian and Ubuntu, install {package})")).unwrap_or_default();
    Some(format!("the library {library} is missing{advice}"))
}

#[cfg(test)]
mod tests {
    use super::lack;

    #[test]
    fn a_missing_library_is_named_and_other_panics_are_left_alone() {
        let event_loop = |error: &str| lack(&format!("Failed to build event loop: Os(OsError {{ error: {error} }})"));
        let unopened = |file: &str| {
            let detail = format!("opening library failed ({file}: cannot open shared object file)");
            event_loop(&format!("XNotSupported(LibraryOpenError(OpenError {{ kind: Library, detail: {detail:?} }}))"))
        };
        let missing = |name: &str, package: &str| {
            Some(format!("the library {name} is missing (on Debian and Ubuntu, install {package})"))
        };
        assert_eq!(unopened("libX11-xcb.so.1"), missing("libX11-xcb", "libx11-xcb1"));
        assert_eq!(unopened("libXfixes.so.3").unwrap(), "the library libXfixes is missing");
        assert_eq!(event_loop("Connection(NoWaylandLib)"), missing("libwayland-client", "libwayland-client0"));
        let keyboard = lack("Library libxkbcommon-x11.so could not be loaded.");
        assert_eq!(keyboard, missing("libxkbcommon-x11", "libxkbcommon-x11-0"));
        let keyboard = lack("called `Result::unwrap()` on an `Err` value: XKBNotFound");
        assert_eq!(keyboard, missing("libxkbcommon", "libxkbcommon0"));
        assert_eq!(event_loop("XNotSupported(XOpenDisplayFailed)").unwrap(), "there is no display");
        assert_eq!(lack("libXi.so is no maze"), None);
    }
}
