//! Carries out compute pools' orders: `simulate.wgsl`.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::context::Context;
use super::device_pool::DevicePools;
use super::memo::Memo;
use super::pipeline::{Program, binding};
use super::recorder::Recorder;
use super::{Renderer, wgpu};
use crate::effect::Burst;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::shaders::{self, CommandUniform};
use crate::sim::{Backing, Command, CommandQueue, Pool, Spawn};

/// The most threads added for children that may have been born since the last count came back.
const UNCOUNTED_CHILDREN: u64 = 2048;

#[derive(Debug)]
pub(super) struct SimulatePass {
    pool_layout: wgpu::BindGroupLayout,
    order_layout: wgpu::BindGroupLayout,
    /// These three are for any params, and then for ballistic ones.
    step_particles: [wgpu::ComputePipeline; 2],
    spawn_children: [wgpu::ComputePipeline; 2],
    spawn_particles: [wgpu::ComputePipeline; 2],
    next_generation: wgpu::ComputePipeline,
    compact_find_holes: wgpu::ComputePipeline,
    compact_fill_holes: wgpu::ComputePipeline,
    settle: wgpu::ComputePipeline,
}

impl SimulatePass {
    pub fn new(context: &Context) -> Self {
        use binding::{LOADED, MOVING_UNIFORM, READ, READ_WRITE};
        let stage = wgpu::ShaderStages::COMPUTE;
        let pool_layout =
            context.layout("pool", stage, &[READ_WRITE, READ_WRITE, READ_WRITE, READ_WRITE, READ, LOADED]);
        let order_layout = context.layout("order", stage, &[MOVING_UNIFORM, READ]);
        let module = &context.module(&shaders::simulate());
        let pipeline = |entry, ballistic| {
            let groups = &[&pool_layout, &order_layout];
            context.compute_pipeline(Program { module, groups, switches: &[("BALLISTIC", ballistic)] }, entry)
        };
        let both = |entry| [false, true].map(|ballistic| pipeline(entry, ballistic));
        Self {
            step_particles: both("step_particles"),
            spawn_children: both("spawn_children"),
            spawn_particles: both("spawn_particles"),
            next_generation: pipeline("next_generation", true),
            compact_find_holes: pipeline("compact_find_holes", true),
            compact_fill_holes: pipeline("compact_fill_holes", true),
            settle: pipeline("compact_finish", true),
            pool_layout,
            order_layout,
        }
    }

    fn dispatch(
        &self,
        context: &Context,
        pass: &mut wgpu::ComputePass<'_>,
        order: &CommandUniform,
        errand: &Errand,
    ) {
        let mut run = |pipeline, threads| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(context.workgroups(threads), 1, 1);
        };
        let params = usize::from(order.params.is_ballistic());
        let stepped = if order.ticks > 0.0 { errand.estimate } else { 0 };
        for (pipeline, threads) in
            [(&self.step_particles[params], stepped), (&self.spawn_particles[params], order.births)]
        {
            if threads == 0 {
                continue;
            }
            // Few die at once.
            let deaths = threads / 16;
            run(pipeline, threads);
            for _ in 0..errand.generations {
                run(&self.next_generation, 1);
                run(&self.spawn_children[params], threads.max(16 * order.threads_per_parent));
            }
            run(&self.compact_find_holes, deaths);
            run(&self.compact_fill_holes, deaths);
            run(&self.settle, 1);
        }
    }
}

/// One pool's share of the orders that a view has taken.
#[derive(Debug)]
struct Errand {
    group: wgpu::BindGroup,
    orders: Range<usize>,
    estimate: u32,
    /// How deep the sub-effects of its living bursts go.
    generations: u32,
}

/// The orders that a view has taken. Each view has buffers of its own for them, as every queue write
/// lands before the first command of a submit.
#[derive(Debug, Default)]
pub(super) struct Errands {
    errands: Vec<Errand>,
    orders: Vec<CommandUniform>,
    spawns: Vec<Spawn>,
    buffers: Option<[wgpu::Buffer; 2]>,
    group: Memo<[wgpu::Buffer; 2], wgpu::BindGroup>,
}

