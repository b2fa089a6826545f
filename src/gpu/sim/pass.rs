//! The compute simulator's pipelines: `sim/simulate.wgsl`, `sim/follow.wgsl` and `sim/compaction.wgsl`.

use super::device::{ComputePipeline, Context, Program, binding};
use super::wgpu;
use crate::shaders::Module;
use crate::sim::commands::scope;
use crate::sim::directive::order;
use crate::sim::{Command, SimParams};

/// Spawns that a small pool has no room for may still be dead already, so they get this many threads at least.
const MIN_THREADS: u32 = 16_384;

#[derive(Debug)]
pub(crate) struct SimulatePass {
    pub pool_layout: wgpu::BindGroupLayout,
    pub command_layout: wgpu::BindGroupLayout,
    ballistic: Kernels,
    /// For any physics of a pool.
    general: Kernels,
    /// For bursts with physics of their own.
    steered: Kernels,
    /// The same with friction, sticking, reports of hits and running effects.
    interactive: Kernels,
    follow: ComputePipeline,
    next_generation: ComputePipeline,
    set_aside: ComputePipeline,
    save_parents: ComputePipeline,
    find_holes: ComputePipeline,
    fill_holes: ComputePipeline,
    finish: ComputePipeline,
}

/// The pipelines that move particles, which are compiled without the physics that a pool lacks.
#[derive(Debug)]
struct Kernels {
    step_particles: ComputePipeline,
    spawn_particles: ComputePipeline,
    spawn_children: ComputePipeline,
}

impl Kernels {
    fn new(context: &Context, program: Program<'_>) -> Self {
        Self {
            step_particles: context.compute_pipeline(program, "step_particles"),
            spawn_particles: context.compute_pipeline(program, "spawn_particles"),
            spawn_children: context.compute_pipeline(program, "spawn_children"),
        }
    }
}

/// What sizes a pool's dispatches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Workload {
    /// About how many particles there are.
    pub estimate: u32,
    /// How deep the sub-emitters of its living bursts go.
    pub generations: u32,
    /// Whether any has a sub-emitter or reports its deaths.
    pub deaths_matter: bool,
    /// Whether any needs the interactive kernels, unless it flies freely.
    pub is_interactive: bool,
    /// The fewest threads that their children need.
    pub child_threads: u32,
}

impl SimulatePass {
    pub fn new(context: &Context) -> Self {
        use binding::{DYNAMIC_UNIFORM, INTEGERS, LOADED, READ, READ_WRITE};
        let stage = wgpu::ShaderStages::COMPUTE;
        let pool_layout = context.layout(
            "pool",
            stage,
            &[READ_WRITE, READ_WRITE, READ_WRITE, READ_WRITE, READ, LOADED, READ_WRITE, READ_WRITE],
        );
        let command_layout = context.layout("command", stage, &[DYNAMIC_UNIFORM, READ, INTEGERS]);
        let groups = &[&pool_layout, &command_layout];

        let module = Module::new("sim/simulate").into();
        let general = Program { module: &module, groups, overrides: &[] };
        let compaction = &Module::new("sim/compaction").into();
        let compact = |entry| context.compute_pipeline(Program { module: compaction, ..general }, entry);
        Self {
            ballistic: Kernels::new(context, Program { overrides: &[("BALLISTIC", true)], ..general }),
            general: Kernels::new(context, general),
            steered: Kernels::new(context, Program { overrides: &[("STEERED", true)], ..general }),
            interactive: Kernels::new(
                context,
                Program { overrides: &[("STEERED", true), ("INTERACTIVE", true)], ..general },
            ),
            follow: context.compute_pipeline(
                Program { module: &Module::new("sim/follow").into(), ..general },
                "follow_effects",
            ),
            next_generation: context.compute_pipeline(general, "next_generation"),
            set_aside: compact("set_aside"),
            save_parents: context.compute_pipeline(
                Program { module: compaction, overrides: &[("INTERACTIVE", true)], ..general },
                "save_parents",
            ),
            find_holes: compact("compact_find_holes"),
            fill_holes: compact("compact_fill_holes"),
            finish: compact("compact_finish"),
            pool_layout,
            command_layout,
        }
    }

    /// The simplest that will do.
    fn kernels(&self, params: &SimParams, workload: Workload) -> &Kernels {
        let is_steered = params.is_steered == 1;
        if !is_steered && params.is_ballistic() && !params.has_time_scales() {
            &self.ballistic
        } else if workload.is_interactive || params.is_interactive() {
            &self.interactive
        } else if is_steered {
            &self.steered
        } else {
            &self.general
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
        let mut run = |pipeline: &ComputePipeline, threads| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(context.workgroups(threads), 1, 1);
        };
        if command.scope == scope::SET_ASIDE {
            run(&self.set_aside, 1);
        }
        if command.orders != 0 {
            run(&self.follow, workload.estimate);
        }
        if command.orders & order::KILL != 0 {
            run(&self.find_holes, workload.estimate / 16 + 1);
            run(&self.fill_holes, workload.estimate / 16 + 1);
            run(&self.finish, 1);
        }
        let kernels = self.kernels(&command.params, workload);
        let stages = [
            (&kernels.step_particles, if command.has_step() { workload.estimate } else { 0 }),
            (&kernels.spawn_particles, command.particle_count.min(command.capacity.max(MIN_THREADS))),
        ];
        for (pipeline, threads) in stages.into_iter().filter(|&(_, threads)| threads > 0) {
            run(pipeline, threads);
            // A surplus takes slots only for the living.
            if command.is_surplus == 0 {
                // Few die at once.
                let dead = threads / 16;
                if workload.deaths_matter {
                    run(&self.save_parents, dead);
                }
                run(&self.find_holes, dead);
                run(&self.fill_holes, dead);
            }
            run(&self.finish, 1);
            for generation in 1..=workload.generations {
                run(&self.next_generation, 1);
                run(
                    &kernels.spawn_children,
                    threads.max(workload.child_threads).max(16 * command.threads_per_parent),
                );
                if generation == workload.generations {
                    run(&self.finish, 1);
                }
            }
        }
    }
}
