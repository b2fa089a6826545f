//! One screen of a platformer, which plays itself until a key is pressed. This file reads the input and draws.
//!
//! All its effects come from `effects.toml`, which it loads again whenever that is saved.

mod art;
mod body;
mod demo;
mod hero;
mod level;

use std::process::ExitCode;

use emberlight::app::{App, Game, Input, Key};
use emberlight::{
    Bloom, Camera, Color, Depth, DrawList, Effect, EffectLibrary, FixedLoop, Frame, Label, Lighting, Palette,
    Result, Sheet, SheetFont, Space, Sprite,
};
use glam::Vec2;

use hero::Controls;
use level::Level;

const EFFECTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/effects.toml");
const MOONLIGHT: Lighting = Lighting::new(0.25).with_ambient_color(Color::hex(0x9cb4ff)).with_spill(0.5);
const KEYS: &[(&str, &str)] = &[
    ("Arrows", "run"),
    ("Space", "jump, and hold to fly"),
    ("G", "grenade"),
    ("S", "shield"),
    ("Enter", "new game"),
];

fn main() -> ExitCode {
    App::new("platformer").with_keys(KEYS).with_ticks(demo::TICKS - 1).run(Platformer::new)
}

struct Platformer {
    effects: EffectLibrary,
    /// What is wrong with the last save of the effects.
    mistake: Option<String>,
    level: Level,
    logic: FixedLoop,
    is_demo: bool,
    /// A press waits for the next tick, which a short frame may not have.
    wants_to_throw: bool,
    palette: Palette,
    sheets: [Sheet; 4],
    font: SheetFont,
    sprites: DrawList,
    hud: DrawList,
}

impl Platformer {
    fn new() -> Result<Self> {
        let effects = EffectLibrary::load(EFFECTS)?;
        Ok(Self {
            level: Level::new(&effects)?,
            effects,
            mistake: None,
            logic: FixedLoop::new(),
            is_demo: true,
            wants_to_throw: false,
            palette: art::palette()?,
            sheets: [art::hero()?, art::dummy()?, art::grenade()?, art::scorch()?],
            font: art::font()?,
            sprites: DrawList::new(),
            hud: DrawList::new().with_space(Space::Screen).with_depth(Depth::Overlay),
        })
    }

    fn reload_effects(&mut self) {
        match self.effects.reload_if_saved() {
            Ok(false) => {}
            Ok(true) => {
                self.level.pool.replace_effects(self.effects.replaced());
                self.mistake = self.effects.warnings().pop();
            }
            Err(mistake) => self.mistake = Some(mistake.to_string()),
        }
    }

    fn list_sprites(&mut self) {
        let Self { sprites, sheets: [hero, dummy, grenade, scorch], level, .. } = self;
        sprites.clear();
        for hit in &level.soot {
            let soot =
                Sprite::new(scorch, 1).with_pivot([12.0, 0.0]).with_position(hit.position).with_opacity(0.3);
            sprites.sprite(
                soot.with_stretch([0.5, 0.7])
                    .with_angle(Vec2::from(hit.normal).to_angle().to_degrees() + 90.0),
            );
        }
        let sway = -35.0 * (-level.dummy_hit / 30.0).exp() * (level.dummy_hit / 4.0).sin();
        let dummy = Sprite::new(dummy, 0).with_pivot(art::DUMMY_PIVOT).with_position(art::DUMMY_START);
        sprites
            .sprite(dummy.with_angle(sway).with_flash(Color::WHITE, (1.0 - level.dummy_hit / 12.0).max(0.0)));
        let hero = Sprite::new(hero, level.hero.frame)
            .with_pivot(art::HERO_PIVOT)
            .with_flip_x(level.hero.faces_left);
        sprites.sprite(hero.with_position(level.hero.body.position));
        for it in &level.grenades {
            sprites.sprite(
                Sprite::new(grenade, 0)
                    .with_pivot([2.5, 2.5])
                    .with_position(it.body.center())
                    .with_angle(it.angle),
            );
        }

        self.hud.clear();
        if self.is_demo {
            let hint = Label::new(&self.font, "PRESS ENTER TO PLAY").with_opacity(0.7);
            self.hud.label(hint.with_position([192.0, 8.0]).with_anchor([0.5, 0.0]));
        }
    }
}

impl Game for Platformer {
    fn effects_to_warm_up(&self) -> Vec<Effect> {
        self.effects.effects().map(|(_, effect)| effect.clone()).collect()
    }

    fn update(&mut self, input: &Input) -> Result<()> {
        self.reload_effects();
        self.wants_to_throw |= input.pressed(Key::At('g'));
        let keys = Controls {
            run: f32::from(input.held(Key::Right)) - f32::from(input.held(Key::Left)),
            jump: input.held(Key::Char(' ')) || input.held(Key::Up),
            shield: input.held(Key::At('s')),
            throw: self.wants_to_throw,
        };
        let starts = input.pressed(Key::Enter) || self.is_demo && keys != Controls::default();
        if starts || self.is_demo && self.level.ticks >= demo::TICKS {
            (self.level, self.is_demo) = (Level::new(&self.effects)?, !starts);
        }
        for _ in self.logic.advance(input.ticks()) {
            let keys = Controls { throw: std::mem::take(&mut self.wants_to_throw), ..keys };
            self.level
                .step(if self.is_demo { demo::controls_at(self.level.ticks) } else { keys }, &self.effects)?;
        }
        self.list_sprites();
        Ok(())
    }

    fn frame(&self) -> Frame<'_> {
        let Level { map, pool, .. } = &self.level;
        let frame = Frame::new(Camera::new(art::SIZE).moved_by(pool.shake()))
            .with_background(Color::BLACK)
            .with_lighting(MOONLIGHT)
            .with_bloom(Bloom::default().with_intensity(0.3))
            .tiles(map, &self.palette)
            .sprites(&self.sprites, &self.palette)
            .particles(pool)
            .sprites(&self.hud, &self.palette);
        pool.solids().into_iter().fold(frame, Frame::with_solids)
    }

    fn message(&self) -> Option<&str> {
        self.mistake.as_deref()
    }
}
