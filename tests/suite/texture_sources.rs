//! Where textures come from: files, a resolver, and the host's own device.

use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;

use emberlight::{Blend, Burst, Color, Curve, Effect, Pool, Scene, Texture};
use wgpu_30 as wgpu;

use crate::host::{Host, RGBA, hosts};
use crate::support::{bare, png_of};

const ORANGE: Color = Color::hex(0xff8000);

fn pool_with(texture: &Texture) -> Pool {
    let mut pool = Pool::default();
    let burst = Burst::new(1).with_texture(texture.clone()).with_blend(Blend::Alpha).with_size(9.0, 9.0);
    pool.play(&[burst.with_gain(Curve::STEADY)], [4.0, 4.0]);
    pool
}

fn host_texture(host: &Host, color: Color, usage: wgpu::TextureUsages) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 40, height: 40, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage,
        view_formats: &[],
    };
    let texels = [color; 1600];
    wgpu::util::DeviceExt::create_texture_with_data(
        &host.device,
        &host.queue,
        &descriptor,
        Default::default(),
        bytemuck::cast_slice(&texels),
    )
}

#[test]
fn a_palette_with_transparency_and_every_other_format_is_read() {
    let mut indexed = Vec::new();
    let mut encoder = png::Encoder::new(&mut indexed, 2, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![255, 128, 0, 1, 2, 3]);
    encoder.set_trns(vec![255, 64]);
    encoder.write_header().unwrap().write_image_data(&[1, 0]).unwrap();
    assert_eq!(Texture::from_bytes(&indexed).unwrap().texels().unwrap(), [Color::rgba(1, 2, 3, 64), ORANGE]);

    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    for format in [Png, Jpeg, Gif, Bmp, WebP] {
        let mut bytes = Cursor::new(Vec::new());
        image::RgbImage::from_pixel(9, 5, [255, 128, 0].into()).write_to(&mut bytes, format).unwrap();
        let texture = Texture::from_bytes(bytes.get_ref()).unwrap();
        assert!(texture.size() == [9, 5] && texture.texels().unwrap()[20].g.abs_diff(128) <= 2, "{format:?}");
        assert_eq!(emberlight::ImageFile::from_bytes(bytes.get_ref()).unwrap().image.size(), [9, 5]);
    }
}

#[test]
fn sixteen_bits_are_cut_to_their_top_eight() {
    let mut bytes = Cursor::new(Vec::new());
    let deep = image::ImageBuffer::from_pixel(1, 1, image::Rgb([0xff00u16, 0x80ff, 0x00ff]));
    deep.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    assert_eq!(Texture::from_bytes(bytes.get_ref()).unwrap().texels().unwrap(), [ORANGE]);
}

