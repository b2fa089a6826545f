//! How large an export may be.

use super::settings::{Format, Settings};
use crate::error::{Error, Result};

const MAX_FRAMES: usize = 10_000_001;
pub(super) const MAX_LISTED_FRAMES: usize = 100_000;
const MAX_SHEET_SIDE: u32 = 16_384;
pub(super) const MAX_HELD_PIXELS: u64 = 1 << 28;
const MAX_ENCODED_PIXELS: u64 = 1 << 32;

/// `streams` is whether the caller takes the files as they grow.
pub(super) fn check(
    settings: &Settings,
    [width, height]: [u32; 2],
    frames: usize,
    streams: bool,
) -> Result<()> {
    let &Settings { format, trim, sheet: [columns, rows], .. } = settings;
    let refuse = |name, problem: String| Err(Error::invalid(name, problem));
    let most = if format == Format::Frames || trim { MAX_LISTED_FRAMES } else { MAX_FRAMES };
    if frames > most {
        return refuse("fps", format!("makes {frames} frames of this span, and the most is {most}"));
    }
    let [across, down] = [columns * width, rows * height];
    if format == Format::Sheet && across.max(down) > MAX_SHEET_SIDE {
        return refuse(
            "sheet",
            format!("would be {across}×{down} pixels, and may be {MAX_SHEET_SIDE} a side"),
        );
    }
    let pixels = frames as u64 * u64::from(width * height);
    let past =
        |most: u64| format!("{frames} frames of {width}×{height} in memory, which is past {most} pixels");
    if trim && pixels > MAX_HELD_PIXELS {
        return refuse("trim", format!("would hold {}", past(MAX_HELD_PIXELS)));
    }
    if !streams && pixels > MAX_ENCODED_PIXELS {
        return refuse("size", format!("would put {}", past(MAX_ENCODED_PIXELS)));
    }
    Ok(())
}
