//! Gives a compute pool its commands back when the encoder that took them is never submitted.

use super::device::Submissions;
use super::wgpu;
use crate::sim::CommandList;

/// A copy of the commands last taken from a pool.
#[derive(Debug, Default)]
pub(super) struct InFlight {
    taken: CommandList,
    submissions: Submissions,
}

impl InFlight {
    /// Notes that `encoder` is about to run these commands.
    pub fn track(&mut self, list: &CommandList, encoder: &wgpu::CommandEncoder) {
        self.taken.copy_from(list);
        self.submissions.track(encoder);
    }

    /// Puts the commands back at the head of the queue, if their encoder has been dropped.
    pub fn requeue_if_dropped(&mut self, list: &mut CommandList) {
        if self.submissions.take_dropped() == Some(true) {
            list.requeue(&mut self.taken);
        }
    }
}
