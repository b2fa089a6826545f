//! The particles of one kind, in separate lanes, and the vector kernel that moves them.

use fearless_simd::{Level, dispatch};
use glam::Vec2;

use crate::sim::integrator::{Integrator, LEAST_SPEED};
use crate::sim::spawn::Parent;
use crate::sim::state::{SCALE_SHIFT, aged, is_alive, scale_of, scales};
use crate::sim::{Anchor, State};

/// Particles to a word of the mask of the dead.
const WORD: usize = 64;
/// Particles to a thread's task: enough to be worth the hand-over.
const TASK: usize = 512 * WORD;
/// Keeps a `since_bounce` exact to a hundred-thousandth of a tick.
const MAX_PENDING_TICKS: f32 = 64.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    x: Vec<f32>,
    y: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    since_bounce: Vec<f32>,
    /// Ticks still to be added to every `since_bounce`: the vector kernel is bound by memory, and skips that lane.
    pending_ticks: f32,
    age: Vec<u32>,
    life: Vec<u32>,
    /// Identity, tint and scale, which the vector kernel reads only for an acceleration that is scaled.
    attributes: Vec<[u32; 2]>,
    /// Empty for a kind that needs none.
    anchors: Vec<Anchor>,
    /// Whether any of them has had a scale other than 1.
    scaled: bool,
    /// One bit for each particle that the last step left dead.
    dead: Vec<u64>,
}

/// A stretch of a batch that one thread works on.
pub(super) struct Lanes<'a> {
    x: &'a mut [f32],
    y: &'a mut [f32],
    vx: &'a mut [f32],
    vy: &'a mut [f32],
    since_bounce: &'a mut [f32],
    age: &'a mut [u32],
    life: &'a mut [u32],
    attributes: &'a mut [[u32; 2]],
    anchors: &'a mut [Anchor],
    dead: &'a mut [u64],
}

/// Reads particle `$i` from a [`Batch`] or from [`Lanes`].
macro_rules! state {
    ($lanes:expr, $i:expr) => {
        State {
            position: Vec2::new($lanes.x[$i], $lanes.y[$i]),
            age: $lanes.age[$i],
            velocity: Vec2::new($lanes.vx[$i], $lanes.vy[$i]),
            since_bounce: $lanes.since_bounce[$i],
            life: $lanes.life[$i],
            identity: $lanes.attributes[$i][0],
            tint_scale: $lanes.attributes[$i][1],
        }
    };
}

/// Calls a method on every lane of a [`Batch`].
macro_rules! each_lane {
    ($batch:expr, $method:ident($($argument:expr)?)) => {
        each_lane!($batch, $method, ($($argument)?), x y vx vy since_bounce age life attributes)
    };
    ($batch:expr, $method:ident, $arguments:tt, $($lane:ident)*) => {{ $($batch.$lane.$method $arguments;)* }};
}

impl Batch {
    pub fn len(&self) -> usize {
        self.x.len()
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        (0..self.len()).map(|i| self.state(i))
    }

    /// Those of a kind with no anchors get the default one.
    pub fn particles(&self) -> impl Iterator<Item = (State, Anchor)> {
        (0..self.len()).map(|i| (self.state(i), self.anchors.get(i).copied().unwrap_or_default()))
    }

    /// One for each particle, or none.
    pub fn anchors(&self) -> &[Anchor] {
        &self.anchors
    }

    /// The particles that it has memory for.
    pub fn reserved(&self) -> usize {
        self.x.capacity()
    }

    pub fn shrink_to_fit(&mut self) {
        each_lane!(self, shrink_to_fit());
        self.anchors.shrink_to_fit();
    }

    /// Those that this much more age will end.
    pub fn dying(&self, ageing: u32) -> impl Iterator<Item = Parent> {
        let lives = self.age.iter().zip(&self.life).enumerate();
        lives
            .filter(move |&(_, (&age, &life))| !is_alive(aged(age, ageing), life))
            .map(|(i, _)| self.parent(i))
    }

    pub fn parent(&self, i: usize) -> Parent {
        Parent::new(self.state(i), self.anchors.get(i))
    }

    /// Lets `change` work on each particle in turn, which may change its scale too.
    pub fn rescale(&mut self, change: &(impl Fn(&mut State, &mut Anchor) + Sync)) {
        self.scaled = true;
        self.lanes().for_each_chunk(&|lanes| lanes.update(change));
    }

    pub fn push(&mut self, state: State, anchor: Option<Anchor>) {
        self.anchors.extend(anchor);
        self.scaled |= scale_of(state.tint_scale) != 1.0;
        self.x.push(state.position.x);
        self.y.push(state.position.y);
        self.vx.push(state.velocity.x);
        self.vy.push(state.velocity.y);
        self.since_bounce.push(state.since_bounce - self.pending_ticks);
        self.age.push(state.age);
        self.life.push(state.life);
        self.attributes.push([state.identity, state.tint_scale]);
    }

    pub fn clear(&mut self) {
        each_lane!(self, clear());
        self.anchors.clear();
        self.pending_ticks = 0.0;
    }

    /// Moves every particle by the closed form alone, under the pool's acceleration and the burst's own.
    pub fn integrate(&mut self, integrator: Integrator, [shared, own]: [Vec2; 2], ticks: f32, ageing: u32) {
        let accelerations = if self.scaled { [shared, own] } else { [shared + own, Vec2::ZERO] };
        self.pending_ticks += ticks;
        let lanes =
            if self.pending_ticks > MAX_PENDING_TICKS { self.lanes() } else { self.lanes_unflushed() };
        lanes.for_each_chunk(&|lanes| lanes.integrate(integrator, accelerations, ageing));
    }

