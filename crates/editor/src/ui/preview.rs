//! An export's pictures, played as another engine would play them.

use eframe::egui::{
    self, Color32, ColorImage, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};
use emberlight::export::{Alpha, Picture};

use super::theme;
use super::widgets::{at_right, checkerboard, fitted};

/// Past this many pixels in all, only every second picture is kept, or third, and so on.
const MAX_PIXELS: u64 = 1 << 25;
const MAX_PICTURES: usize = 1024;
/// A larger picture is shown with fewer pixels.
const MAX_SIDE: usize = 2048;
const GROUNDS: [(&str, Option<Color32>); 4] = [
    ("Squares", None),
    ("Black", Some(Color32::BLACK)),
    ("Sky", Some(Color32::from_rgb(0x6f, 0x9c, 0xcc))),
    ("White", Some(Color32::from_gray(0xf0))),
];

/// The pictures of one export.
pub struct Reel {
    pictures: Vec<TextureHandle>,
    size: [u32; 2],
    stride: usize,
    taken: usize,
    ticks_per_frame: f64,
    alpha: Alpha,
    /// The columns and rows of the sheet, if it is one.
    grid: Option<[u32; 2]>,
}

impl Reel {
    pub fn new(export: &emberlight::export::Export, alpha: Alpha, grid: Option<[u32; 2]>) -> Self {
        let pixels = export.size().map(u64::from).iter().product::<u64>() * export.frame_count() as u64;
        let stride =
            (pixels.div_ceil(MAX_PIXELS) as usize).max(export.frame_count().div_ceil(MAX_PICTURES)).max(1);
        Self {
            pictures: Vec::new(),
            size: export.size(),
            stride,
            taken: 0,
            ticks_per_frame: export.ticks_per_frame(),
            alpha,
            grid,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn push(&mut self, ctx: &egui::Context, picture: &Picture) {
        self.taken += 1;
        if !(self.taken - 1).is_multiple_of(self.stride) {
            return;
        }
        let size = picture.size().map(|side| side as usize);
        let step = size[0].max(size[1]).div_ceil(MAX_SIDE);
        let kept = picture.pixels().chunks(size[0]).step_by(step).flat_map(|row| row.iter().step_by(step));
        let pixels = kept.map(|&emberlight::Color { r, g, b, a }| match self.alpha {
            Alpha::Premultiplied => Color32::from_rgba_premultiplied(r, g, b, a),
            Alpha::Black => Color32::from_rgb_additive(r, g, b),
            _ => Color32::from_rgba_unmultiplied(r, g, b, a),
        });
        let image = ColorImage::new(size.map(|side| side.div_ceil(step)), pixels.collect());
        let options =
            TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
        self.pictures.push(ctx.load_texture("export", image, options));
    }
}

/// How the user looks at a reel.
#[derive(Default)]
pub struct Preview {
    ground: usize,
    shows_sheet: bool,
}

impl Preview {
    /// A reel that is not `complete` shows its latest picture.
    pub fn show(&mut self, ui: &mut Ui, size: Vec2, reel: Option<&Reel>, is_complete: bool) {
        let (room, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Export preview"));
        ui.painter().rect_filled(room, 4.0, theme::WELL);
        if let Some(reel) = reel.filter(|reel| !reel.pictures.is_empty()) {
            self.paint(ui, room.shrink(8.0), reel, is_complete);
        }
        ui.allocate_ui(vec2(size.x, theme::ROW), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.weak("Over ");
                (0..)
                    .zip(GROUNDS)
                    .for_each(|(index, (name, _))| drop(ui.selectable_value(&mut self.ground, index, name)));
                if reel.is_some_and(|reel| reel.grid.is_some()) {
                    at_right(ui, |ui| ui.toggle_value(&mut self.shows_sheet, "All frames"));
                }
            });
        });
    }

    fn paint(&self, ui: &Ui, room: Rect, reel: &Reel, is_complete: bool) {
        let [columns, rows] = reel.grid.filter(|_| self.shows_sheet).unwrap_or([1, 1]).map(|it| it as usize);
        let grid = vec2(columns as f32, rows as f32);
        let (whole, painter) = (fitted(reel.pictures[0].resolution_vec2() * grid, room), ui.painter());
        match GROUNDS[self.ground].1 {
            Some(color) => drop(painter.rect_filled(whole, 0.0, color)),
            None => checkerboard(painter, whole, 10.0),
        }
        let put = |picture: &TextureHandle, cell: usize| {
            let corner =
                whole.min + whole.size() / grid * vec2((cell % columns) as f32, (cell / columns) as f32);
            let all = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(
                picture.id(),
                Rect::from_min_size(corner, whole.size() / grid),
                all,
                Color32::WHITE,
            );
        };
        if columns * rows > 1 {
            return reel
                .pictures
                .iter()
                .enumerate()
                .for_each(|(index, picture)| put(picture, index * reel.stride));
        }
        let frame =
            (ui.input(|input| input.time) * 60.0 / reel.ticks_per_frame) as usize % reel.taken / reel.stride;
        put(&reel.pictures[if is_complete { frame } else { reel.pictures.len() - 1 }], 0);
        ui.request_repaint();
    }
}
