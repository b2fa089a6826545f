//! The three ways to light a host's own picture, each against the same picture as our art.

use emberlight::{
    Blend, Bloom, Burst, Camera, Color, Frame, Lamp, Lighting, Mark, Occluder, Pool, Portal, Style, Target,
    Texture, Vortex,
};
use wgpu_30::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};
use wgpu_30::{self as wgpu, util::DeviceExt};

use crate::host::{CLEAR, Host, Pixels, STEP, attachment, begin, hosts};
use crate::support::bare;

const SIZE: [u32; 2] = [96, 64];
const FLOOR: Color = Color::hex(0xa08060);

fn night(ball: &Occluder) -> Frame<'_> {
    let frame = bare(SIZE).with_lighting(Lighting::new(0.05)).occluder(ball);
    frame
        .lamp(Lamp::new([20.0, 30.0], 70.0).with_intensity(0.5))
        .mark(Mark::dot([80.0, 20.0], 1.5).with_intensity(0.3))
}

fn ball() -> Occluder {
    Occluder::circle([40.0, 34.0], 6.0)
}

fn linear(color: Color) -> [f64; 4] {
    let [r, g, b] = color.to_linear().map(f64::from);
    [r, g, b, 1.0]
}

/// The host clears to `under`, multiplies by the lighting, and adds the light.
fn multiplied(host: &mut Host, format: wgpu::TextureFormat, frame: &Frame<'_>, under: [f64; 4]) -> Pixels {
    let (mut view, target) = (host.view(format, SIZE), host.texture(format, SIZE, 1));
    let mut encoder = host.prepare(&mut view, frame);
    let mut pass = begin(&mut encoder, &target, under);
    view.render_lighting(&mut pass);
    view.render(&mut pass);
    drop(pass);
    host.finish(encoder);
    host.read(&target)
}

pub fn texture_of(
    host: &Host,
    format: wgpu::TextureFormat,
    [width, height]: [u32; 2],
    texels: &[u8],
) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    host.device.create_texture_with_data(&host.queue, &descriptor, Default::default(), texels)
}

#[test]
fn a_multiply_in_the_hosts_pass_lights_its_picture_as_art_is_lit() {
    let ball = ball();
    for host in hosts().iter_mut() {
        for (format, allowance) in [(Rgba16Float, 0.002), (Rgba8UnormSrgb, 3.0 * STEP)] {
            let art = host.draw_to((format, |it| it), &night(&ball).with_background(FLOOR), CLEAR);
            assert!(art.at(20, 30)[0] > 2.0 * art.at(56, 37)[0], "the ball casts no shadow");
            multiplied(host, format, &night(&ball), linear(FLOOR)).assert_within(
                allowance,
                &art,
                format!("{format:?}"),
            );
        }
        // Encoded values cannot be multiplied exactly, and light adds to them more strongly.
        let lamp_only = bare(SIZE)
            .with_lighting(Lighting::new(0.05))
            .lamp(Lamp::new([20.0, 30.0], 70.0).with_intensity(0.5));
        let art = host.draw_solo(&lamp_only.clone().with_background(FLOOR), SIZE);
        let encoded = [FLOOR.r, FLOOR.g, FLOOR.b, 255].map(|byte| f64::from(byte) / 255.0);
        multiplied(host, Rgba8Unorm, &lamp_only, encoded).assert_within(9.0 * STEP, &art, "encoded values");
    }
}

#[test]
fn the_multiply_brightens_keeps_alpha_and_leaves_an_unlit_frame_alone() {
    let under = [0.1, 0.2, 0.3, 0.5];
    for host in hosts().iter_mut() {
        for (format, ambient) in [(Rgba16Float, 7.0), (Rgba8UnormSrgb, 1.8), (Rgba8UnormSrgb, 1.0)] {
            let brighter = [0, 1, 2, 3].map(|c| under[c] * if c < 3 { f64::from(ambient) } else { 1.0 });
            let right = multiplied(host, format, &bare(SIZE), brighter);
            let found = multiplied(host, format, &bare(SIZE).with_lighting(Lighting::new(ambient)), under);
            found.assert_within(
                if ambient == 1.0 { 0.0 } else { 2.0 * STEP },
                &right,
                format!("{format:?}, {ambient}"),
            );
        }
    }
}