    pub fn lanes(&mut self) -> Lanes<'_> {
        let pending = std::mem::take(&mut self.pending_ticks);
        if pending > 0.0 {
            self.since_bounce.iter_mut().for_each(|since_bounce| *since_bounce += pending);
        }
        self.lanes_unflushed()
    }

    fn lanes_unflushed(&mut self) -> Lanes<'_> {
        self.dead.resize(self.x.len().div_ceil(WORD), 0);
        let Self { x, y, vx, vy, since_bounce, age, life, attributes, anchors, dead, .. } = self;
        Lanes { x, y, vx, vy, since_bounce, age, life, attributes, anchors, dead }
    }

    /// Compaction: removes those that the last step left dead, and shows each to `on_death`.
    pub fn compact(&mut self, mut on_death: impl FnMut(&Self, usize)) {
        // From the back, so that the particle swapped into a hole is always a live one.
        for word in (0..self.dead.len()).rev() {
            let mut bits = self.dead[word];
            while let Some(bit) = bits.checked_ilog2() {
                bits ^= 1 << bit;
                let i = word * WORD + bit as usize;
                on_death(self, i);
                each_lane!(self, swap_remove(i));
                if !self.anchors.is_empty() {
                    self.anchors.swap_remove(i);
                }
            }
        }
    }

    fn state(&self, i: usize) -> State {
        let mut state = state!(self, i);
        state.since_bounce += self.pending_ticks;
        state
    }
}

impl Lanes<'_> {
    /// Runs `work` on stretches that together are the whole, on several threads if they are many.
    pub fn for_each_chunk(self, work: &(impl Fn(Lanes<'_>) + Sync)) {
        if !cfg!(feature = "threads") || self.x.len() < 2 * TASK {
            return work(self);
        }
        let middle = self.x.len() / 2 / WORD * WORD;
        macro_rules! halves {
            ($($lane:ident)*) => {{
                $(let $lane = self.$lane.split_at_mut(middle);)*
                let dead = self.dead.split_at_mut(middle / WORD);
                let anchors = self.anchors.split_at_mut_checked(middle).unwrap_or_default();
                let front = Lanes { $($lane: $lane.0,)* anchors: anchors.0, dead: dead.0 };
                (front, Lanes { $($lane: $lane.1,)* anchors: anchors.1, dead: dead.1 })
            }};
        }
        let (front, back) = halves!(x y vx vy since_bounce age life attributes);
        let (front, back) = (|| front.for_each_chunk(work), || back.for_each_chunk(work));
        #[cfg(feature = "threads")]
        rayon::join(front, back);
        #[cfg(not(feature = "threads"))]
        let ((), ()) = (front(), back());
    }

    /// Lets `change` work on each particle in turn.
    pub fn update(self, mut change: impl FnMut(&mut State, &mut Anchor)) {
        self.dead.fill(0);
        let mut unused = Anchor::default();
        for i in 0..self.x.len() {
            let mut state = state!(self, i);
            change(&mut state, self.anchors.get_mut(i).unwrap_or(&mut unused));
            (self.x[i], self.y[i], self.age[i]) = (state.position.x, state.position.y, state.age);
            (self.vx[i], self.vy[i], self.since_bounce[i]) =
                (state.velocity.x, state.velocity.y, state.since_bounce);
            (self.life[i], self.attributes[i][1]) = (state.life, state.tint_scale);
            self.dead[i / WORD] |= u64::from(!state.is_alive()) << (i % WORD);
        }
    }

    /// Uses the widest instructions that the CPU has. The second acceleration is multiplied by each one's scale.
    fn integrate(self, integrator: Integrator, [fixed, scaled]: [Vec2; 2], ageing: u32) {
        let scales = scales();
        dispatch!(Level::new(), _ => {
            // All lanes a word at a time: a core draws more from memory on several streams than on one.
            for (word, dead) in self.dead.iter_mut().enumerate() {
                let part = || word * WORD..self.life.len().min((word + 1) * WORD);
                let attributes = &self.attributes[part()];
                let scale = |i: usize| scales[(attributes[i][1] >> SCALE_SHIFT) as usize];
                let (x, y) = ((&mut self.x[part()], &mut self.vx[part()]), (&mut self.y[part()], &mut self.vy[part()]));
                if scaled == Vec2::ZERO {
                    integrate_axis(x, integrator, |_| fixed.x);
                    integrate_axis(y, integrator, |_| fixed.y);
                } else {
                    integrate_axis(x, integrator, |i| fixed.x + scaled.x * scale(i));
                    integrate_axis(y, integrator, |i| fixed.y + scaled.y * scale(i));
                }
                *dead = age_word(&mut self.age[part()], &self.life[part()], ageing);
            }
        });
    }
}

#[inline(always)]
fn integrate_axis(
    (positions, velocities): (&mut [f32], &mut [f32]),
    Integrator { kept, loss, reach, fall }: Integrator,
    acceleration: impl Fn(usize) -> f32,
) {
    for (i, (position, velocity)) in positions.iter_mut().zip(velocities).enumerate() {
        let acceleration = acceleration(i);
        *position += *velocity * reach + acceleration * fall;
        let next = *velocity * kept + (acceleration * reach - *velocity * loss);
        *velocity = if next.abs() < LEAST_SPEED { 0.0 } else { next };
    }
}

#[inline(always)]
fn age_word(ages: &mut [u32], lives: &[u32], ageing: u32) -> u64 {
    let mut dead = 0;
    for (bit, (age, &life)) in ages.iter_mut().zip(lives).enumerate() {
        *age = aged(*age, ageing);
        dead |= u64::from(!is_alive(*age, life)) << bit;
    }
    dead
}
