//! The names of an export's files.

use super::settings::Format;
use crate::error::{Error, Result};

/// The most digits that a pattern may pad to.
const MAX_DIGITS: usize = 20;

/// A name with a place for a frame's number, which it marks as `printf` does: `%d`, or `%03d` for three digits or more.
///
/// ```
/// use emberlight::export::Pattern;
///
/// assert_eq!(Pattern::find("fire_%03d.png").unwrap().name(7), "fire_007.png");
/// assert_eq!(Pattern::find("100%done.png"), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    /// The pattern of the last such mark in a name. One that starts a word is none, unless it pads with 0.
    pub fn find(name: &str) -> Option<Self> {
        name.rmatch_indices('%').find_map(|(start, _)| {
            let (width, after) = name[start + 1..].split_once('d')?;
            let is_mark = width.bytes().all(|byte| byte.is_ascii_digit())
                && (width.starts_with('0') || !after.starts_with(char::is_alphabetic));
            let digits = if width.is_empty() { Some(1) } else { width.parse().ok() };
            let digits = digits.filter(|&digits| is_mark && digits <= MAX_DIGITS)?;
            Some(Self { before: name[..start].into(), digits, after: after.into() })
        })
    }

    /// The name of the frame with this number.
    pub fn name(&self, frame: usize) -> String {
        let Self { before, digits, after } = self;
        format!("{before}{frame:0digits$}{after}")
    }
}

#[derive(Clone, Debug)]
pub(super) struct Names {
    /// What the animation is called.
    pub stem: String,
    /// The one image, unless each frame is a file.
    pub image: Option<String>,
    /// The frames, as files or as keys of the JSON.
    pub frames: Pattern,
}

impl Names {
    /// With the usual endings, and with numbers that sort as text.
    pub fn of_stem(stem: &str, format: Format, frames: usize) -> Result<Self> {
        if stem.is_empty() || stem.contains(['/', '\\', '\0']) {
            return Err(Error::invalid(
                "name",
                format!("must be a file's name with no folder, not {stem:?}"),
            ));
        }
        let extension = match format {
            Format::Sheet => Some("png"),
            Format::Frames => None,
            Format::Apng => Some("apng"),
            Format::Gif => Some("gif"),
        };
        Ok(Self::numbered(stem, extension.map(|extension| format!("{stem}.{extension}")), frames))
    }

    /// With the whole name of the image, or the pattern of the frames.
    pub fn of_file(name: &str, format: Format, frames: usize) -> Result<Self> {
        if format != Format::Frames {
            return Ok(Self::numbered(without_extension(name), Some(name.into()), frames));
        }
        let frames = Pattern::find(name).ok_or_else(|| {
            Error::invalid("name", format!("must have a place for a number, such as %03d, and is {name:?}"))
        })?;
        let stem = [frames.before.trim_end_matches(['_', '-', '.', ' ']), without_extension(&frames.after)];
        let stem = Some(stem.concat()).filter(|stem| !stem.is_empty());
        Ok(Self { stem: stem.unwrap_or_else(|| "frames".into()), image: None, frames })
    }

    fn numbered(stem: &str, image: Option<String>, frames: usize) -> Self {
        let digits = (frames - 1).to_string().len().max(3);
        Self {
            stem: stem.into(),
            image,
            frames: Pattern { before: format!("{stem}_"), digits, after: ".png".into() },
        }
    }

    /// The file that holds a frame.
    pub fn file_of(&self, frame: usize) -> String {
        self.image.clone().unwrap_or_else(|| self.frames.name(frame))
    }

    pub fn json(&self) -> String {
        format!("{}.json", self.stem)
    }
}

fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
