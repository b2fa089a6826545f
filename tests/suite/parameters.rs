//! What holds for every row of every parameter table.

use std::fmt::Debug;

use emberlight::export::Settings;
use emberlight::parameters::{Group, Kind, Parameter, Parameters, Value};
use emberlight::{
    Area, Attractor, Bloom, Bounds, BoundsMode, Burst, Collisions, Color, Curve, Effect, EmitterSettings,
    Error, Gradient, Lamp, Lighting, Occluder, Physics, PixelMode, Play, PoolSettings, Portal, Scene, Solids,
    Turbulence, Vortex, WallMode, WallResponse, Walls, presets,
};
use fastrand::Rng;

use crate::random_values::{SHADER_FILE, Spread, TEXTURE_FILE, random_table, random_value};
use crate::support::{SIMULATORS, particles, pool_with};

macro_rules! for_each_table {
    ($check:ident) => {
        for_each_table!($check: Attractor Bloom Bounds Burst Collisions EmitterSettings Lamp Lighting Occluder Physics
            PixelMode Play PoolSettings Portal Settings Turbulence Vortex WallResponse Walls)
    };
    ($check:ident: $($table:ty)*) => {{ $($check::<$table>();)* }};
}

#[test]
fn every_row_is_complete_and_starts_at_its_default() {
    fn check<T: Parameters>() {
        T::defaults().validate().unwrap();
        for row @ Parameter { name, help, .. } in T::parameters() {
            assert!(std::ptr::eq(T::parameter(name).unwrap(), row), "two rows are called `{name}`");
            assert!(help.starts_with(char::is_uppercase) && help.ends_with('.'), "{name}: {help}");
            assert!(!help.contains(['\n', '|', '[']) && help.len() < 160, "{name}: {help}");
            assert_eq!(T::defaults().get(name).unwrap(), row.default, "{name}");
            for rival in row.replaces {
                assert!(T::parameter(rival).unwrap().replaces.contains(name), "{rival} must replace {name}");
            }
        }
        assert!(T::parameters().is_sorted_by_key(|row| row.group as u8));
    }
    for_each_table!(check);
}

#[test]
fn a_row_keeps_any_value_within_its_limits_and_leaves_the_others_alone() {
    fn check<T: Parameters>() {
        let random = &mut Rng::with_seed(1);
        for row in T::parameters() {
            let mut kept = 0;
            for _ in 0..40 {
                let before = random_table::<T>(random, Spread::Extreme);
                let (mut after, value) = (before.clone(), random_value(random, row, Spread::Extreme));
                if let Err(error) = after.set(row.name, value.clone()) {
                    assert!(matches!(row.kind, Kind::Table(_) | Kind::Effect), "{error}");
                    continue;
                }
                assert_eq!(after.get(row.name).unwrap(), value);
                for other in T::parameters().iter().filter(|other| other.name != row.name) {
                    let is_reset = row.replaces.contains(&other.name) && value != Value::None;
                    let right =
                        if is_reset { other.default.clone() } else { before.get(other.name).unwrap() };
                    assert_eq!(after.get(other.name).unwrap(), right, "{} after {}", other.name, row.name);
                }
                kept += 1;
            }
            assert!(kept >= 5, "`{}` took only {kept} values", row.name);
        }
    }
    for_each_table!(check);
}

/// Values that the row must refuse.
fn wrong_values(kind: &Kind, row: &Parameter) -> Vec<Value> {
    let (min, max) = (row.limits.min as f32, row.limits.max as f32);
    let below = if row.limits.excludes_min { min } else { min.next_down() };
    let numbers = [below, max.next_up(), f32::NAN, f32::NEG_INFINITY].into_iter().filter(|_| min.is_finite());
    let fine = max.min(1.0);
    let mut values: Vec<Value> = match kind {
        Kind::Number => numbers.map(Value::Number).collect(),
        Kind::Range => (numbers.map(|x| [x, x]).chain([[fine, fine / 2.0], [fine, f32::INFINITY]]))
            .map(Value::Range)
            .collect(),
        Kind::Span => numbers.flat_map(|x| [[x, fine], [fine, x]]).map(Value::Span).collect(),
        Kind::Vector => numbers.flat_map(|x| [[x, fine], [fine, x]]).map(Value::Vector).collect(),
        Kind::Corners => numbers.map(|x| Value::Corners([[fine, x], [fine, x]])).collect(),
        Kind::Curve => {
            numbers.flat_map(|x| [Curve::new(x, fine), Curve::new(fine, x)]).map(Value::Curve).collect()
        }
        Kind::Area => numbers.flat_map(|x| [Area::Disc(x), Area::Box(fine, x)]).map(Value::Area).collect(),
        Kind::Whole => vec![Value::Whole(row.limits.max as u64 + 1), Value::Whole(u64::MAX)],
        Kind::Gradient => vec![Value::Gradient(Gradient::even(&[]))],
        Kind::Word(_) => vec![Value::Word("nonsense")],
        Kind::List(item) => wrong_values(item, row).into_iter().map(|item| Value::List(vec![item])).collect(),
        _ => Vec::new(),
    };
    values.push(if matches!(kind, Kind::Bool) { Value::Number(1.0) } else { Value::Bool(true) });
    values.extend((!row.optional).then_some(Value::None));
    values
}

