//! The image that a plist or a pex file holds.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::error::{Error, Result};

const MAX_INFLATED_BYTES: u64 = 64 << 20;

/// It is unpacked only if it is used, so that a damaged one can be replaced.
#[derive(Clone, Debug)]
pub(super) enum Embedded {
    Base64(String),
    Bytes(Vec<u8>),
}

impl Embedded {
    /// The bytes of an image file.
    pub fn unpack(&self) -> Result<Vec<u8>> {
        let packed = match self {
            Self::Bytes(bytes) => bytes.clone(),
            Self::Base64(text) => (STANDARD_PAD_INDIFFERENT
                .decode(String::from_iter(text.split_ascii_whitespace())))
            .map_err(|error| Error::Malformed(format!("its base64 is wrong: {error}")))?,
        };
        match packed[..] {
            [0x1f, 0x8b, ..] => inflate(GzDecoder::new(&packed[..])),
            [0x78, ..] => inflate(ZlibDecoder::new(&packed[..])),
            _ => Ok(packed),
        }
    }
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (decoder.take(MAX_INFLATED_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::Malformed(format!("it cannot be inflated: {error}")))?;
    if bytes.len() as u64 > MAX_INFLATED_BYTES {
        return Err(Error::Unsupported(format!("it inflates to over {} MiB", MAX_INFLATED_BYTES >> 20)));
    }
    Ok(bytes)
}
