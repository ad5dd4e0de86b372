//! Things that the user can do, each with one label, tooltip and key.

use bevy_egui::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

/// Whether an action raises a value (1) or lowers it (-1).
pub type Sign = i8;

/// How an action is named and reached.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub label: &'static str,
    /// Plain words for the tooltip.
    pub hint: &'static str,
    pub shortcut: KeyboardShortcut,
}

impl Binding {
    /// An action on a key alone.
    pub const fn new(key: Key, label: &'static str, hint: &'static str) -> Self {
        Self { label, hint, shortcut: KeyboardShortcut::new(Modifiers::NONE, key) }
    }

    /// The same with `modifiers` held.
    pub const fn with(self, modifiers: Modifiers) -> Self {
        Self { shortcut: KeyboardShortcut::new(modifiers, self.shortcut.logical_key), ..self }
    }

    /// The key, as it is written in tooltips and the help.
    pub fn keys(&self) -> String {
        let KeyboardShortcut { modifiers, logical_key } = self.shortcut;
        let command = if crate::platform::is_apple() { "Cmd+" } else { "Ctrl+" };
        let held = [(modifiers.command, command), (modifiers.alt, "Alt+"), (modifiers.shift, "Shift+")];
        let key = match logical_key {
            Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => logical_key.name(),
            _ => logical_key.symbol_or_name(),
        };
        held.into_iter().filter(|(is_held, _)| *is_held).map(|(_, name)| name).chain([key]).collect()
    }

    /// The hint and the key.
    pub fn tooltip(&self) -> String {
        format!("{}  [{}]", self.hint, self.keys())
    }

    fn matches(&self, key: Key, mut held: Modifiers) -> bool {
        // Whether a symbol needs Shift depends on the keyboard, and + shares its key with =.
        let is_symbol = matches!(key.symbol_or_name().as_bytes(), [only] if !only.is_ascii_alphabetic());
        held.shift &= !is_symbol;
        (if key == Key::Equals { Key::Plus } else { key }) == self.shortcut.logical_key
            && held.matches_exact(self.shortcut.modifiers)
    }
}

/// An enum of one screen's actions.
pub trait Action: Copy + 'static {
    /// Every action, in the order that the help lists them.
    const ALL: &'static [Self];

    fn binding(self) -> Binding;

    /// Takes this frame's key presses that are these actions, unless a field or dialog has the keyboard.
    fn pressed(ctx: &Context) -> Vec<Self> {
        if ctx.text_edit_focused() || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
            return Vec::new();
        }
        Self::pressed_anywhere(ctx)
    }

    /// Takes them even from a field or dialog.
    fn pressed_anywhere(ctx: &Context) -> Vec<Self> {
        // A control that Tab has moved to keeps the keys that work it.
        let has_focus = super::focus::control_has_keys(ctx);
        let works_controls = |key| {
            matches!(key, Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown)
        };
        let mut actions = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let action = Self::ALL.iter().find(|action| action.binding().matches(key, modifiers));
                let action = action.filter(|_| !(has_focus && works_controls(key)));
                actions.extend(action);
                action.is_none()
            });
            // The key's letter must not be typed into a dialog that the key opens.
            input.events.retain(|event| actions.is_empty() || !matches!(event, Event::Text(_)));
        });
        actions
    }
}
