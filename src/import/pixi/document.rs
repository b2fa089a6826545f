//! A whole file, in either form.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::config::Config;
use super::json::Json;
use super::{behaviors, old_form};
use crate::error::{Error, Result};
use crate::formats::input::damaged;
use crate::formats::warnings::Warnings;

/// Both forms must have it.
const KEY: &str = "lifetime";
/// It holds no image, and its tree takes up to a hundred times its length.
const MAX_BYTES: usize = 1 << 20;

pub(in crate::import) fn has_its_keys(text: &str) -> bool {
    let keys = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text);
    keys.is_ok_and(|keys| keys.keys().any(|key| key.eq_ignore_ascii_case(KEY)))
}

pub(in crate::import) fn read(text: &str, warnings: &mut Warnings) -> Result<Config> {
    if text.len() > MAX_BYTES {
        return Err(Error::Unsupported(format!("Pixi's JSON may be at most {} MiB long", MAX_BYTES >> 20)));
    }
    let value = serde_json::from_str(text).map_err(|error| damaged("JSON", error))?;
    let root = Json::root(&value);
    if !root.get(KEY).is_given() {
        return Err(Error::Malformed(format!("it is not a Pixi effect: it has no `{KEY}`")));
    }
    let (mut config, list) = (Config::read(&root)?, root.get("behaviors"));
    if list.is_given() {
        list.items()?.try_for_each(|behavior| behaviors::read(&behavior, &mut config, warnings))?;
    } else {
        old_form::read(&root, &mut config)?;
    }
    Ok(config)
}