impl Errands {
    pub fn run(
        &mut self,
        renderer: &mut Renderer,
        recorder: &mut Recorder<'_>,
        frame: &Frame<'_>,
    ) -> Result<()> {
        let Renderer { context, pools, simulate, .. } = renderer;
        pools.sweep();
        let compute_pools = || {
            frame.all_pools().filter_map(|pool| {
                if let Backing::Gpu(orders) = &pool.backing { Some((pool, orders)) } else { None }
            })
        };
        let Some(simulate) = simulate else {
            let problem =
                "a pool on the GPU simulator needs a device with compute shaders: use the CPU simulator";
            return compute_pools().try_for_each(|_| Err(Error::Unsupported(problem.into())));
        };
        // Checked first, so that an error takes no pool's orders.
        compute_pools().try_for_each(|(pool, _)| DevicePools::check(context, pool))?;

        self.errands.clear();
        self.orders.clear();
        self.spawns.clear();
        for (pool, orders) in compute_pools() {
            self.take(context, simulate, pools, recorder.encoder, pool, orders);
        }
        if !self.errands.is_empty() {
            self.record(context, simulate, recorder);
        }
        compute_pools().for_each(|(pool, _)| pools.report(pool, recorder.encoder));
        Ok(())
    }

    fn record(&mut self, context: &Context, simulate: &SimulatePass, recorder: &mut Recorder<'_>) {
        let group = self.upload(context, simulate);
        let mut pass = recorder.compute("simulate");
        for errand in &self.errands {
            pass.set_bind_group(0, &errand.group, &[]);
            for index in errand.orders.clone() {
                pass.set_bind_group(1, &group, &[(index * size_of::<CommandUniform>()) as u32]);
                simulate.dispatch(context, &mut pass, &self.orders[index], errand);
            }
        }
    }

    fn take(
        &mut self,
        context: &Context,
        simulate: &SimulatePass,
        pools: &mut DevicePools,
        encoder: &mut wgpu::CommandEncoder,
        pool: &Pool,
        orders: &CommandQueue,
    ) {
        let waiting = &mut *orders.lock();
        waiting.settled = pool.clock();
        if pool.living().next().is_none() {
            // Nothing can be alive, so the pool sleeps, and is emptied when it wakes.
            waiting.commands.clear();
            waiting.clear = true;
            orders.counts.live.store(0, Relaxed);
            return pools.put_to_sleep(pool);
        }
        let device_pool = pools.open(context, pool, &orders.counts);
        device_pool.receipt.refund(waiting);
        if waiting.clear || !waiting.commands.is_empty() {
            device_pool.receipt.issue(waiting, encoder);
        }
        if std::mem::take(&mut waiting.clear) {
            device_pool.clear(encoder);
        }
        if waiting.commands.is_empty() {
            return;
        }

        let most_children =
            pool.living().flat_map(Burst::children).map(|child| child.count).fold(0, u32::max);
        let threads_per_parent = most_children.div_ceil(32).clamp(1, 256);
        let (start, spawns_before) = (self.orders.len(), self.spawns.len() as u32);
        self.spawns.append(&mut waiting.spawns);
        for Command { params, ticks, ageing, first_spawn, spawn_count, births, .. } in
            waiting.commands.drain(..)
        {
            device_pool.ordered += u64::from(births);
            let (first_spawn, capacity) = (spawns_before + first_spawn, pool.capacity);
            self.orders.push(CommandUniform {
                params,
                ticks,
                ageing,
                first_spawn,
                spawn_count,
                births,
                capacity,
                threads_per_parent,
                padding: 0,
            });
        }
        let generations = pool.living().map(Burst::generations).fold(0, u32::max);
        let known = device_pool.most_alive().min(pool.capacity.into());
        let children = (known * u64::from(most_children) / 16).min(UNCOUNTED_CHILDREN);
        device_pool.estimate = (known + children).clamp(1, pool.capacity.into()) as u32;
        device_pool.changed = true;
        let group = device_pool.bind(context, &simulate.pool_layout, pool);
        self.errands.push(Errand {
            group,
            orders: start..self.orders.len(),
            estimate: device_pool.estimate,
            generations,
        });
    }

    fn upload(&mut self, context: &Context, simulate: &SimulatePass) -> wgpu::BindGroup {
        let buffers = self.buffers.get_or_insert_with(|| {
            let spawns =
                context.buffer("spawns", 256 * size_of::<Spawn>() as u64, wgpu::BufferUsages::STORAGE);
            [
                context.buffer("orders", 8 * size_of::<CommandUniform>() as u64, wgpu::BufferUsages::UNIFORM),
                spawns,
            ]
        });
        context.write_growing(&mut buffers[0], "orders", &self.orders);
        if !self.spawns.is_empty() {
            context.write_growing(&mut buffers[1], "spawns", &self.spawns);
        }
        let group = self.group.get(buffers.clone(), |[buffer, spawns]| {
            let size = wgpu::BufferSize::new(size_of::<CommandUniform>() as u64);
            let order = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
            context.bind(&simulate.order_layout, &[order, spawns.as_entire_binding()])
        });
        group.clone()
    }
}
