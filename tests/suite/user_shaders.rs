//! Users' own shaders: what they are given, and how their mistakes are told.

use emberlight::{Burst, Curve, Pool, Scene, Shader, Style};

use crate::canvas::{SIZE, canvas, lights, pictures};
use crate::support::{assert_near, bare, devices, total};

fn returning(color: &str) -> String {
    format!("fn shade(shape: Shape) -> vec4f {{\n    return {color};\n}}\n")
}

fn shaded(burst: &str, color: &str) -> Scene {
    canvas("", &[&format!("{burst}; shader = 'a.wgsl'")], returning(color).as_bytes())
}

#[test]
fn it_is_given_the_place_size_age_and_clock() {
    let shapes = [
        "style = 'dot'; size = 10; stretch = [4, 1]; rotation = 90",
        "style = 'beam'; offset = [0, -40]; to = [0, 80]; width = 20",
    ];
    for shape in shapes.map(|shape| format!("{shape}; life = 120")) {
        for (color, right) in [
            ("vec4f(shape.place + 1.0, shape.age, 1.0)", [1.0 + 20.5 / 40.0, 1.0 - 4.5 / 10.0, 0.25]),
            ("vec4f(shape.size, shape.seconds, 0.5)", [20.0, 5.0, 0.25]),
            ("vec4f(shape.pixel, 1.0, 1.0)", [1.0 / 40.0, 1.0 / 10.0, 1.0]),
        ] {
            for light in lights(&shaded(&shape, color), 30.0) {
                let found = light.pixel(52, 68);
                (0..3).for_each(|i| assert_near(found[i], right[i], 0.01, format!("{shape}, {color}")));
            }
        }
    }
}

#[test]
fn it_colours_matter_in_linear_light() {
    for picture in
        pictures(&shaded("style = 'dot'; size = 9; blend = 'alpha'", "vec4f(0.216, 1.0, 0.0, 0.5)"), 1.0)
    {
        let found = picture.pixel(48, 48);
        assert!(found.r.abs_diff(64) <= 1 && found.g.abs_diff(128) <= 1 && found.b == 0, "{found:?}");
    }
}

#[test]
fn a_result_that_is_no_number_spoils_nothing() {
    for light in
        lights(&shaded("style = 'dot'; size = 9", "vec4f(sqrt(shape.place.x), -1.0, 1e30, 1.0)"), 1.0)
    {
        assert!(light.pixels().as_flattened().iter().all(|light| (0.0..=480.0).contains(light)));
        assert!(total(&light) > 50.0);
    }
}

#[test]
fn shaders_with_the_same_names_share_a_picture_up_to_a_limit() {
    let mut pool = Pool::default();
    let mut add = |number: usize| {
        let text = format!(
            "const TAU = {number}.0; fn hash() -> f32 {{ return TAU; }}\n{}",
            returning("vec4f(vec3f(hash()), 1.0)")
        );
        let dot = Burst::new(1).with_style(Style::Dot).with_size(2.0, 2.0).with_gain(Curve::STEADY);
        let place = [number % 8, number / 8].map(|cell| 8.0 + 10.0 * cell as f32);
        pool.play(&[dot.with_shader(Shader::new(&text, format!("{number}.wgsl")).unwrap())], place);
        (number + 1 >= Shader::MAX_IN_VIEW).then(|| devices().best.light(&bare(SIZE).particles(&pool), SIZE))
    };
    let light = (0..Shader::MAX_IN_VIEW).filter_map(&mut add).next().unwrap().unwrap();
    (0..32).for_each(|i| assert_near(light.pixel(8 + 10 * (i % 8), 8 + 10 * (i / 8))[0], i.into(), 1e-3, i));
    // Another picture makes the view forget one of them, which is then as new as the one too many.
    lights(&shaded("style = 'dot'; size = 9", "vec4f(0.5)"), 1.0);
    let error = add(32).unwrap().map(drop).unwrap_err().to_string();
    assert!(error.contains("32.wgsl") && error.contains("at most 32"), "{error}");
}

#[test]
fn a_mistake_has_the_users_file_line_and_column() {
    let deep = format!("{}1.0{}", "(".repeat(5000), ")".repeat(5000));
    let doubling = String::from_iter((0..30).map(|i| format!("fn f{}() {{ f{i}(); f{i}(); }}\n", i + 1)));
    for (text, place, cause) in [
        (returning("vec4f(shape.aeg)"), "2:24", "aeg"),
        (returning("vec4f(1.0"), "2:21", "`)`"),
        (returning("vec4f(TAU)"), "2:18", "TAU"),
        (format!("\u{feff}// é\n\n{}", returning("/* é */ white")).replace('\n', "\r\n"), "4:20", "white"),
        (format!("\n{}", returning("1.0").replace("vec4f", "f32")), "2:4", "must define"),
        (String::new(), "1:1", "must define"),
        (format!("\nvar<private> a = 1;\n{}", returning("vec4f()")), "2:1", "`const`"),
        (returning(&deep), "2:140", "at most 128"),
        (returning(&format!("vec4f(){}", ".wzyx".repeat(5000))), "2:654", "at most 128"),
        (
            returning(&format!("vec4f(); {}{{}}", "if true {} else ".repeat(999))),
            "2:544",
            "`else` at most 32",
        ),
        (String::from_iter((0..200).map(|i| format!("const c{i} = 1;\n"))), "129:7", "at most 128"),
        (format!("fn f0() {{}}\n{doubling}{}", returning("vec4f()")), "16:1", "with all that it calls"),
        (format!("alias A = array<f32, 9999>;\n{}", returning("vec4f()")), "1:11", "4096 bytes"),
        (returning("vec3f(1.0)"), "2:12", "for `shade` is `vec4f`"),
        (returning("vec4f(noise(shape.age))"), "2:24", "for `noise` is `vec2f`"),
        (returning("vec4f(shape.time)"), "2:24", "`seconds`"),
        (returning("vec4f(fwidth(shape.age))"), "2:18", "`shape.pixel`"),
        (format!("enable f16;\n{}", returning("vec4f()")), "1:1", "remove it"),
    ] {
        let scene = "effects.e = [{ shader = 'mine.wgsl' }]";
        let error = Scene::parse_with(scene, "scene.toml", |_| Ok(text.as_bytes())).unwrap_err().to_string();
        assert!(error.contains(&format!("mine.wgsl:{place}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_shader_is_refused_or_drawn() {
    let text = "const K = 2.0; struct S { a: f32 } fn f(s: S) -> f32 { return s.a * K; }
        fn shade(shape: Shape) -> vec4f { var x = noise(shape.place); if x > 0.5 { x = f(S(x)); } return vec4f(x); }";
    let (random, mut drawn) = (&mut fastrand::Rng::with_seed(3), 0);
    for _ in 0..300 {
        let (mut text, at) = (text.to_owned(), random.usize(..text.len() - 1));
        text.replace_range(
            at..=at,
            random.choice(["", "}", "{", "(", "é", "/*", ".", "K", "@", "\0"]).unwrap(),
        );
        let (Ok(shader), ..8) = (Shader::new(&text, "a.wgsl"), drawn) else { continue };
        let mut pool = Pool::default();
        pool.play(&[Burst::new(1).with_shader(shader)], [9.0, 9.0]);
        devices().webgl2.draw(&bare(SIZE).particles(&pool), SIZE).unwrap();
        drawn += 1;
    }
    assert_eq!(drawn, 8);
}
