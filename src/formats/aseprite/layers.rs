//! The tree of layers: which of them show, how, and in which order.

use std::collections::HashMap;

use aseprite_loader::binary::blend_mode::BlendMode;

use super::chunks::LayerKind;
use super::document::Document;
use crate::error::{Result, within};
use crate::formats::warnings::Warnings;

/// Flags of the header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

/// Groups are drawn by recursion.
const MAX_NESTING: usize = 100;

/// A layer's part in the picture.
pub(super) struct Node {
    /// Visible, with all the groups around it, and of a kind that is exported.
    pub is_shown: bool,
    /// The group that it is drawn with. Unless the file composes its groups, they only hide their layers.
    pub group: Option<usize>,
    /// Its place in that group, which a cel's z-index is added to.
    pub order: i32,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    /// For a group: whether drawing its layers straight onto those behind it would give another picture.
    pub is_isolated: bool,
}

/// One for each layer.
pub(super) fn nodes(document: &Document<'_>, warnings: &mut Warnings) -> Result<Vec<Node>> {
    let [has_opacity, is_composed] =
        [LAYERS_HAVE_OPACITY, GROUPS_ARE_COMPOSED].map(|flag| document.header.flags & flag != 0);
    let mut nodes: Vec<Node> = Vec::new();
    // For each layer around this one: whether it is visible, and the group that is drawn with what it holds.
    let mut parents: Vec<(bool, Option<usize>)> = Vec::new();
    let mut sizes = HashMap::new();
    for (index, layer) in document.layers.iter().enumerate() {
        parents.truncate(layer.level.into());
        let (is_parent_visible, group) = parents.last().copied().unwrap_or((true, None));
        let (is_visible, is_group) = (layer.is_visible && is_parent_visible, layer.kind == LayerKind::Group);
        if is_composed {
            within("nesting of groups", parents.len(), 0..=MAX_NESTING)?;
        }
        parents.push((is_visible, if is_group && is_composed { Some(index) } else { group }));

        let is_shown = is_visible && !layer.is_reference && layer.kind != LayerKind::Unknown;
        let is_plain = layer.is_background || (is_group && !is_composed);
        let blend_mode = if is_plain { BlendMode::Normal } else { layer.blend_mode };
        let opacity = if is_plain || !has_opacity { 255 } else { layer.opacity };
        if is_visible && layer.is_reference {
            warnings.about(&layer.name, "is a reference layer, and is left out as in an export");
        } else if is_visible && !is_shown {
            warnings.about(&layer.name, "is of an unknown kind, and is left out");
        } else if is_visible && matches!(blend_mode, BlendMode::Unknown(_)) {
            warnings.about(&layer.name, "has an unknown blend mode, and is drawn as normal");
        }

        let is_blended = is_shown && blend_mode != BlendMode::Normal;
        if let Some(group) = group {
            nodes[group].is_isolated |= is_blended;
        }
        let order = *sizes.entry(group).and_modify(|size| *size += 1).or_insert(0);
        nodes.push(Node {
            is_shown,
            group,
            order,
            blend_mode,
            opacity,
            is_isolated: is_blended || opacity < 255,
        });
    }
    Ok(nodes)
}
