//! Keeps GPU objects from frame to frame.

/// A value made from a key, and made again only when the key changes: a bind group from its
/// resources, say, or a texture from its size.
#[derive(Debug)]
pub(crate) struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce(&K) -> V) -> &mut V {
        // The old value goes first, so that two large ones never coexist.
        self.0.take_if(|(known, _)| *known != key);
        let (_, value) = self.0.get_or_insert_with(|| {
            let value = make(&key);
            (key, value)
        });
        value
    }

    pub fn last(&self) -> Option<&V> {
        self.0.as_ref().map(|(_, value)| value)
    }
}
