//! What to draw this frame.

use std::borrow::Cow;

use crate::art::{ArtItem, DrawList, Palette, TileMap};
use crate::camera::Camera;
use crate::color::Color;
use crate::effect::Texture;
use crate::effect::parameters::{Clamp, Parameters};
use crate::error::{Result, within};
use crate::light::{Bloom, Lamp, Lighting, Mark, Occluder, Outline, PixelMode, Portal};
use crate::setters::setters;
use crate::sim::Pool;
use crate::solids::Solids;
use crate::time::TICKS_PER_SECOND;

/// Items past this many go on the heap.
const INLINE_ITEMS: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item<'a> {
    Art(ArtItem<'a>),
    Particles(&'a Pool),
    Mark(Mark),
    Marks(&'a [Mark]),
    Portal(Portal),
    Portals(&'a [Portal]),
    Lamp(Lamp),
    Lamps(&'a [Lamp]),
    TexturedLamp(Lamp, &'a Texture),
    Occluders(&'a [Occluder]),
}

impl<'a> Item<'a> {
    fn marks(&self) -> &[Mark] {
        match self {
            Self::Mark(mark) => std::slice::from_ref(mark),
            Self::Marks(marks) => marks,
            _ => &[],
        }
    }

    fn portals(&self) -> &[Portal] {
        match self {
            Self::Portal(portal) => std::slice::from_ref(portal),
            Self::Portals(portals) => portals,
            _ => &[],
        }
    }

    fn lamps(&self) -> &[Lamp] {
        match self {
            Self::Lamp(lamp) | Self::TexturedLamp(lamp, _) => std::slice::from_ref(lamp),
            Self::Lamps(lamps) => lamps,
            _ => &[],
        }
    }

    fn occluders(&self) -> &'a [Occluder] {
        if let Self::Occluders(occluders) = self { occluders } else { &[] }
    }
}

/// A camera and a list of what it sees. It borrows, and is made anew for every picture.
///
/// It takes any number of everything. Art is drawn in the order given; light adds up in any order.
/// Marks, portals and lamps can also come from an iterator, by [`extend`](Extend::extend). Past 32
/// things a frame allocates, where a slice counts as one.
///
/// ```
/// use emberlight::{Camera, Color, Frame, Mark, Pool, Portal};
///
/// let pool = Pool::default();
/// let mut frame = Frame::new(Camera::new([320, 240]))
///     .with_background(Color::BLACK)
///     .with_seconds(1.5)
///     .particles(&pool)
///     .portal(Portal::new([160.0, 120.0], 48.0));
/// frame.extend([40.0, 80.0].map(|x| Mark::dot([x, 20.0], 3.0)));
/// ```
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub(crate) camera: Camera,
    seconds: f64,
    pub(crate) background: Color,
    pub(crate) backdrop: Option<&'a Texture>,
    pub(crate) normals: Option<&'a Texture>,
    pub(crate) bloom: Bloom,
    pub(crate) lighting: Option<Lighting>,
    pub(crate) solids: Option<&'a Solids>,
    pub(crate) palette: Option<&'a Palette>,
    pub(crate) pixel_mode: Option<&'a PixelMode>,
    // Not a `SmallVec`, whose `Drop` would keep everything borrowed to the end of the caller's scope.
    first_items: [Option<Item<'a>>; INLINE_ITEMS],
    more_items: Vec<Item<'a>>,
}

impl<'a> Frame<'a> {
    /// An empty, transparent picture.
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            seconds: 0.0,
            background: Color::TRANSPARENT,
            backdrop: None,
            normals: None,
            bloom: Bloom::default(),
            lighting: None,
            solids: None,
            palette: None,
            pixel_mode: None,
            first_items: [None; INLINE_ITEMS],
            more_items: Vec::new(),
        }
    }

    setters! {
        /// The clock that portals, shaders and animated tiles follow, in seconds. Default 0.
        with_seconds(seconds: f64);
        /// Art behind all other art. Default transparent.
        with_background(background: Color);
        /// Default [`Bloom::default`].
        with_bloom(bloom: Bloom);
    }

    /// An image that is stretched over the whole picture, between the background and all other art. It is lit and
    /// bent as art is.
    #[must_use]
    pub fn with_backdrop(mut self, image: &'a Texture) -> Self {
        self.backdrop = Some(image);
        self
    }

    /// The normal map of the backdrop, or of the host's own picture, stretched over the whole picture. Red is right and
    /// green is up. Its stored values count, whether its format is sRGB or not, and where it is transparent the picture is flat.
    #[doc(alias = "normal map")]
    #[must_use]
    pub fn with_normals(mut self, normals: &'a Texture) -> Self {
        self.normals = Some(normals);
        self
    }

    /// The palette in which [particles' slots](crate::Burst::with_slot) are looked up.
    #[must_use]
    pub fn with_particle_palette(mut self, palette: &'a Palette) -> Self {
        self.palette = Some(palette);
        self
    }

    /// Lights the art. By default it is shown as it is, and lamps do nothing.
    #[must_use]
    pub fn with_lighting(mut self, lighting: Lighting) -> Self {
        self.lighting = Some(lighting);
        self
    }

    /// The walls that cast shadows under [lighting](Self::with_lighting).
    #[must_use]
    pub fn with_solids(mut self, solids: &'a Solids) -> Self {
        self.solids = Some(solids);
        self
    }

    /// Draws the whole picture as pixel art.
    #[must_use]
    pub fn with_pixel_mode(mut self, mode: &'a PixelMode) -> Self {
        self.pixel_mode = Some(mode);
        self
    }

    /// Adds a map's layers, in the colours of `palette`.
    #[must_use]
    pub fn tiles(self, map: &'a TileMap, palette: &'a Palette) -> Self {
        self.with_item(Item::Art(ArtItem::Tiles(map, palette)))
    }

    /// Adds a list of sprites, rectangles, lines and text, in the colours of `palette`.
    #[must_use]
    pub fn sprites(self, list: &'a DrawList, palette: &'a Palette) -> Self {
        self.with_item(Item::Art(ArtItem::Sprites(list, palette)))
    }

    /// Adds a pool's particles. A compute pool is also simulated by the first view that prepares it.
    #[must_use]
    pub fn particles(self, pool: &'a Pool) -> Self {
        self.with_item(Item::Particles(pool))
    }

    /// Adds a line, dot or ring of light.
    #[must_use]
    pub fn mark(self, mark: Mark) -> Self {
        self.with_item(Item::Mark(mark))
    }

    /// Adds many marks without copying them.
    #[must_use]
    pub fn marks(self, marks: &'a [Mark]) -> Self {
        self.with_item(Item::Marks(marks))
    }

    /// Adds a portal.
    #[must_use]
    pub fn portal(self, portal: Portal) -> Self {
        self.with_item(Item::Portal(portal))
    }

    /// Adds many portals without copying them.
    #[must_use]
    pub fn portals(self, portals: &'a [Portal]) -> Self {
        self.with_item(Item::Portals(portals))
    }

    /// Adds a lamp, which shines under [lighting](Self::with_lighting).
    #[must_use]
    pub fn lamp(self, lamp: Lamp) -> Self {
        self.with_item(Item::Lamp(lamp))
    }

    /// Adds many lamps without copying them.
    #[must_use]
    pub fn lamps(self, lamps: &'a [Lamp]) -> Self {
        self.with_item(Item::Lamps(lamps))
    }

    /// Adds a lamp whose light is that of a texture, in place of its round falloff. The texture's longer side spans the
    /// lamp's diameter, and it turns with the lamp's angle. Its linear RGB × alpha multiplies the lamp's light.
    #[doc(alias = "cookie")]
    #[must_use]
    pub fn textured_lamp(self, lamp: Lamp, texture: &'a Texture) -> Self {
        self.with_item(Item::TexturedLamp(lamp, texture))
    }

    /// Adds a shape that casts shadows under [lighting](Self::with_lighting).
    #[must_use]
    pub fn occluder(self, occluder: &'a Occluder) -> Self {
        self.occluders(std::slice::from_ref(occluder))
    }

    /// Adds many occluders.
    #[must_use]
    pub fn occluders(self, occluders: &'a [Occluder]) -> Self {
        self.with_item(Item::Occluders(occluders))
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Its clock, in the steps of its pixel mode.
    pub(crate) fn seconds(&self) -> f64 {
        let stepped = |mode: &PixelMode| mode.stepped(self.seconds * TICKS_PER_SECOND) / TICKS_PER_SECOND;
        self.pixel_mode.filter(|mode| mode.fps.is_some()).map_or(self.seconds, stepped)
    }

    pub(crate) fn without_pools(&self) -> Self {
        let bare = Self { first_items: [None; INLINE_ITEMS], more_items: Vec::new(), ..*self };
        self.items().filter(|item| !matches!(item, Item::Particles(_))).copied().fold(bare, Self::with_item)
    }

    fn with_item(mut self, item: Item<'a>) -> Self {
        self.push(item);
        self
    }

    fn push(&mut self, item: Item<'a>) {
        match self.first_items.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(item),
            None => self.more_items.push(item),
        }
    }

    fn items(&self) -> impl Iterator<Item = &Item<'a>> {
        self.first_items.iter().map_while(Option::as_ref).chain(&self.more_items)
    }

    pub(crate) fn all_art(&self) -> impl Iterator<Item = ArtItem<'a>> {
        self.items().filter_map(|item| if let Item::Art(art) = item { Some(*art) } else { None })
    }

    pub(crate) fn all_pools(&self) -> impl Iterator<Item = &'a Pool> {
        self.items().filter_map(|item| if let Item::Particles(pool) = item { Some(*pool) } else { None })
    }

    /// The pools, each followed by its companion.
    pub(crate) fn all_pool_parts(&self) -> impl Iterator<Item = &'a Pool> {
        self.all_pools().flat_map(Pool::parts)
    }

    /// The marks that can be drawn, clamped. So too for portals and lamps.
    pub(crate) fn all_marks(&self) -> impl Iterator<Item = Mark> {
        self.items().flat_map(Item::marks).filter_map(Clamp::clamped)
    }

    pub(crate) fn all_portals(&self) -> impl Iterator<Item = Portal> {
        self.items().flat_map(Item::portals).filter_map(Clamp::clamped)
    }

    pub(crate) fn all_lamps(&self) -> impl Iterator<Item = (Lamp, Option<&'a Texture>)> {
        self.items().flat_map(|item| {
            let texture = if let Item::TexturedLamp(_, texture) = item { Some(*texture) } else { None };
            item.lamps().iter().filter_map(Clamp::clamped).map(move |lamp| (lamp, texture))
        })
    }

    pub(crate) fn all_occluders(&self) -> impl Iterator<Item = Outline<'a>> {
        let lists = self
            .all_art()
            .filter_map(|art| if let ArtItem::Sprites(list, _) = art { Some(list) } else { None });
        let outline = |(points, place)| Outline { points, radius: 0.0, place, self_shadow: false };
        let sprites = lists.flat_map(DrawList::shadows).map(outline);
        self.items().flat_map(Item::occluders).filter_map(Occluder::outline).chain(sprites)
    }

    /// How many marks, portals, lamps and occluders are nonsense.
    pub(crate) fn count_invalid(&self) -> u64 {
        fn count(values: &[impl Clamp]) -> u64 {
            values.iter().filter(|value| value.clamped().is_none()).count() as u64
        }
        let occluders = self.items().flat_map(Item::occluders).filter(|it| it.outline().is_none()).count();
        let others =
            self.items().map(|item| count(item.marks()) + count(item.portals()) + count(item.lamps()));
        others.sum::<u64>() + occluders as u64
    }

    /// Fails on nonsense in what the whole picture depends on.
    pub(crate) fn settings(&self) -> Result<Settings<'a>> {
        within("seconds", self.seconds, -1e12..=1e12)?;
        self.all_art().try_for_each(ArtItem::validate)?;
        // A copy of its palette would allocate.
        let clamped = |mode: &'a PixelMode| match mode.validate() {
            Ok(()) => Ok(Cow::Borrowed(mode)),
            Err(_) => mode.try_clamped().map(Cow::Owned),
        };
        Ok(Settings {
            camera: self.camera.try_clamped()?,
            bloom: self.bloom.try_clamped()?,
            lighting: self.lighting.as_ref().map(Clamp::try_clamped).transpose()?,
            pixel_mode: self.pixel_mode.map(clamped).transpose()?,
        })
    }
}

/// A frame's settings, clamped and valid.
#[derive(Clone, Debug)]
pub(crate) struct Settings<'a> {
    pub camera: Camera,
    pub bloom: Bloom,
    pub lighting: Option<Lighting>,
    pub pixel_mode: Option<Cow<'a, PixelMode>>,
}

/// Implements `Extend`, for things that are made as the frame is.
macro_rules! extend {
    ($($item:ident),*) => {$(
        impl Extend<$item> for Frame<'_> {
            fn extend<Items: IntoIterator<Item = $item>>(&mut self, items: Items) {
                items.into_iter().for_each(|item| self.push(Item::$item(item)));
            }
        }
    )*};
}

extend!(Mark, Portal, Lamp);
