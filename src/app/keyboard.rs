//! From winit's keys and buttons to ours.

use winit::event::{KeyEvent, MouseButton};
use winit::keyboard::KeyCode::{self, *};
use winit::keyboard::{self, NamedKey};

use super::Key;

#[rustfmt::skip]
const PLACES: [KeyCode; 36] = [
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
    KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
];

/// The key that types it, or the one in its place on layouts where it is a dead key.
pub(super) fn is_backquote(event: &KeyEvent) -> bool {
    event.physical_key == Backquote || key_of(event) == Some(Key::Char('`'))
}

pub(super) fn key_of(event: &KeyEvent) -> Option<Key> {
    match without_modifiers(event) {
        keyboard::Key::Character(text) => text.chars().flat_map(char::to_lowercase).next().map(Key::Char),
        keyboard::Key::Named(NamedKey::Space) => Some(Key::Char(' ')),
        keyboard::Key::Named(NamedKey::ArrowLeft) => Some(Key::Left),
        keyboard::Key::Named(NamedKey::ArrowRight) => Some(Key::Right),
        keyboard::Key::Named(NamedKey::ArrowUp) => Some(Key::Up),
        keyboard::Key::Named(NamedKey::ArrowDown) => Some(Key::Down),
        keyboard::Key::Named(NamedKey::Enter) => Some(Key::Enter),
        keyboard::Key::Named(NamedKey::Tab) => Some(Key::Tab),
        keyboard::Key::Named(NamedKey::Shift) => Some(Key::Shift),
        keyboard::Key::Named(NamedKey::Control) => Some(Key::Control),
        _ => None,
    }
}

#[cfg(not(target_os = "ios"))]
fn without_modifiers(event: &KeyEvent) -> keyboard::Key {
    winit::platform::modifier_supplement::KeyEventExtModifierSupplement::key_without_modifiers(event)
}

/// iOS tells only what was typed.
#[cfg(target_os = "ios")]
fn without_modifiers(event: &KeyEvent) -> keyboard::Key {
    event.logical_key.clone()
}

pub(super) fn place_of(event: &KeyEvent) -> Option<Key> {
    let digit = PLACES.iter().position(|&place| event.physical_key == place)?;
    char::from_digit(digit as u32, 36).map(Key::At)
}

pub(super) fn button_of(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        _ => None,
    }
}
