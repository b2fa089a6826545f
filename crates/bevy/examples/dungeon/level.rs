//! The rooms, and all that is in them.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;
use bevy_emberlight::prelude::*;

use crate::art::{self, PATTERN};
use crate::canvas::{Art, TEXELS_A_UNIT, Texel, slide};
use crate::motion::{Flicker, Spin, Sway};

pub const SIZE: Vec2 = vec2(640.0, 360.0);
const CELL: f32 = 20.0;
const MAP: [&[u8; 32]; 18] = [
    b"################################",
    b"#.........##........##.........#",
    b"#.........##........##.........#",
    b"#.........##........##.........#",
    b"#..............................#",
    b"#..............................#",
    b"#..............................#",
    b"#..............................#",
    b"#.........##...................#",
    b"#.........##...................#",
    b"####...#####........##.........#",
    b"#...................####....####",
    b"#..............................#",
    b"#..............................#",
    b"#..............................#",
    b"#..............................#",
    b"#..............................#",
    b"################################",
];
const FIRELIGHT: Color = Color::srgb(1.0, 0.66, 0.36);

struct Builder<'w, 's, 'a> {
    commands: Commands<'w, 's>,
    images: &'a mut Assets<Image>,
    assets: &'a AssetServer,
}

pub fn build(commands: Commands, mut images: ResMut<Assets<Image>>, assets: Res<AssetServer>) -> Result {
    let mut builder = Builder { commands, images: &mut images, assets: &assets };
    builder.floor_and_walls()?;
    builder.fire_room(vec2(-200.0, 68.0));
    builder.chapel(vec2(0.0, 70.0));
    builder.portal_room(vec2(208.0, 62.0));
    builder.cellar();
    Ok(())
}

/// Above the floor.
fn place(position: Vec2, angle: f32) -> Transform {
    Transform::from_translation(position.extend(3.0)).with_rotation(Quat::from_rotation_z(angle))
}

