//! Finds one of the system's outline fonts that has Chinese.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use ab_glyph::{Font, FontRef, FontVec, VariableFont};
use fontdb::{Database, Family, ID, Query, Weight};

use crate::render::FallbackFont;

/// The sans-serif families for Simplified Chinese that Windows, macOS and Linux come with, the best
/// first. Many others have the characters, but in their Japanese or Korean forms.
const PREFERRED_FAMILIES: [&str; 11] = [
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "SimHei",
];
/// A character that only a font with Simplified Chinese has.
const SAMPLE_CHARACTER: char = '转';

/// A search that reads every font on the machine. It therefore starts only when it is first polled,
/// and runs on a thread of its own.
#[derive(Default)]
pub(super) struct FontSearch {
    result: Option<Receiver<FallbackFont>>,
}

impl FontSearch {
    /// Returns the font once, when it has been found. It never waits.
    pub fn poll(&mut self) -> Option<FallbackFont> {
        let result = self.result.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            let search = move || {
                let mut fonts = Database::new();
                fonts.load_system_fonts();
                choose(&fonts).map(|font| sender.send(font).ok());
            };
            thread::Builder::new().spawn(search).ok();
            receiver
        });
        result.try_recv().ok()
    }
}

/// The first preferred family that has Chinese outlines, or else any other.
fn choose(fonts: &Database) -> Option<FallbackFont> {
    let other_families = fonts.faces().filter_map(|face| face.families.first());
    let other_families = other_families.map(|(name, _)| name.as_str());
    let mut families = PREFERRED_FAMILIES.into_iter().chain(other_families);
    families.find_map(|family| {
        Some(FallbackFont {
            regular: load(fonts, family, Weight::NORMAL)?,
            bold: load(fonts, family, Weight::BOLD)?,
        })
    })
}

/// Loads the face of a family that is nearest to a weight, if it has Chinese outlines.
fn load(fonts: &Database, family: &str, weight: Weight) -> Option<FontVec> {
    let id = fonts.query(&Query {
        families: &[Family::Name(family)],
        weight,
        ..Query::default()
    })?;
    if !has_chinese_outlines(fonts, id) {
        return None;
    }
    let copy = |data: &[u8], index| FontVec::try_from_vec_and_index(data.to_vec(), index);
    let mut font = fonts.with_face_data(id, copy)?.ok()?;
    // A variable font's default is often its thinnest weight.
    font.set_variation(b"wght", weight.0.into());
    Some(font)
}

/// Some fonts list the character but hold it as a bitmap, or in a format that only their own system
/// reads.
fn has_chinese_outlines(fonts: &Database, id: ID) -> bool {
    let has_outline = |data: &[u8], index| {
        FontRef::try_from_slice_and_index(data, index).is_ok_and(|font| {
            let glyph = font.glyph_id(SAMPLE_CHARACTER);
            glyph.0 != 0 && font.outline(glyph).is_some()
        })
    };
    fonts.with_face_data(id, has_outline) == Some(true)
}

#[test]
fn a_machine_with_only_latin_fonts_has_none_to_offer() {
    let mut fonts = Database::new();
    fonts.load_font_data(dejavu::sans_mono::regular().to_vec());
    assert_eq!(fonts.len(), 1);
    assert!(choose(&fonts).is_none());
}