#[test]
fn the_multiply_fits_a_pass_with_samples_and_depth_and_keeps_to_its_viewport_and_bars() {
    let depth_format = wgpu::TextureFormat::Depth32Float;
    for host in hosts().iter_mut() {
        let mut view = host.view(Target::new(Rgba8Unorm).with_samples(4).with_depth(depth_format), [32, 16]);
        let [samples, depth] = [Rgba8Unorm, depth_format].map(|format| host.texture(format, [64, 16], 4));
        let resolved = host.texture(Rgba8Unorm, [64, 16], 1);
        let mut encoder = host.prepare(&mut view, &bare([16, 16]).with_lighting(Lighting::new(0.0)));
        let color = wgpu::RenderPassColorAttachment {
            resolve_target: Some(&resolved),
            ..attachment(&samples, [1.0; 4])
        };
        let depth_ops = Some(Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_viewport(32.0, 0.0, 32.0, 16.0, 0.0, 1.0);
        view.render_lighting(&mut pass);
        drop(pass);
        host.finish(encoder);
        let found = host.read(&resolved);
        let right = found.map(|x, _, _| if (40..56).contains(&x) { [0.0, 0.0, 0.0, 1.0] } else { [1.0; 4] });
        found.assert_within(0.0, &right, "only the picture is dark");
    }
}

#[test]
fn the_lighting_texture_is_the_factor_on_each_pixel() {
    let ball = ball();
    for host in hosts().iter_mut() {
        let mut view = host.view(Rgba8Unorm, SIZE);
        let mut lighting_of = |host: &mut Host, frame: &Frame<'_>| {
            let mut encoder = host.prepare(&mut view, frame);
            let texture = view.lighting_texture(&mut host.renderer, &mut encoder).unwrap();
            host.finish(encoder);
            (host.read(&texture), texture)
        };
        let (found, first) = lighting_of(host, &night(&ball));
        let on_white =
            host.draw_to((Rgba16Float, |it| it), &night(&ball).with_background(Color::WHITE), CLEAR);
        let light = host.draw_to((Rgba16Float, |it| it), &night(&ball), CLEAR);
        let right = on_white.map(|x, y, lit| [0, 1, 2, 3].map(|c| lit[c] - light.at(x, y)[c]));
        found.assert_within(0.002, &right, "at night");

        let (by_day, second) = lighting_of(host, &bare(SIZE));
        assert!(by_day.values.iter().all(|&value| value == [1.0; 4]) && first == second);
        let camera = Camera::new([32, 64]);
        let (with_bars, _) = lighting_of(host, &Frame::new(camera).with_lighting(Lighting::new(0.25)));
        assert_eq!([31, 32, 63, 64].map(|x| with_bars.at(x, 9)[0]), [1.0, 0.25, 0.25, 1.0]);
    }
}

#[test]
fn the_hosts_texture_as_a_backdrop_is_lit_shadowed_bent_and_tone_mapped_as_art_is() {
    let mut random = fastrand::Rng::with_seed(4);
    let blocks = Vec::from_iter((0..12 * 8).map(|_| Color::rgb(random.u8(..), random.u8(..), random.u8(..))));
    let texels = Vec::from_iter((0..96 * 64).map(|i| blocks[i % 96 / 8 + i / 96 / 8 * 12]));
    let (ours, ball) = (Texture::new(SIZE, texels.clone()).unwrap(), ball());
    let mut ripple = Pool::default();
    let ring = Burst::new(1).with_blend(Blend::Distort).with_style(Style::Ring).with_size(20.0, 20.0);
    ripple.play(&[ring.with_width(10.0).with_intensity(4.0)], [48.0, 32.0]);
    let glare = Lamp::new([70.0, 50.0], 30.0).with_intensity(6.0);
    for host in hosts().iter_mut() {
        let texture = texture_of(host, Rgba8UnormSrgb, SIZE, bytemuck::cast_slice(&texels));
        let theirs = host.renderer.import_texture(&texture).unwrap();
        let mut view = host.view(Rgba8Unorm, SIZE);
        let mut over =
            |backdrop, frame: &Frame<'_>| host.draw(&mut view, &frame.clone().with_backdrop(backdrop));
        assert!(over(&theirs, &bare(SIZE)) == over(&ours, &bare(SIZE)), "unlit, it keeps its bytes");
        let lit = night(&ball).lamp(glare);
        over(&theirs, &lit).assert_within(STEP, &over(&ours, &lit), "lit");
        let bent = lit.clone().particles(&ripple);
        over(&theirs, &bent).assert_within(2.0 * STEP, &over(&ours, &bent), "bent");
        assert!(over(&theirs, &bent) != over(&theirs, &lit));
        assert!(!view.passes().contains(&"backdrop"), "it is read in place");
    }
}

