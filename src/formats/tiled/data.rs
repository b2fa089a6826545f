//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::{IVec2, UVec2};
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;
use crate::art::TileMap;
use crate::error::{Error, Result, within};
use crate::formats::input::{Budget, damaged};

/// How far from the origin an infinite map's cells may be.
const MAX_CELL_DISTANCE: i32 = 100_000;

/// A rectangle of cells: a whole layer, or a chunk of an infinite one.
pub(super) struct Block<'a> {
    pub element: &'a Element,
    corner: IVec2,
    width: u32,
    gids: Vec<u32>,
}

impl<'a> Block<'a> {
    pub fn all_of(layer: &'a Element, budget: &mut Budget) -> Result<Vec<Self>> {
        let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
        if data.children.is_empty() && !data.text.trim().is_empty() {
            return Ok(vec![Self::read(layer, data, &data.text, budget)?]);
        }
        data.children("chunk").map(|chunk| Self::read(chunk, data, &chunk.text, budget)).collect()
    }

    /// The cells that are not empty, with their global ids.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let cell = |index: u32| self.corner + UVec2::new(index % self.width, index / self.width).as_ivec2();
        (0..).zip(&self.gids).filter(|&(_, &gid)| gid != 0).map(move |(index, &gid)| (cell(index), gid))
    }

    fn read(element: &'a Element, data: &Element, text: &str, budget: &mut Budget) -> Result<Self> {
        let corner = IVec2::new(element.whole("x")?.unwrap_or(0), element.whole("y")?.unwrap_or(0));
        let size = UVec2::new(element.required("width")?, element.required("height")?);
        let mut decode = || {
            within("x", corner.x, -MAX_CELL_DISTANCE..=MAX_CELL_DISTANCE)?;
            within("y", corner.y, -MAX_CELL_DISTANCE..=MAX_CELL_DISTANCE)?;
            within("width", size.x, 1..=TileMap::MAX_SIZE)?;
            within("height", size.y, 1..=TileMap::MAX_SIZE)?;
            let count = size.element_product() as usize;
            budget.spend(count as u64)?;
            let gids = gids(data, text, count)?;
            if gids.len() != count {
                return Err(damaged("layer", format!("it does not hold {}×{} cells", size.x, size.y)));
            }
            Ok(gids)
        };
        Ok(Self { element, corner, width: size.x, gids: decode().map_err(|error| element.fault(error))? })
    }
}

/// Decodes up to one more than `count` ids.
fn gids(data: &Element, text: &str, count: usize) -> Result<Vec<u32>> {
    match data.word("encoding").as_str() {
        "" | "csv" => {
            let words = text.split([',', '\n', '\r']).map(str::trim).filter(|word| !word.is_empty());
            // Some exporters write ids with flip bits as negative numbers.
            let gid = |word: &str| word.parse().or_else(|_| word.parse().map(i32::cast_unsigned));
            words.take(count + 1).map(gid).collect::<Result<_, _>>().map_err(|error| damaged("layer", error))
        }
        "base64" => {
            let bytes = inflate(&base64(text)?, &data.word("compression"), 4 * (count + 1))?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        other => Err(Error::Unsupported(format!("the encoding {other:?} is not supported"))),
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let digits: String = text.split_ascii_whitespace().collect();
    STANDARD_PAD_INDIFFERENT.decode(digits).map_err(|error| damaged("base64 data", error))
}

fn inflate(packed: &[u8], compression: &str, limit: usize) -> Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged("layer", error))?),
        other => return Err(Error::Unsupported(format!("the compression {other:?} is not supported"))),
    };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged("layer", error))?;
    Ok(bytes)
}
