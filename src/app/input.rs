//! What a game learns each frame.

/// A key of the keyboard, or a button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// The key that types this character, in lower case. The space bar is `' '`.
    Char(char),
    /// The key in the place of this letter or digit on a US keyboard, whatever it types. Use it for
    /// shapes, such as WASD.
    At(char),
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Enter.
    Enter,
    /// Tab.
    Tab,
    /// Either shift key.
    Shift,
    /// Either control key.
    Control,
    /// The left mouse button, or the first finger on a touch screen.
    MouseLeft,
    /// The right mouse button.
    MouseRight,
}

/// The time that has passed since the last frame, and what the player has done in it.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub(super) ticks: f32,
    pub(super) seconds: f64,
    pub(super) held: Vec<Key>,
    pub(super) pressed: Vec<Key>,
    pub(super) pointer: Option<[f32; 2]>,
    pub(super) has_compute: bool,
}

impl Input {
    /// The length of this frame in ticks of 1/60 s, at most 8.
    pub fn ticks(&self) -> f32 {
        self.ticks
    }

    /// The length of all frames so far, in seconds.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether a key is down.
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    /// Whether a key went down since the last frame.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// The world point under the mouse in the last frame drawn, if it is over the window. On a touch
    /// screen, it is where the first finger is or last was.
    pub fn pointer(&self) -> Option<[f32; 2]> {
        self.pointer
    }

    /// Whether the device can run [`Simulator::Gpu`](crate::Simulator::Gpu).
    pub fn has_compute(&self) -> bool {
        self.has_compute
    }
}