#[test]
fn a_wrong_value_is_refused_by_name_and_changes_nothing() {
    fn check<T: Parameters + Debug + PartialEq>() {
        let before = random_table::<T>(&mut Rng::with_seed(2), Spread::Usual);
        for row in T::parameters() {
            for value in wrong_values(&row.kind, row) {
                let mut table = before.clone();
                for outcome in [row.check(&value), table.set(row.name, value.clone())] {
                    let is_named = matches!(outcome, Err(Error::Invalid { name, .. }) if name == row.name);
                    assert!(is_named, "{} = {value:?}: {outcome:?}", row.name);
                }
                assert_eq!(table, before);
            }
        }
        let errors = [before.get("nonsense").map(drop), before.clone().set("nonsense", Value::None)];
        assert!(errors.into_iter().all(|error| error.unwrap_err().to_string().contains("nonsense")));
    }
    for_each_table!(check);
}

#[test]
fn any_burst_and_emitter_come_back_from_a_file() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..200 {
        let effect = Effect::new([random_table::<Burst>(random, Spread::Extreme)]).unwrap();
        let mut emitter = random_table::<EmitterSettings>(random, Spread::Extreme);
        emitter.set("pool", Value::None).unwrap();
        let scene = Scene::default().with_effect(emitter.effect(), effect.clone()).unwrap();
        let text = scene.with_emitter(emitter.clone()).unwrap().to_string();
        let again = Scene::parse_with(&text, "random.toml", |path| {
            Ok(if path.ends_with("shader.wgsl") { SHADER_FILE.as_bytes() } else { &TEXTURE_FILE[..] })
        });
        let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!((again.effect(emitter.effect()).unwrap(), again.emitters()), (effect, &[emitter][..]));
    }
}

#[test]
fn an_emitter_needs_its_effect_and_its_pool() {
    let scene = Scene::parse("[pools.dust]\ncapacity = 9", "dust.toml").unwrap();
    let pools = Vec::from_iter(scene.pools().map(|(name, pool)| (name, pool.capacity())));
    assert_eq!(pools, [(None, 1500), (Some("dust"), 9)]);
    let fire = EmitterSettings::new("fire", [0.0, 0.0]);
    for (emitter, cause) in [
        (fire.clone().with_effect("fier"), "did you mean `fire`?"),
        (fire.clone().with_pool("dusk"), "did you mean `dust`?"),
        (fire.clone().with_prewarm(9.0), "`prewarm` needs a `rate`"),
    ] {
        assert!(scene.clone().with_emitter(emitter).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(scene.with_emitter(fire.with_pool("dust")).unwrap().emitters().len(), 1);
}

#[test]
fn getters_give_what_setters_took_also_in_a_constant() {
    const EMBER: Gradient = Gradient::even(&[Color::WHITE, Color::BLACK]);
    const BURST: &Burst = &Burst::new(3).with_color(Color::BLACK).with_gradient(EMBER).with_life(2.0, 5.0);
    const LIFE: [f32; 2] = BURST.life();
    assert_eq!(
        (LIFE, BURST.count()[0], BURST.gradient(), BURST.color()),
        ([2.0, 5.0], 3, Some(EMBER), Color::WHITE)
    );
    assert_eq!(BURST.clone().with_slot(4).gradient(), None);
    assert_eq!(BURST.clone().with_on_death(presets::PICKUP).on_death(), Some(&presets::PICKUP));
    assert_eq!(Burst::parameter("on_death").unwrap().group, Group::SubEmitters);
    presets::ALL.iter().flat_map(|(_, effect)| effect.iter()).for_each(|burst| burst.validate().unwrap());
}

#[test]
fn changing_a_nested_table_keeps_what_it_does_not_list() {
    let solids = Solids::from_fn([2, 1], [8.0, 8.0], |x, _| x == 1).unwrap();
    let mut physics = Physics::new().with_walls(Walls::new(solids.clone()).with_restitution(0.25));
    physics.set("walls", Value::Table(vec![("mode", Value::Word("pass"))])).unwrap();
    let right = Walls::new(solids).with_restitution(0.25).with_mode(WallMode::Pass);
    assert_eq!(physics.walls(), Some(&right));
    for simulator in SIMULATORS {
        let mut pool = pool_with(simulator, 1, &physics);
        pool.emit(&Burst::new(1), [4.0, 4.0], [2.0, 0.0]);
        pool.step(10.0);
        assert_eq!(particles(&pool)[0].position, [24.0, 4.0], "{simulator:?} lets it pass");
    }
}

#[test]
fn the_corners_of_bounds_are_free_along_an_axis_with_no_edges() {
    let band = Bounds::new(BoundsMode::Bounce, [f32::NEG_INFINITY, 0.0], [f32::INFINITY, 9.0]);
    assert!(band.with_axes([false, true]).validate().is_ok() && band.validate().is_err());
}