impl Builder<'_, '_, '_> {
    fn art(&mut self, side: f32, paint: fn(Vec2) -> Texel) -> Art {
        Art::paint(self.images, side, paint)
    }

    fn effect(&self, name: &str) -> ParticleEffect {
        ParticleEffect::new(self.assets.load(format!("dungeon.fx.toml#{name}")))
    }

    fn floor_and_walls(&mut self) -> Result {
        let (cells, corner) = ((SIZE / CELL).as_uvec2(), -SIZE / 2.0);
        let is_wall = |cell: UVec2| MAP[(cells.y - 1 - cell.y) as usize][cell.x as usize] == b'#';
        self.commands.insert_resource(WallGrid::new(cells, Vec2::splat(CELL), corner, is_wall)?);

        let patterns = [art::flagstones, art::bricks].map(|paint| self.art(PATTERN, paint));
        let coping = self.art(CELL, art::coping);
        for cell in (0..cells.element_product()).map(|i| uvec2(i % cells.x, i / cells.x)) {
            let (layer, mut tile) = (f32::from(is_wall(cell)), patterns[usize::from(is_wall(cell))].clone());
            let start = uvec2(cell.x, cells.y - 1 - cell.y).as_vec2() * CELL % PATTERN;
            tile.sprite.rect =
                Some(Rect::from_corners(start * TEXELS_A_UNIT, (start + CELL) * TEXELS_A_UNIT));
            tile.sprite.custom_size = Some(Vec2::splat(CELL));
            let center = corner + (cell.as_vec2() + 0.5) * CELL;
            self.commands.spawn((tile, Transform::from_translation(center.extend(layer))));
            for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
                if !is_wall(cell) && is_wall(cell.wrapping_add_signed(side)) {
                    let side = side.as_vec2();
                    let mut edge = place(center + side * CELL / 2.0, side.to_angle());
                    // Under all else, and at a corner always in the same order.
                    edge.translation.z = 1.5 + side.x.abs();
                    self.commands.spawn((coping.clone(), edge));
                }
            }
        }
        Ok(())
    }

    /// A fire in a ring of pillars.
    fn fire_room(&mut self, center: Vec2) {
        let lamp = Lamp2d { color: FIRELIGHT, height: 22.0, source_radius: 5.0, ..Lamp2d::new(190.0) };
        let fire = (self.art(28.0, art::brazier), self.effect("brazier"), lamp, Flicker(2.0));
        self.commands.spawn((fire, place(center, 0.0)));
        let pillar = (self.art(28.0, art::pillar), Occluder2d::circle(10.0));
        for sixths in 0..6 {
            let offset = Vec2::from_angle(TAU * (sixths as f32 + 0.5) / 6.0) * 56.0;
            self.commands.spawn((pillar.clone(), place(center + offset, 0.0)));
        }
    }

    /// The light of a high window.
    fn chapel(&mut self, center: Vec2) {
        let glass = self.images.add(slide(256, art::rose_window));
        let window = Lamp2d { intensity: 2.6, height: 70.0, shadows: false, ..Lamp2d::textured(72.0, glass) };
        self.commands.spawn((window, self.effect("motes"), Spin(0.03), place(center, 0.0)));
    }

    /// A portal, with stones that circle it.
    fn portal_room(&mut self, center: Vec2) {
        let (color, dais) = (Color::srgb(0.62, 0.45, 1.0), self.art(120.0, art::dais));
        self.commands.spawn((dais, Transform::from_translation(center.extend(1.0))));
        self.commands.spawn((
            Portal2d { color, ..Portal2d::vortex(27.0) },
            Lamp2d { color, intensity: 1.3, height: 20.0, source_radius: 6.0, ..Lamp2d::new(190.0) },
            place(center, 0.0),
        ));
        let stone = (self.art(28.0, art::menhir), Occluder2d::polygon(art::MENHIR), self.effect("wisp"));
        let ring = self.commands.spawn((Spin(0.35), place(center, 0.0), Visibility::default())).id();
        for angle in (0..5).map(|fifths| TAU * fifths as f32 / 5.0) {
            self.commands.spawn((stone.clone(), place(Vec2::from_angle(angle) * 66.0, angle), ChildOf(ring)));
        }
    }

    /// A guard with a lantern, stores, torches, and a grindstone that throws sparks.
    fn cellar(&mut self) {
        let beam = Lamp2d::spot(330.0, 0.85);
        let beam = Lamp2d {
            color: Color::srgb(1.0, 0.94, 0.78),
            intensity: 3.4,
            height: 30.0,
            source_radius: 2.5,
            ..beam
        };
        let halo = Lamp2d { color: beam.color, intensity: 0.9, ..Lamp2d::new(48.0) };
        let knight = self.art(32.0, art::knight);
        self.commands.spawn((
            knight,
            Sway { middle: -0.1, reach: 0.3 },
            place(vec2(-44.0, -84.0), 0.0).with_scale(Vec3::splat(1.25)),
            children![
                (beam, place(vec2(10.0, -4.0), 0.0)),
                (halo, self.effect("lantern"), place(vec2(11.0, -4.0), 0.0))
            ],
        ));

        let barrel = (self.art(24.0, art::barrel), Occluder2d::circle(8.0));
        for position in [
            vec2(62.0, -78.0),
            vec2(150.0, -128.0),
            vec2(282.0, -144.0),
            vec2(264.0, -148.0),
            vec2(-284.0, -58.0),
        ] {
            self.commands.spawn((barrel.clone(), place(position, position.x)));
        }
        let wooden_box = (self.art(26.0, art::wooden_box), Occluder2d::rectangle(18.0, 18.0));
        for (position, angle) in
            [(vec2(84.0, -122.0), 0.5), (vec2(286.0, -122.0), 0.1), (vec2(-112.0, -146.0), -0.2)]
        {
            self.commands.spawn((wooden_box.clone(), place(position, angle)));
        }

        let lamp = Lamp2d { color: FIRELIGHT, height: 18.0, ..Lamp2d::new(90.0) };
        let torch = (self.art(16.0, art::sconce), lamp, Flicker(1.4));
        for (position, angle) in [(vec2(-115.0, -47.0), -FRAC_PI_2), (vec2(293.0, -86.0), PI)] {
            self.commands.spawn((torch.clone(), place(position, angle)));
            self.commands.spawn((self.effect("torch"), place(position, 0.0)));
        }

        let (wheel, center) = (self.art(32.0, art::grindstone), vec2(-200.0, -92.0));
        self.commands.spawn((wheel, Occluder2d::circle(12.0), Spin(5.0), place(center, 0.0)));
        self.commands.spawn((self.effect("sparks"), place(center + vec2(-5.0, 12.0), PI + 0.4)));
    }
}
