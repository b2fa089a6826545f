//! Draws the same frames on wgpu 29, 30 and 31, with compute and without, and checks their pixels.

use emberlight::{
    Bloom, Burst, Camera, Color, Curve, DrawList, Frame, Lamp, Lighting, Palette, Pool, Simulator, Solids,
    Style,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A row of this many pixels is as long as a copy's rows must be.
const SIDE: u32 = 64;
const NIGHT: Color = Color::hex(0x101828);
const STONE: Color = Color::hex(0x607080);
const MOSS: Color = Color::hex(0x00c000);

/// Defines `fn $name(compute, lit) -> pixels`. Only the last two arguments are wgpu's own differences.
macro_rules! drawing {
    ($name:ident, $wgpu:ident, $($path:ident)::+, { $($texture_field:tt)* }, $($mapped:tt)?) => {
        fn $name(compute: bool, lit: bool) -> Result<Vec<u8>> {
            use $($path)::+::{Renderer, View};
            use $wgpu as wgpu;

            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
            let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
            let required_limits = if compute { adapter.limits() } else { wgpu::Limits::downlevel_webgl2_defaults() };
            let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
            let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8UnormSrgb,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                view_formats: &[],
                $($texture_field)*
            });

            let game = Game::new(if compute { Simulator::Gpu } else { Simulator::Cpu })?;
            let mut renderer = Renderer::new(&device, &queue)?;
            let mut view = View::new(&mut renderer, texture.format(), [SIDE; 2])?;
            let mut encoder = device.create_command_encoder(&Default::default());
            view.prepare(&mut renderer, &mut encoder, &if lit { game.lit_frame() } else { game.frame() })?;
            view.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &texture.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                ..Default::default()
            }));

            let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: (4 * SIDE * SIDE).into(),
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
            let copy = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
            encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
            assert_eq!(game.pool.len(), 1, "the count of particles");
            Ok(buffer.get_mapped_range(..)$($mapped)?.to_vec())
        }
    };
}

drawing!(on_29, wgpu_29, emberlight::wgpu29, {},);
drawing!(on_30, wgpu_30, emberlight, {}, ?);
drawing!(on_31, wgpu_31, emberlight::wgpu31, { texture_binding_view_dimension: None }, ?);

/// The same types, whichever wgpu draws them.
struct Game {
    pool: Pool,
    palette: Palette,
    hud: DrawList,
    moss: DrawList,
    wall: Solids,
}

impl Game {
    /// An orange spark that has flown from (12, 32) to (32, 32), and a bar along the top.
    fn new(simulator: Simulator) -> Result<Self> {
        let spark = Burst::new(1).with_style(Style::Dot).with_size(4.0, 4.0).with_gain(Curve::STEADY);
        let mut pool = Pool::new(16, simulator)?;
        pool.emit(&spark.with_color(Color::hex(0xff8020)), [12.0, 32.0], [2.0, 0.0]);
        pool.step(10.0);
        let mut hud = DrawList::new().with_depth(emberlight::Depth::Overlay);
        hud.fill_rect([0.0, 0.0], [64.0, 4.0], 1);
        let mut moss = DrawList::new();
        moss.fill_rect([52.0, 52.0], [8.0, 8.0], 2);
        let mut palette = Palette::from_colors([STONE, MOSS])?;
        palette.set_emission(2, 1.0)?;
        let wall = Solids::from_fn([8, 8], [8.0, 8.0], |x, _| x == 5)?;
        Ok(Self { pool, palette, hud, moss, wall })
    }

    fn frame(&self) -> Frame<'_> {
        Frame::new(Camera::new([SIDE; 2]))
            .with_background(NIGHT)
            .with_bloom(Bloom::new(1.0))
            .particles(&self.pool)
            .sprites(&self.hud, &self.palette)
    }

    /// A white floor in the dark, which a wall parts from x = 40 to 48. Each channel has its own light:
    /// the spark spills red, a lamp on its side shines blue, and moss on the other side glows green.
    fn lit_frame(&self) -> Frame<'_> {
        Frame::new(Camera::new([SIDE; 2]))
            .with_background(Color::WHITE)
            .with_bloom(Bloom::new(0.01))
            .with_lighting(Lighting::new(0.0))
            .with_solids(&self.wall)
            .lamp(Lamp::new([20.0, 12.0], 60.0).with_color(Color::hex(0x0000ff)))
            .particles(&self.pool)
            .sprites(&self.moss, &self.palette)
    }
}

fn pixel(pixels: &[u8], x: u32, y: u32) -> &[u8] {
    &pixels[4 * (y * SIDE + x) as usize..][..3]
}

fn check_plain(pixels: &[u8]) {
    let (spark, halo, far) = (pixel(pixels, 32, 32), pixel(pixels, 38, 32), pixel(pixels, 63, 63));
    assert!(spark[0] > 220 && spark[0] > spark[1] && spark[1] > spark[2], "the spark is {spark:?}");
    assert!(halo[0] > far[0] + 20 && halo[0] < 200, "the halo is {halo:?}");
    assert!(far[0].abs_diff(NIGHT.r) <= 2, "the background is {far:?}");
    assert_eq!(pixel(pixels, 32, 2), [STONE.r, STONE.g, STONE.b], "the bar");
}

fn check_lit(pixels: &[u8]) {
    let [lamp, spill, face, shadow, moss, beside_moss] =
        [(20, 12), (22, 32), (40, 12), (52, 16), (56, 56), (56, 48)].map(|(x, y)| pixel(pixels, x, y));
    assert!(lamp[2] > 245, "the floor under the lamp is {lamp:?}");
    assert!(spill[0] > 100, "the floor beside the spark is {spill:?}");
    assert!(face[2] > 150, "the wall's face is {face:?}");
    assert!(shadow[0] < 8 && shadow[2] < 8, "the floor behind the wall is {shadow:?}");
    assert!(moss[1] >= MOSS.g, "the moss is {moss:?}");
    assert!(beside_moss[1] > 50, "the floor beside the moss is {beside_moss:?}");
}

fn main() -> Result<()> {
    for (lit, check, what) in [(false, check_plain as fn(&[u8]), "light"), (true, check_lit, "lighting")] {
        let right = on_30(true, lit)?;
        for (major, draw) in [(29, on_29 as fn(_, _) -> _), (30, on_30), (31, on_31)] {
            for (compute, how) in [(true, "compute"), (false, "WebGL2's limits")] {
                let pixels = draw(compute, lit)?;
                check(&pixels);
                let worst = pixels.iter().zip(&right).map(|(a, b)| a.abs_diff(*b)).max();
                assert!(worst <= Some(2), "it differs from wgpu 30's picture by {worst:?}");
                println!("wgpu {major}, {how}, {what}: right");
            }
        }
    }
    Ok(())
}
