//! Turns colours into pixels, and blends one over another.

use crate::ruleset::Color;

/// A colour with an opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Paint {
    /// The colour as `0x00RRGGBB`.
    pub pixel: u32,
    /// The opacity, from 0 to [`OPAQUE`].
    pub alpha: u32,
}

/// The alpha that hides what is beneath. It is a power of two, so that blending needs no
/// division.
pub(super) const OPAQUE: u32 = 256;

impl Color {
    pub(crate) const WHITE: Self = Self(255, 255, 255);
    pub(crate) const BLACK: Self = Self(0, 0, 0);

    /// This colour as `0x00RRGGBB`.
    pub(crate) fn pixel(self) -> u32 {
        u32::from_be_bytes([0, self.0, self.1, self.2])
    }

    /// This colour at an opacity from 0 to 1.
    pub(crate) fn alpha(self, opacity: f32) -> Paint {
        Paint::from(self).faded(opacity)
    }

    /// Black or white, whichever shows on this colour.
    pub(super) fn contrasting(self) -> Self {
        let Self(red, green, blue) = self;
        let brightness = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
        if brightness > 1050 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }

    /// The colour that is `fraction` of the way from this one to `other`.
    pub(crate) fn mix(self, other: Self, fraction: f32) -> Self {
        let [_, red, green, blue] = other.alpha(fraction).over(self.pixel()).to_be_bytes();
        Self(red, green, blue)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self {
            pixel: color.pixel(),
            alpha: OPAQUE,
        }
    }
}

impl Paint {
    /// This paint with its opacity scaled by a factor from 0 to 1.
    pub fn faded(self, opacity: f32) -> Self {
        Self {
            // This rounds. `f32::round` is a call into the C library, and gradients come here for
            // every row.
            alpha: (self.alpha as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u32,
            ..self
        }
    }

    /// The pixel that results from painting over `beneath`.
    #[inline(always)]
    pub fn over(self, beneath: u32) -> u32 {
        blend(beneath, self.pixel, self.alpha)
    }
}

/// An opacity in percent as a fraction from 0 to 1.
pub(super) fn from_percent(opacity: u8) -> f32 {
    f32::from(opacity) / 100.0
}

/// An opacity from 0 to 255 as an alpha from 0 to [`OPAQUE`].
#[inline(always)]
pub(super) fn alpha_from_byte(opacity: u8) -> u32 {
    // Adding the top bit stretches the range by one.
    u32::from(opacity) + u32::from(opacity >> 7)
}

/// Blends `pixel` over `beneath`, with an alpha from 0 to [`OPAQUE`].
///
/// Red and blue are far enough apart in a pixel to share one multiplication.
#[inline(always)]
pub(super) fn blend(beneath: u32, pixel: u32, alpha: u32) -> u32 {
    let beneath_alpha = OPAQUE - alpha;
    let red_blue = (pixel & 0xff00ff) * alpha + (beneath & 0xff00ff) * beneath_alpha;
    let green = (pixel & 0x00ff00) * alpha + (beneath & 0x00ff00) * beneath_alpha;
    ((red_blue & 0xff00ff00) | (green & 0x00ff0000)) >> 8
}
