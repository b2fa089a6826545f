//! GIMP, JASC, Paint.NET, hex and Adobe palette files.

use std::path::Path;

use super::bitmap::rgb_colors;
use super::input::{self, at_line};
use crate::art::Palette;
use crate::color::Color;
use crate::error::{Error, Result, within};

impl Palette {
    /// Reads a GIMP `.gpl`, JASC `.pal`, Paint.NET `.txt`, `.hex` or Adobe `.act` file.
    ///
    /// Colours get the slots that an indexed [`ImageFile`](crate::ImageFile) gives them, so the result
    /// can replace an image's own palette: colour 0 is slot 256, colours 1–255 keep their numbers, and
    /// any more follow from slot 257.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        input::load(path.as_ref(), Self::from_bytes)
    }

    /// Reads the bytes of a palette file, as [`load`](Self::load) does.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut colors = colors(bytes)?;
        colors.resize(colors.len().max(256), Color::TRANSPARENT);
        colors[..256].rotate_left(1);
        Self::from_colors(colors)
    }
}

/// The colours of a palette file, in its order: at least one.
pub(super) fn colors(bytes: &[u8]) -> Result<Vec<Color>> {
    if bytes.starts_with(b"RIFF") {
        return Err(Error::Unsupported("Microsoft RIFF palettes are not supported: use JASC".into()));
    }
    // Old Macs end a line with a carriage return alone.
    let text = input::text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    let mut begins = |title: &str| lines.next_if(|(_, line)| line.eq_ignore_ascii_case(title)).is_some();
    let colors = if begins("GIMP Palette") {
        gimp(lines)?
    } else if begins("JASC-PAL") {
        jasc(lines)?
    } else if is_paint_net(lines.clone()) {
        hex(lines, alpha_last)?
    } else if bytes.contains(&0) {
        adobe(bytes).ok_or_else(|| {
            let problem =
                "it is no GIMP, JASC, Paint.NET or hex palette in UTF-8, and no Adobe `.act` palette";
            Error::Unsupported(problem.into())
        })?
    } else {
        // An Adobe table has no signature, and a list of hex colours can be just as long.
        hex(lines, str::to_owned).or_else(|error| adobe(bytes).ok_or(error))?
    };
    within("colors", colors.len(), 1..=Palette::MAX_SLOTS - 1).map(|()| colors)
}

fn gimp<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Color>> {
    let (mut colors, mut channels) = (Vec::new(), 3);
    for (number, line) in lines.filter(|(_, line)| !line.starts_with('#')) {
        match line.split_once(':').map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim())) {
            Some((key, value)) if key == "channels" && value.eq_ignore_ascii_case("rgba") => channels = 4,
            Some((key, _)) if key.chars().all(char::is_alphabetic) => {}
            _ => {
                colors.push(decimal(line, channels).map_err(|error| at_line(error, "GIMP palette", number))?)
            }
        }
    }
    Ok(colors)
}

fn jasc<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Vec<Color>> {
    let count = lines.nth(1).and_then(|(_, line)| line.parse::<usize>().ok());
    let count = count.ok_or_else(|| input::damaged("JASC palette", "no count of colours"))?;
    let colors = lines.take(count).map(|(number, line)| {
        decimal(line, 4).or_else(|_| decimal(line, 3)).map_err(|error| at_line(error, "JASC palette", number))
    });
    let colors: Vec<_> = colors.collect::<Result<_>>()?;
    if colors.len() < count {
        return Err(input::damaged("JASC palette", format!("{} colours of {count}", colors.len())));
    }
    Ok(colors)
}

/// `rgba` puts a line's digits in the order that a [`Color`] reads.
fn hex<'a>(lines: impl Iterator<Item = (usize, &'a str)>, rgba: fn(&str) -> String) -> Result<Vec<Color>> {
    let colors = lines.filter(|(_, line)| !line.starts_with(';'));
    colors
        .map(|(number, line)| rgba(excerpt(line)).parse().map_err(|error| at_line(error, "palette", number)))
        .collect()
}

/// Only the comments at its top tell a Paint.NET palette from a list of `rrggbbaa`.
fn is_paint_net<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> bool {
    let mut comments = lines.map_while(|(_, line)| line.strip_prefix(';'));
    comments.any(|comment| comment.trim().to_ascii_lowercase().starts_with("paint.net"))
}

/// Paint.NET writes `aarrggbb`.
fn alpha_last(digits: &str) -> String {
    let parts = digits.split_at_checked(2).filter(|_| digits.len() == 8);
    parts.map_or_else(|| digits.into(), |(alpha, rgb)| [rgb, alpha].concat())
}

/// 256 colours, then maybe how many are used and which is transparent.
fn adobe(bytes: &[u8]) -> Option<Vec<Color>> {
    let (table, trailer) =
        bytes.split_at_checked(768).filter(|_| !input::text(bytes).bytes().all(is_text))?;
    let [count, transparent] = match *trailer {
        [] => [256, u16::MAX],
        [a, b, c, d] => [[a, b], [c, d]].map(u16::from_be_bytes),
        _ => return None,
    };
    let colors = (0..count).zip(rgb_colors(table));
    Some(colors.map(|(index, color)| color.with_alpha(if index == transparent { 0 } else { 255 })).collect())
}

fn is_text(byte: u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

/// The colour of a line's first `channels` numbers.
fn decimal(line: &str, channels: usize) -> Result<Color> {
    let (mut rgba, mut words) = ([255_u8; 4], line.split_whitespace());
    for channel in &mut rgba[..channels] {
        *channel = words.next().and_then(|word| word.parse().ok()).ok_or_else(|| {
            Error::invalid(
                "color",
                format!("must be {channels} numbers from 0 to 255, not {:?}", excerpt(line)),
            )
        })?;
    }
    Ok(bytemuck::cast(rgba))
}

/// As much of a line as a message can show.
fn excerpt(line: &str) -> &str {
    &line[..line.floor_char_boundary(40)]
}
