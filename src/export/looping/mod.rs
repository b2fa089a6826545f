//! Seamless loops, made by folding time.
//!
//! What is born in one period is drawn at all of its ages: by copies of one player, a period apart. At the end of
//! the period each copy has become the next, so there is no seam, whatever forces act. What cannot be folded is drawn
//! twice, a period apart, and dissolves from the later drawing to the earlier.

mod dissolve;
mod fold;
mod plays;
mod portals;
mod run;

pub(super) use run::Loop;
