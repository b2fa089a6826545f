//! Takes the commands that compute pools have queued, and records them.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::device::{Context, DynamicUniforms, Memo, Recorder, Table, texture_binding};
use super::pass::{SimulatePass, Workload};
use super::pool::DevicePools;
use super::wgpu;
use crate::effect::Burst;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::sim::burst_params::has;
use crate::sim::commands::scope;
use crate::sim::directive::{DIRECTIVE_TEXELS, DIRECTIVES_IN_A_ROW, Directive};
use crate::sim::drops::{MAX_DIRECTIVES, MAX_SPAWNS};
use crate::sim::grid::Interval;
use crate::sim::work::max_expired;
use crate::sim::{Backing, Command, CommandList, CommandQueue, DropCause, Pool, Spawn};

/// The threads added for children that may have been spawned since the last count came back: one for every 16,
/// up to this many.
const UNCOUNTED_CHILDREN: u64 = 2048;
/// However many they are, no thread gets more of them than this.
const CHILDREN_TO_A_THREAD: u64 = 256;
/// The most particles that a command asks for, so that a thread's index cannot wrap.
const MAX_PARTICLES: u32 = 1 << 31;

/// One pool's share of the commands that a view has taken.
#[derive(Debug)]
struct Batch {
    group: wgpu::BindGroup,
    commands: Range<usize>,
    workload: Workload,
}

#[derive(Debug)]
struct Buffers {
    commands: DynamicUniforms<Command>,
    spawns: wgpu::Buffer,
    directives: Table,
    group: Memo<([wgpu::Buffer; 2], wgpu::TextureView), wgpu::BindGroup>,
}

/// The commands that a view has taken. Each view has buffers of its own for them, as every queue write
/// lands before the first command of a submit.
#[derive(Debug, Default)]
pub(crate) struct Simulation {
    batches: Vec<Batch>,
    commands: Vec<Command>,
    spawns: Vec<Spawn>,
    directives: Vec<[[u32; 4]; DIRECTIVE_TEXELS]>,
    buffers: Option<Buffers>,
}

impl Simulation {
    /// Brings the frame's compute pools up to date. A device without compute has no `pass`.
    pub fn run(
        &mut self,
        pass: Option<&SimulatePass>,
        recorder: &mut Recorder<'_>,
        pools: &mut DevicePools,
        frame: &Frame<'_>,
    ) -> Result<()> {
        pools.sweep();
        let compute_pools = || {
            frame.all_pools().filter_map(|pool| {
                if let Backing::Gpu(queue) = &pool.backing { Some((pool, queue)) } else { None }
            })
        };
        let Some(pass) = pass else {
            let problem =
                "a pool on the GPU simulator needs a device with compute shaders: use the CPU simulator";
            return compute_pools().try_for_each(|_| Err(Error::Unsupported(problem.into())));
        };
        // Checked first, so that an error takes no pool's commands.
        compute_pools().try_for_each(|(pool, queue)| pools.check(recorder.context, pool, &queue.lock()))?;

        self.batches.clear();
        self.commands.clear();
        self.spawns.clear();
        self.directives.clear();
        for (pool, queue) in compute_pools() {
            self.take(pass, recorder, pools, pool, queue);
        }
        if !self.batches.is_empty() {
            self.record(pass, recorder);
        }
        compute_pools().for_each(|(pool, _)| pools.read_back(recorder.context, pool, recorder.encoder));
        Ok(())
    }

