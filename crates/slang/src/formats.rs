//! The formats of storage images, by the catalog's layout qualifiers.

use catalog::spv::Needs;
use catalog::{Layout, Scalar, Word};
use spirv::ImageFormat;

use crate::shape::Shape;

/// With the scalar that its texels are read as, and what a module with it needs.
pub type Format = (ImageFormat, Option<Scalar>, Needs);

pub const UNKNOWN: Format = (ImageFormat::Unknown, None, Needs::EMPTY);

/// Takes GLSL's spelling, and DXC's.
pub fn named(name: &str) -> Option<Format> {
    let name = match name {
        "unknown" => return Some(UNKNOWN),
        "r11g11b10f" => "r11f_g11f_b10f".to_owned(),
        _ => name.replace("_snorm", "snorm").replace("snorm", "_snorm").replace("10a2", "10_a2"),
    };
    Word::find(name.as_bytes())?.layouts().iter().find_map(|row| match row.meaning {
        Layout::Format(format, scalar) => Some((format, Some(scalar), row.needs)),
        _ => None,
    })
}

/// The format that holds just this texel. Slang leaves that of floats to the view.
pub fn of_texel(texel: Shape, is_hlsl: bool) -> Format {
    let channels = ["r", "rg", "", "rgba"][usize::from(texel.dims.count().min(4)) - 1];
    let kind = match texel.scalar {
        scalar if scalar.is_float() && !is_hlsl => return UNKNOWN,
        scalar if scalar.is_float() => "f",
        scalar => {
            if scalar.is_signed() {
                "i"
            } else {
                "ui"
            }
        }
    };
    named(&format!("{channels}{}{kind}", texel.scalar.bits())).unwrap_or(UNKNOWN)
}
