//! A hashed grid, filled by a counting sort.

use glam::IVec2;

/// Numbers, sorted by the bucket that their cell falls in.
///
/// The grid is a torus, read row by row, so neighbours stay near each other in memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    pub members: Vec<u32>,
    /// Where each bucket's members start, and then where the last one's end.
    pub starts: Vec<u32>,
    /// The buckets in a row of the torus.
    pub row: usize,
}

impl Buckets {
    /// How many there are: a power of two.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn bucket_of(&self, cell: IVec2) -> usize {
        (cell.y as usize).wrapping_mul(self.row).wrapping_add(cell.x as usize) & (self.count() - 1)
    }

    /// Within a bucket they are in the order of `rank`, and not in that of a batch, which depends on the frame rate.
    pub fn fill(&mut self, entries: &[(IVec2, u32)], rank: impl Fn(u32) -> u32) {
        let count = (entries.len() * 2).next_power_of_two().max(64);
        self.row = count.isqrt() | 1;
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        for &(cell, _) in entries {
            let bucket = self.bucket_of(cell);
            self.starts[bucket] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.members.resize(entries.len(), 0);
        for &(cell, member) in entries {
            let bucket = self.bucket_of(cell);
            self.starts[bucket] -= 1;
            self.members[self.starts[bucket] as usize] = member;
        }
        for ends in self.starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            self.members[ends[0] as usize..ends[1] as usize].sort_unstable_by_key(|&member| rank(member));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.starts.windows(2).map(|ends| &self.members[ends[0] as usize..ends[1] as usize])
    }
}
