//! Art that is drawn at the logical size gives the picture that it would at the device's.

use emberlight::{
    Blend, Burst, Camera, Color, Depth, DrawList, Effect, Frame, IndexedImage, Lamp, Lighting, Palette, Pool,
    Sheet, Sprite, Style,
};
use fastrand::Rng;

use crate::host::{RGBA, STEP, hosts};
use crate::support::between;

const LOGICAL: [u32; 2] = [31, 24];

/// Lit and unlit sprites that lie across all edges of the picture.
fn scatter(random: &mut Rng, sheet: &Sheet, mut list: DrawList, count: usize) -> DrawList {
    for _ in 0..count {
        let position = [(); 2].map(|()| between(random, -12.0, 36.0));
        list.sprite(Sprite::new(sheet, 0).with_position(position).with_lit(random.u8(..3) > 0));
    }
    list
}

#[test]
fn a_gliding_camera_shows_the_same_under_lighting_matter_and_distortion() {
    let random = &mut Rng::with_seed(5);
    let sheet = Sheet::from(&IndexedImage::from_fn([9, 7], |_, _| random.u16(..9)).unwrap());
    let palette =
        Palette::from_colors((0..8).map(|_| Color::hex(random.u32(..1 << 24)).with_alpha(220))).unwrap();
    let lists = [
        scatter(random, &sheet, DrawList::new(), 120),
        scatter(random, &sheet, DrawList::new().with_depth(Depth::Front), 12),
        scatter(random, &sheet, DrawList::new().with_depth(Depth::Overlay), 6),
    ];
    let puff = |blend| Burst::new(1).with_style(Style::Puff).with_blend(blend).with_size(8.0, 8.0);
    let pools = [
        vec![Burst::new(1)],
        vec![puff(Blend::Alpha)],
        vec![puff(Blend::Distort), puff(Blend::Alpha).with_depth(Depth::Front)],
    ]
    .map(|bursts| {
        let mut pool = Pool::default();
        pool.play(&Effect::new(bursts).unwrap(), [14.0, 12.0]);
        pool
    });
    // The last has whole steps from pixel to pixel too, but its edges are slanted.
    let poses = [(1.0, 0.0), (2.0, 90.0), (1.0, 180.0), (3.0, 270.0), (std::f32::consts::SQRT_2, 45.0)];
    for host in hosts().iter_mut() {
        for case in 0..30 {
            let (size, (zoom, rotation)) =
                (LOGICAL.map(|side| side * (2 + case as u32 % 4)), poses[case % 5]);
            let middle = [(); 2].map(|()| between(random, 12.0, 14.0));
            let camera = Camera::new(LOGICAL).with_zoom(zoom).centered_on(middle);
            let frame = |rotation| {
                let frame = Frame::new(camera.with_rotation(rotation)).particles(&pools[case % 3]);
                let frame = lists.iter().fold(frame, |frame, list| frame.sprites(list, &palette));
                if case % 2 == 0 {
                    frame
                } else {
                    frame.with_lighting(Lighting::new(0.3)).lamp(Lamp::new(middle, 20.0))
                }
            };
            // A view whose art has just been off the logical pixels keeps to the device's for a while.
            let [mut enlarged, mut fine] = [(); 2].map(|()| host.view(RGBA, size));
            host.draw(&mut fine, &frame(10.0));
            let [enlarged, fine] = [&mut enlarged, &mut fine].map(|view| host.draw(view, &frame(rotation)));
            // A sampler may have only eight bits for a place between texels.
            enlarged.assert_within(2.0 * STEP, &fine, format!("case {case}, {camera:?}"));
        }
    }
}
