//! The compute simulator's pipelines: `sim/simulate.wgsl` and `sim/compaction.wgsl`.

use super::device::{Context, Program, binding};
use super::wgpu;
use crate::shaders::Shader;
use crate::sim::Command;
use crate::sim::commands::scope;

/// Spawns that a small pool has no room for may still be dead already, so they get this many threads at least.
const MIN_THREADS: u32 = 16_384;

#[derive(Debug)]
pub(crate) struct SimulatePass {
    pub pool_layout: wgpu::BindGroupLayout,
    pub command_layout: wgpu::BindGroupLayout,
    /// These three are for any physics, and then for ballistic ones.
    step_particles: [wgpu::ComputePipeline; 2],
    spawn_particles: [wgpu::ComputePipeline; 2],
    spawn_children: [wgpu::ComputePipeline; 2],
    next_generation: wgpu::ComputePipeline,
    set_aside: wgpu::ComputePipeline,
    save_parents: wgpu::ComputePipeline,
    find_holes: wgpu::ComputePipeline,
    fill_holes: wgpu::ComputePipeline,
    finish: wgpu::ComputePipeline,
}

/// What sizes a pool's dispatches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Workload {
    /// About how many particles there are.
    pub estimate: u32,
    /// How deep the sub-emitters of its living bursts go.
    pub generations: u32,
    /// The fewest threads that their children need.
    pub child_threads: u32,
}

impl SimulatePass {
    pub fn new(context: &Context) -> Self {
        use binding::{DYNAMIC_UNIFORM, LOADED, READ, READ_WRITE};
        let stage = wgpu::ShaderStages::COMPUTE;
        let pool_layout = context.layout(
            "pool",
            stage,
            &[READ_WRITE, READ_WRITE, READ_WRITE, READ_WRITE, READ, LOADED, READ_WRITE],
        );
        let command_layout = context.layout("command", stage, &[DYNAMIC_UNIFORM, READ]);
        let groups = &[&pool_layout, &command_layout];

        let module = &context.module(&Shader::new("sim/simulate"));
        let simulate = |entry, ballistic| {
            context
                .compute_pipeline(Program { module, groups, overrides: &[("BALLISTIC", ballistic)] }, entry)
        };
        let both = |entry| [false, true].map(|ballistic| simulate(entry, ballistic));
        let module = &context.module(&Shader::new("sim/compaction"));
        let compact = |entry| context.compute_pipeline(Program { module, groups, overrides: &[] }, entry);
        Self {
            step_particles: both("step_particles"),
            spawn_particles: both("spawn_particles"),
            spawn_children: both("spawn_children"),
            next_generation: simulate("next_generation", true),
            set_aside: compact("set_aside"),
            save_parents: compact("save_parents"),
            find_holes: compact("compact_find_holes"),
            fill_holes: compact("compact_fill_holes"),
            finish: compact("compact_finish"),
            pool_layout,
            command_layout,
        }
    }

    /// Runs one command, in a pass that has it and its pool bound.
    pub(super) fn dispatch(
        &self,
        context: &Context,
        pass: &mut wgpu::ComputePass<'_>,
        command: &Command,
        workload: Workload,
    ) {
        let mut run = |pipeline, threads| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(context.workgroups(threads), 1, 1);
        };
        if command.scope == scope::SET_ASIDE {
            run(&self.set_aside, 1);
        }
        let variant = usize::from(command.params.is_ballistic());
        let stages = [
            (&self.step_particles[variant], if command.has_step() { workload.estimate } else { 0 }),
            (&self.spawn_particles[variant], command.particle_count.min(command.capacity.max(MIN_THREADS))),
        ];
        for (pipeline, threads) in stages.into_iter().filter(|&(_, threads)| threads > 0) {
            run(pipeline, threads);
            // A surplus takes slots only for the living.
            if command.is_surplus == 0 {
                // Few die at once.
                let dead = threads / 16;
                if workload.generations > 0 {
                    run(&self.save_parents, dead);
                }
                run(&self.find_holes, dead);
                run(&self.fill_holes, dead);
            }
            run(&self.finish, 1);
            for generation in 1..=workload.generations {
                run(&self.next_generation, 1);
                run(
                    &self.spawn_children[variant],
                    threads.max(workload.child_threads).max(16 * command.threads_per_parent),
                );
                if generation == workload.generations {
                    run(&self.finish, 1);
                }
            }
        }
    }
}