    fn take(
        &mut self,
        pass: &SimulatePass,
        recorder: &mut Recorder<'_>,
        pools: &mut DevicePools,
        pool: &Pool,
        queue: &CommandQueue,
    ) {
        let list = &mut *queue.lock();
        if self.spawns.len() + list.spawns.len() > MAX_SPAWNS || self.directives.len() > MAX_DIRECTIVES {
            // Other pools have filled this frame's buffer.
            return;
        }
        list.settled = pool.clock();
        if pool.living().next().is_none() {
            // Nothing can be alive, so the pool sleeps, and is emptied when it wakes.
            list.reset();
            list.clear = true;
            queue.counts.live.store(0, Relaxed);
            return pools.put_to_sleep(pool);
        }
        let device_pool = pools.open(recorder.context, pool, &queue.counts, list);
        device_pool.in_flight.requeue_if_dropped(list);
        if list.clear || !list.commands.is_empty() {
            device_pool.in_flight.track(list, recorder.encoder);
        }
        if std::mem::take(&mut list.clear) {
            device_pool.clear(recorder.encoder);
        }
        list.show(&pool.params, pool.interval(), pool.running.pending());
        if list.commands.is_empty() {
            return;
        }

        let most_children =
            pool.living().flat_map(Burst::children).map(|child| child.count.max).fold(0, u32::max);
        let (start, is_backlog) = (self.commands.len(), list.commands.len() > 2);
        let walls = list.commands[0].params.wall_changes;
        list.commands
            .iter_mut()
            .for_each(|it| it.params.wall_changes = it.params.wall_changes.wrapping_sub(walls));
        // Children are counted only once they have been read back.
        let room = if most_children == 0 {
            u64::from(pool.capacity).saturating_sub(device_pool.most_alive())
        } else {
            0
        };
        device_pool.spawned += self.append(list, pool, queue, most_children, room);

        let known = device_pool.most_alive().min(pool.capacity.into());
        let descendants = (known as f64 * (pool.largest_family() - 1.0)).min(pool.capacity.into()) as u64;
        let child_threads =
            (descendants / 16).min(UNCOUNTED_CHILDREN).max(descendants / CHILDREN_TO_A_THREAD);
        let uncounted = if is_backlog { descendants } else { child_threads };
        device_pool.estimate = (known + uncounted).clamp(1, pool.capacity.into()) as u32;
        device_pool.changed = true;
        device_pool.may_have_events |= pool.any_has(has::HIT_EVENTS | has::DEATH_EVENTS);
        let generations = pool.living().map(Burst::generations).fold(0, u32::max);
        self.batches.push(Batch {
            group: device_pool.bind(
                recorder.context,
                &pass.pool_layout,
                pool,
                pool.params.wall_changes.wrapping_sub(walls) as usize,
            ),
            commands: start..self.commands.len(),
            workload: Workload {
                estimate: device_pool.estimate,
                generations,
                is_interactive: pool.any_has(has::EFFECT_ID | has::LOCAL_SPACE | has::HIT_EVENTS | has::GRIP),
                deaths_matter: generations > 0 || pool.any_has(has::DEATH_EVENTS),
                child_threads: child_threads as u32,
            },
        });
    }

    /// Moves a list's commands and spawns here, for a pool that surely has `room`. Returns the particles in them.
    fn append(
        &mut self,
        list: &mut CommandList,
        pool: &Pool,
        queue: &CommandQueue,
        most_children: u32,
        room: u64,
    ) -> u64 {
        let (mut spawns, mut asked) = (list.spawns.iter(), 0);
        let mut first_directive = self.directives.len() as u32;
        self.directives.extend(list.directives.iter().map(Directive::texels));
        for &command in &list.commands {
            let mut command = Command {
                first_directive,
                first_spawn: self.spawns.len() as u32,
                capacity: pool.capacity,
                max_expired: max_expired(pool.capacity),
                threads_per_parent: most_children.div_ceil(32).clamp(1, 256),
                ..command
            };
            for &spawn in spawns.by_ref().take(command.spawn_count as usize) {
                let total = spawn.total.min(MAX_PARTICLES - command.particle_count);
                queue.counts.dropped[DropCause::Capacity as usize]
                    .fetch_add((spawn.total - total).into(), Relaxed);
                self.spawns.push(Spawn { total, before: command.particle_count, ..spawn });
                command.particle_count += total;
            }
            self.commands.push(command);
            first_directive += command.directive_count;
            asked += u64::from(command.particle_count);
            if command.particle_count > 0 && asked > room {
                let interval = Interval { ticks: 0.0, ageing: 0, ..command.interval };
                self.commands.push(Command {
                    interval,
                    scope: scope::ALL,
                    orders: 0,
                    is_surplus: 1,
                    ..command
                });
            }
        }
        list.reset();
        asked
    }

    fn record(&mut self, pass: &SimulatePass, recorder: &mut Recorder<'_>) {
        let context = recorder.context;
        let group = self.upload(context, pass);
        let mut compute = recorder.compute("simulate");
        for batch in &self.batches {
            compute.set_bind_group(0, &batch.group, &[]);
            for index in batch.commands.clone() {
                compute.set_bind_group(1, &group, &[DynamicUniforms::<Command>::offset(index)]);
                pass.dispatch(context, &mut compute, &self.commands[index], batch.workload);
            }
        }
    }

    fn upload(&mut self, context: &Context, pass: &SimulatePass) -> wgpu::BindGroup {
        let Buffers { commands, spawns, directives, group } = self.buffers.get_or_insert_with(|| Buffers {
            commands: DynamicUniforms::new(context, "commands"),
            spawns: context.buffer("spawns", 256 * size_of::<Spawn>() as u64, wgpu::BufferUsages::STORAGE),
            directives: Table::new(
                "directives",
                DIRECTIVES_IN_A_ROW * DIRECTIVE_TEXELS as u32,
                wgpu::TextureFormat::Rgba32Uint,
            ),
            group: Memo::default(),
        });
        commands.write(context, "commands", &self.commands);
        if !self.spawns.is_empty() {
            context.write_growing(spawns, "spawns", &self.spawns);
        }
        let directives = directives.write(context, self.directives.as_flattened());
        let resources = [commands.binding(), spawns.as_entire_binding(), texture_binding(&directives)];
        let key = ([commands.buffer.clone(), spawns.clone()], directives.clone());
        group.get(key, |_| context.bind(&pass.command_layout, &resources)).clone()
    }
}
