//! A target's pixels, at places that are counted as Bevy's are: from the middle, with y up.

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

#[derive(PartialEq)]
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn read(world: &World, texture: &wgpu::Texture) -> Self {
        let (device, size) = (world.resource::<RenderDevice>(), uvec2(texture.width(), texture.height()));
        let row = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row * size.y).into(),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..default() };
        let mut encoder = device.create_command_encoder(&default());
        let to = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        let (mapped, wait) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| mapped.send(result).unwrap());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        wait.recv().unwrap().unwrap();
        let bytes = buffer.get_mapped_range(..);
        let rows = bytes.chunks(row as usize).flat_map(|row| &row.as_chunks().0[..size.x as usize]);
        Self { size, pixels: rows.copied().collect() }
    }

    pub fn rgb(&self, x: i32, y: i32) -> [u8; 3] {
        let pixel = (self.size.as_ivec2() / 2 + ivec2(x, -y - 1)).as_uvec2();
        let [r, g, b, _] = self.pixels[(pixel.y * self.size.x + pixel.x) as usize];
        [r, g, b]
    }

    /// The strongest channel.
    pub fn at(&self, x: i32, y: i32) -> u8 {
        self.rgb(x, y).into_iter().max().unwrap()
    }

    pub fn brightest(&self) -> u8 {
        self.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().max().unwrap()
    }

    /// The middle of all that is in one channel.
    pub fn center_of(&self, channel: usize) -> Vec2 {
        let place = |i: usize| uvec2(i as u32 % self.size.x, i as u32 / self.size.x).as_vec2() + 0.5;
        let weighted =
            self.pixels.iter().enumerate().map(|(i, it)| place(i).extend(1.0) * f32::from(it[channel]));
        let sum: Vec3 = weighted.sum();
        (sum.xy() / sum.z - self.size.as_vec2() / 2.0) * vec2(1.0, -1.0)
    }

    /// The greatest difference in any channel.
    pub fn distance_to(&self, other: &Self) -> u8 {
        assert_eq!(self.size, other.size);
        let pairs = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }
}

#[track_caller]
pub fn assert_near(found: Vec2, wanted: Vec2) {
    assert!(found.distance(wanted) < 0.6, "{found} is not {wanted}");
}

/// Checks which of these places are bright, and which are black.
#[track_caller]
pub fn assert_lit(picture: &Picture, lit: &[(i32, i32)], dark: &[(i32, i32)]) {
    for &(x, y) in lit {
        assert!(picture.at(x, y) > 90, "({x}, {y}) should be lit, and is {:?}", picture.rgb(x, y));
    }
    for &(x, y) in dark {
        assert!(picture.at(x, y) < 12, "({x}, {y}) should be dark, and is {:?}", picture.rgb(x, y));
    }
}
