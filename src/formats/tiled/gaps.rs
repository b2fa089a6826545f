//! Counts the tiles that one layer places and cannot show.

use super::atlas::Lookup;
use super::loss::Loss;
use super::member::Member;
use crate::art::Tile;

#[derive(Default)]
pub(super) struct Gaps {
    pub outside: usize,
    stale: usize,
    first_stale: u32,
    lost: usize,
    pub first_loss: Option<Loss>,
}

impl Gaps {
    /// The tile, if there is one to show.
    pub fn tile(&mut self, lookup: Lookup<'_>) -> Option<(Tile, Member)> {
        match lookup {
            Lookup::Tile(tile, member) => return Some((tile, member)),
            Lookup::Empty => {}
            Lookup::Lost(loss) => self.lose(loss),
            Lookup::Stale(gid) => {
                self.first_stale = if self.stale == 0 { gid } else { self.first_stale };
                self.stale += 1;
            }
        }
        None
    }

    pub fn lose(&mut self, loss: &Loss) {
        self.first_loss.get_or_insert_with(|| loss.clone());
        self.lost += 1;
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        let kinds = [
            (self.outside, "outside the map".to_owned()),
            (self.stale, format!("that no tileset has, such as the `gid` {}", self.first_stale)),
            (self.lost, "whose picture cannot be read".to_owned()),
        ];
        kinds.into_iter().filter(|&(count, _)| count > 0).map(|(count, which)| {
            format!("does not draw {count} {} {which}", if count == 1 { "tile" } else { "tiles" })
        })
    }
}
