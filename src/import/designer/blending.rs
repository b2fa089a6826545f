//! OpenGL's blend functions as light or matter.

use crate::effect::Blend;
use crate::formats::warnings::Warnings;

const ZERO: u32 = 0;
const ONE: u32 = 1;
const SRC_COLOR: u32 = 0x300;
const SRC_ALPHA: u32 = 0x302;
const ONE_MINUS_SRC_ALPHA: u32 = 0x303;
const DST_ALPHA: u32 = 0x304;
const ONE_MINUS_DST_ALPHA: u32 = 0x305;
const DST_COLOR: u32 = 0x306;

/// What Cocos takes for a file that gives no function.
pub(super) const fn usual_factors(is_additive: bool) -> [u32; 2] {
    if is_additive { [SRC_ALPHA, ONE] } else { [ONE, ONE_MINUS_SRC_ALPHA] }
}

/// Those from `SRC_COLOR` on.
const NAMES: [&str; 9] = [
    "SRC_COLOR",
    "ONE_MINUS_SRC_COLOR",
    "SRC_ALPHA",
    "ONE_MINUS_SRC_ALPHA",
    "DST_ALPHA",
    "ONE_MINUS_DST_ALPHA",
    "DST_COLOR",
    "ONE_MINUS_DST_COLOR",
    "SRC_ALPHA_SATURATE",
];

/// The nearest blend, and whether the alpha of a particle's colour fades it. `is_opaque` says that this alpha is always 1.
pub(super) fn blend_of(factors: [u32; 2], is_opaque: bool, warnings: &mut Warnings) -> (Blend, bool) {
    // A screen is opaque.
    let [source, destination] = factors.map(|factor| match factor {
        DST_ALPHA => ONE,
        ONE_MINUS_DST_ALPHA => ZERO,
        other => other,
    });
    let covers = matches!(destination, ZERO | ONE_MINUS_SRC_ALPHA) || matches!(source, ZERO | DST_COLOR);
    // The players premultiply a particle's colour only for ONE, ONE_MINUS_SRC_ALPHA.
    let is_exact = match (source, destination) {
        (ONE, ONE_MINUS_SRC_ALPHA) => factors[0] == ONE || is_opaque,
        (ONE | SRC_ALPHA, ONE) | (SRC_ALPHA, ONE_MINUS_SRC_ALPHA) => true,
        _ => false,
    };
    if !is_exact {
        let ([source, destination], word) = (factors.map(name_of), if covers { "alpha" } else { "add" });
        warnings.add(format!(r#"the blend function {source}, {destination} is drawn as `blend = "{word}"`"#));
    }
    if covers { (Blend::Alpha, true) } else { (Blend::Add, source == SRC_ALPHA) }
}

fn name_of(factor: u32) -> String {
    match factor {
        ZERO => "ZERO".into(),
        ONE => "ONE".into(),
        _ => {
            NAMES.get(factor.wrapping_sub(SRC_COLOR) as usize).map_or(factor.to_string(), |&name| name.into())
        }
    }
}
