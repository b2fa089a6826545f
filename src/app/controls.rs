//! The state of the keyboard, the mouse and a finger, from a window's events.

use winit::event::{ElementState, KeyEvent, MouseButton, TouchPhase};
use winit::keyboard::PhysicalKey;

use super::keyboard::{button_of, is_backquote, key_of, place_of};
use super::{Input, Key};

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Keyboard(PhysicalKey),
    Mouse(MouseButton),
    Finger(u64),
}

#[derive(Default)]
pub(super) struct Controls {
    /// What is down, and what it meant then: the layout may change before it is released.
    down: Vec<(Source, [Option<Key>; 2])>,
    /// Since the last frame.
    pressed: Vec<Key>,
    /// In device pixels.
    pub pointer: Option<[f32; 2]>,
}

impl Controls {
    /// Returns whether the key was struck just now.
    pub fn key(&mut self, event: &KeyEvent, is_synthetic: bool) -> bool {
        let source = Source::Keyboard(event.physical_key);
        // That key is the overlay's.
        let keys = if is_backquote(event) { [None; 2] } else { [key_of(event), place_of(event)] };
        // A synthetic press is of a key that was down before the window had the focus, as after Alt-Tab.
        self.set(source, keys, event.state, !is_synthetic && !event.repeat)
    }

    pub fn button(&mut self, button: MouseButton, state: ElementState) {
        self.set(Source::Mouse(button), [button_of(button), None], state, true);
    }

    /// The first finger is the mouse and its left button.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, place: [f32; 2]) {
        let first = self.down.iter().map(|down| down.0).find(|source| matches!(source, Source::Finger(_)));
        if first.map_or(phase == TouchPhase::Started, |first| first == Source::Finger(id)) {
            // It stays when the finger is lifted, so that a tap within one frame has a place.
            self.pointer = Some(place);
            let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
            let state = if is_down { ElementState::Pressed } else { ElementState::Released };
            self.set(Source::Finger(id), [Some(Key::MouseLeft), None], state, true);
        }
    }

    /// For a window that will not hear of their release.
    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// Gives a frame its keys.
    pub fn drain_into(&mut self, input: &mut Input) {
        input.held = self.down.iter().flat_map(|down| down.1).flatten().collect();
        input.pressed = std::mem::take(&mut self.pressed);
    }

    /// Returns whether it counts as a press.
    fn set(&mut self, source: Source, keys: [Option<Key>; 2], state: ElementState, is_new: bool) -> bool {
        if !state.is_pressed() {
            self.down.retain(|down| down.0 != source);
        } else if self.down.iter().all(|down| down.0 != source) {
            self.down.push((source, keys));
            self.pressed.extend(keys.into_iter().flatten().filter(|_| is_new));
            return is_new;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    /// Whether the key was pressed, and whether it is held.
    fn frame(controls: &mut Controls, key: Key) -> (bool, bool) {
        let mut input = Input::default();
        controls.drain_into(&mut input);
        (input.pressed(key), input.held(key))
    }

    #[test]
    fn a_tap_within_one_frame_is_a_click_with_a_place() {
        let mut controls = Controls::default();
        controls.touch(7, TouchPhase::Started, [1.0, 2.0]);
        controls.touch(7, TouchPhase::Ended, [1.0, 2.0]);
        assert_eq!(frame(&mut controls, Key::MouseLeft), (true, false));
        assert_eq!(controls.pointer, Some([1.0, 2.0]));
        assert_eq!(frame(&mut controls, Key::MouseLeft), (false, false));
    }

    #[test]
    fn a_second_finger_is_ignored() {
        let mut controls = Controls::default();
        controls.touch(1, TouchPhase::Started, [1.0, 1.0]);
        controls.touch(2, TouchPhase::Started, [9.0, 9.0]);
        assert_eq!(frame(&mut controls, Key::MouseLeft), (true, true));
        controls.touch(1, TouchPhase::Moved, [2.0, 2.0]);
        assert_eq!(frame(&mut controls, Key::MouseLeft), (false, true));
        controls.touch(1, TouchPhase::Cancelled, [2.0, 2.0]);
        controls.touch(2, TouchPhase::Moved, [8.0, 8.0]);
        assert_eq!(frame(&mut controls, Key::MouseLeft), (false, false));
        assert_eq!(controls.pointer, Some([2.0, 2.0]));
    }

    #[test]
    fn shift_is_held_while_either_key_is() {
        let mut controls = Controls::default();
        let mut set = |place: KeyCode, state| {
            controls.set(Source::Keyboard(place.into()), [Some(Key::Shift), None], state, true);
            frame(&mut controls, Key::Shift).1
        };
        assert!(set(KeyCode::ShiftLeft, ElementState::Pressed));
        assert!(set(KeyCode::ShiftRight, ElementState::Pressed));
        assert!(set(KeyCode::ShiftLeft, ElementState::Released));
        assert!(!set(KeyCode::ShiftRight, ElementState::Released));
    }
}