#[test]
fn a_bad_texture_is_named_with_its_key_and_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let good = png_of([8, 8], |_, _| ORANGE);
    let files = [
        ("good.png", good.clone()),
        ("cut.png", good[..good.len() - 20].to_vec()),
        ("text.png", b"hello".to_vec()),
        ("wide.png", png_of([8193, 1], |_, _| ORANGE)),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let cases = [
        ("texture = 'lost.png'", "3: `texture` cannot load `lost.png`: "),
        ("texture = 'cut.png'", "3: `texture` cannot load `cut.png`: the PNG is cut or damaged"),
        ("texture = 'text.png'", "3: `texture` cannot load `text.png`: not a PNG"),
        (
            "texture = 'wide.png'",
            "3: `texture` cannot load `wide.png`: it must be from 1 to 8192 texels on a side, not 8193×1",
        ),
        ("texture = ''", "3: `texture` must name a file"),
        ("texture = 'good.png'\nframes = [9, 1]", "4: `frames` cannot cut a texture of 8×8 into 9×1"),
        ("texture = 'good.png'\nframe_count = 2", "4: `frame_count` must be from 1 to 1, not 2"),
    ];
    for (keys, right) in cases {
        let error = Scene::parse(&format!("[[effects.e]]\nsize = 4\n{keys}"), folder.path().join("it.toml"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(&format!("it.toml:{right}")), "{error}");
    }
    assert!(
        Texture::load(folder.path().join("wide.png"))
            .unwrap_err()
            .to_string()
            .contains("wide.png: `texture`")
    );
}

#[test]
fn a_resolver_gives_the_scene_its_map_and_its_textures_each_once() {
    let scene = "\u{feff}map = '../maps/a.tmx'\r\neffects.e = [{ texture = './puff.png' }, { texture = '..\\fx\\puff.png' }]";
    let map = "<map width='1' height='1' tilewidth='4' tileheight='4'>
        <tileset firstgid='1' tilewidth='4' tileheight='4'><image source='../art/tile.png'/></tileset>
        <layer width='1' height='1'><data encoding='csv'>1</data></layer></map>";
    let image = png_of([4, 4], |_, _| ORANGE);
    let archive = [
        ("fx/it.toml", scene.as_bytes()),
        ("maps/a.tmx", map.as_bytes()),
        ("art/tile.png", &image),
        ("fx/puff.png", &image),
    ];
    let mut archive = HashMap::from(archive.map(|(name, bytes)| (PathBuf::from(name), bytes)));
    let scene =
        Scene::load_with("./fx/it.toml", |path| archive.remove(path).ok_or(ErrorKind::NotFound.into()))
            .unwrap();
    assert!(archive.is_empty() && scene.files().len() == 3);
    assert_eq!(scene.effect("e").unwrap()[1].texture().unwrap().texels().unwrap()[0], ORANGE);
}

#[test]
fn a_texture_is_written_by_its_name() {
    let effect = |texture| Effect::new([Burst::new(1).with_texture(texture)]).unwrap();
    let texture = Texture::new([1, 1], [ORANGE]).unwrap();
    assert!(
        Scene::default()
            .with_effect("e", effect(texture.clone()))
            .unwrap_err()
            .to_string()
            .contains("with_name")
    );
    let text = Scene::default().with_effect("e", effect(texture.with_name("a b.png"))).unwrap().to_string();
    assert!(text.ends_with("texture = \"a b.png\"\n"), "{text}");
}

#[test]
fn the_hosts_texture_is_drawn_and_can_change() {
    let [first, second] = &mut *hosts();
    let sampled = wgpu::TextureUsages::TEXTURE_BINDING;
    let handle = first.renderer.import_texture(&host_texture(first, ORANGE, sampled)).unwrap();
    let pool = pool_with(&handle);
    let frame = bare([8, 8]).particles(&pool);
    let mut views = [first.view(RGBA, [8, 8]), second.view(RGBA, [8, 8])];
    let of_bytes = |host: &mut Host, color| {
        host.draw_solo(
            &bare([8, 8]).particles(&pool_with(&Texture::new([40, 40], [color; 1600]).unwrap())),
            [8, 8],
        )
    };
    assert!(first.draw(&mut views[0], &frame) == of_bytes(first, ORANGE));

    let error = views[1].prepare(
        &mut second.renderer,
        &mut second.device.create_command_encoder(&Default::default()),
        &frame,
    );
    assert!(error.unwrap_err().to_string().contains("update_texture"));
    for (host, view) in [first, second].into_iter().zip(&mut views) {
        host.renderer.update_texture(&handle, &host_texture(host, Color::WHITE, sampled)).unwrap();
        assert!(
            host.draw(view, &frame) == of_bytes(host, Color::WHITE)
                && host.draw(view, &frame) != of_bytes(host, ORANGE)
        );
        let unusable = host_texture(host, ORANGE, wgpu::TextureUsages::COPY_SRC);
        assert!(host.renderer.import_texture(&unusable).unwrap_err().to_string().contains("TEXTURE_BINDING"));
    }
}

#[test]
fn a_dropped_encoder_loses_no_texture() {
    let pool = pool_with(&Texture::new([1, 1], [ORANGE]).unwrap());
    let frame = bare([8, 8]).particles(&pool);
    for host in &mut *hosts() {
        let mut view = host.view(RGBA, [8, 8]);
        drop(host.prepare(&mut view, &frame));
        assert!(host.draw(&mut view, &frame) == host.draw_solo(&frame, [8, 8]));
    }
}

#[test]
fn a_texture_too_large_for_the_device_is_named() {
    let pool = pool_with(&Texture::new([2049, 1], [ORANGE; 2049]).unwrap().with_name("wide.png"));
    let error =
        crate::support::devices().webgl2.screenshot(&bare([8, 8]).particles(&pool), [8, 8]).unwrap_err();
    assert_eq!(error.to_string(), "wide.png: `texture` is 2049×1, and this device allows 2048 a side");
}

#[test]
fn a_texture_that_is_used_wrongly_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.png"), png_of([8, 8], |_, _| ORANGE)).unwrap();
    let cases = [
        ("", "write a `size`"),
        ("size = 4, blend = 'alpha'", "a solid square"),
        ("size = 4, frames = [3, 1]", "counts columns and rows"),
        ("size = 4, flipbook = 5", "only one frame"),
    ];
    for (keys, cause) in cases {
        let keys = format!("texture = 'a.png', {keys}");
        let text =
            format!("effects.e = [{{ {} }}]\nemitters = [{{ effect = 'e' }}]", keys.trim_end_matches(", "));
        let warnings = Scene::parse(&text, folder.path().join("a.toml")).unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{keys}: {warnings:?}");
    }
}
