//! Takes the commands that compute pools have queued, and records them.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::device::{Context, DynamicUniforms, Memo, Recorder};
use super::pass::{SimulatePass, Workload};
use super::pool::DevicePools;
use super::wgpu;
use crate::effect::Burst;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::shaders::CommandUniform;
use crate::sim::{Backing, Command, CommandQueue, Pool, Spawn};

/// The most threads added for children that may have been spawned since the last count came back.
const UNCOUNTED_CHILDREN: u64 = 2048;

/// One pool's share of the commands that a view has taken.
#[derive(Debug)]
struct Batch {
    group: wgpu::BindGroup,
    commands: Range<usize>,
    workload: Workload,
}

#[derive(Debug)]
struct Buffers {
    commands: DynamicUniforms<CommandUniform>,
    spawns: wgpu::Buffer,
    group: Memo<[wgpu::Buffer; 2], wgpu::BindGroup>,
}

/// The commands that a view has taken. Each view has buffers of its own for them, as every queue write
/// lands before the first command of a submit.
#[derive(Debug, Default)]
pub(crate) struct Simulation {
    batches: Vec<Batch>,
    commands: Vec<CommandUniform>,
    spawns: Vec<Spawn>,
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
        compute_pools().try_for_each(|(pool, _)| DevicePools::check(recorder.context, pool))?;

        self.batches.clear();
        self.commands.clear();
        self.spawns.clear();
        for (pool, queue) in compute_pools() {
            self.take(pass, recorder, pools, pool, queue);
        }
        if !self.batches.is_empty() {
            self.record(pass, recorder);
        }
        compute_pools().for_each(|(pool, _)| pools.read_back(pool, recorder.encoder));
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
        list.settled = pool.clock();
        if pool.living().next().is_none() {
            // Nothing can be alive, so the pool sleeps, and is emptied when it wakes.
            list.commands.clear();
            list.clear = true;
            queue.counts.live.store(0, Relaxed);
            return pools.put_to_sleep(pool);
        }
        let device_pool = pools.open(recorder.context, pool, &queue.counts);
        device_pool.in_flight.requeue_if_dropped(list);
        if list.clear || !list.commands.is_empty() {
            device_pool.in_flight.track(list, recorder.encoder);
        }
        if std::mem::take(&mut list.clear) {
            device_pool.clear(recorder.encoder);
        }
        if list.commands.is_empty() {
            return;
        }

        let most_children =
            pool.living().flat_map(Burst::children).map(|child| child.count).fold(0, u32::max);
        let (start, spawns_before) = (self.commands.len(), self.spawns.len() as u32);
        self.spawns.append(&mut list.spawns);
        for Command { params, ticks, ageing, first_spawn, spawn_count, particle_count, .. } in
            list.commands.drain(..)
        {
            device_pool.spawned += u64::from(particle_count);
            self.commands.push(CommandUniform {
                params,
                ticks,
                ageing,
                first_spawn: spawns_before + first_spawn,
                spawn_count,
                particle_count,
                capacity: pool.capacity,
                threads_per_parent: most_children.div_ceil(32).clamp(1, 256),
            });
        }
        let known = device_pool.most_alive().min(pool.capacity.into());
        let children = (known * u64::from(most_children) / 16).min(UNCOUNTED_CHILDREN);
        device_pool.estimate = (known + children).clamp(1, pool.capacity.into()) as u32;
        device_pool.changed = true;
        let generations = pool.living().map(Burst::generations).fold(0, u32::max);
        self.batches.push(Batch {
            group: device_pool.bind(recorder.context, &pass.pool_layout, pool),
            commands: start..self.commands.len(),
            workload: Workload { estimate: device_pool.estimate, generations },
        });
    }

    fn record(&mut self, pass: &SimulatePass, recorder: &mut Recorder<'_>) {
        let context = recorder.context;
        let group = self.upload(context, pass);
        let mut compute = recorder.compute("simulate");
        for batch in &self.batches {
            compute.set_bind_group(0, &batch.group, &[]);
            for index in batch.commands.clone() {
                compute.set_bind_group(1, &group, &[DynamicUniforms::<CommandUniform>::offset(index)]);
                pass.dispatch(context, &mut compute, &self.commands[index], batch.workload);
            }
        }
    }

    fn upload(&mut self, context: &Context, pass: &SimulatePass) -> wgpu::BindGroup {
        let Buffers { commands, spawns, group } = self.buffers.get_or_insert_with(|| Buffers {
            commands: DynamicUniforms::new(context, "commands"),
            spawns: context.buffer("spawns", 256 * size_of::<Spawn>() as u64, wgpu::BufferUsages::STORAGE),
            group: Memo::default(),
        });
        commands.write(context, "commands", &self.commands);
        if !self.spawns.is_empty() {
            context.write_growing(spawns, "spawns", &self.spawns);
        }
        let bind =
            |_: &_| context.bind(&pass.command_layout, &[commands.binding(), spawns.as_entire_binding()]);
        group.get([commands.buffer.clone(), spawns.clone()], bind).clone()
    }
}