/// With no other art, such a target has a shorter shader.
#[test]
fn a_backdrop_is_lit_as_art_is_on_targets_that_take_linear_values() {
    let texels =
        Vec::from_iter((0..96 * 64u32).map(|i| Color::rgb((i % 96 * 2) as u8, (i / 96 * 4) as u8, 255)));
    let (ours, ball) = (Texture::new(SIZE, texels.clone()).unwrap(), ball());
    let slope = Texture::new([1, 1], [Color::rgb(170, 110, 240)]).unwrap();
    let vortex = Portal::new([60.0, 40.0], 14.0).with_vortex(Vortex::default().with_lens(0.0));
    let glare = Lamp::new([70.0, 50.0], 30.0).with_intensity(6.0);
    let rich = night(&ball).with_bloom(Bloom::default()).with_normals(&slope).portal(vortex).lamp(glare);
    for host in hosts().iter_mut() {
        let texture = texture_of(host, Rgba8UnormSrgb, SIZE, bytemuck::cast_slice(&texels));
        let theirs = host.renderer.import_texture(&texture).unwrap();
        for (format, allowance) in [(Rgba8UnormSrgb, 2.0 * STEP), (Rgba16Float, 0.01)] {
            for frame in [bare(SIZE), night(&ball), rich.clone()] {
                let [found, right] = [&theirs, &ours].map(|backdrop| {
                    host.draw_to((format, |it| it), &frame.clone().with_backdrop(backdrop), CLEAR)
                });
                found.assert_within(allowance, &right, format!("{format:?}"));
            }
        }
    }
}

#[test]
fn what_a_hosts_picture_has_above_1_glows() {
    let texel = [4.0, 0.5, 0.25, 1.0].map(|value| exr::prelude::f16::from_f32(value).to_bits());
    for host in hosts().iter_mut() {
        let texture = texture_of(host, Rgba16Float, [1, 1], bytemuck::cast_slice(&texel));
        let picture = host.renderer.import_texture(&texture).unwrap();
        for (ambient, right) in [(1.0, [4.0, 0.5, 0.25, 1.0]), (0.5, [3.5, 0.25, 0.125, 1.0])] {
            let frame = bare([1, 1]).with_backdrop(&picture).with_lighting(Lighting::new(ambient));
            let found = host.draw_to((Rgba16Float, |it| it), &frame, CLEAR);
            found.assert_within(0.002, &found.map(|_, _, _| right), ambient);
        }
    }
}

#[test]
fn the_lighting_stays_finite_under_the_most_lamps_and_the_strongest_relief() {
    let slope = Texture::new([1, 1], [Color::rgb(0, 128, 128)]).unwrap();
    let lamps = vec![Lamp::new([-2.0, 0.5], 9.0).with_intensity(50.0).with_height(0.0); 8192];
    let lighting = Lighting::new(0.0).with_relief(10.0);
    let camera = Camera::new([64, 1]);
    let frame = Frame::new(camera).with_lighting(lighting).with_normals(&slope).lamps(&lamps);
    let host = &mut hosts()[1];
    let mut view = host.view(Rgba8Unorm, [64, 1]);
    let mut encoder = host.prepare(&mut view, &frame);
    let texture = view.lighting_texture(&mut host.renderer, &mut encoder).unwrap();
    host.finish(encoder);
    // Some drivers round what is too large for a half float to the largest one, and others to infinity.
    let brightest = host.read(&texture).at(0, 0)[0];
    assert!((1e4..65_000.0).contains(&brightest), "{brightest}");
}

#[test]
fn without_blending_the_picture_replaces_what_the_pass_holds() {
    let glass = bare(SIZE).with_background(FLOOR.with_alpha(100)).mark(Mark::dot([9.0, 9.0], 3.0));
    for host in hosts().iter_mut() {
        for frame in [&glass, &bare(SIZE)] {
            let found = host.draw_to((Rgba8Unorm, |it| it.with_blending(false)), frame, [0.2, 0.9, 0.4, 1.0]);
            assert!(found == host.draw_solo(frame, SIZE));
        }
    }
}
