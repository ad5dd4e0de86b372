//! Share codes: `LW`, the version and a dash, then a value as JSON, abridged, deflated with a
//! checksum (zlib) and written in URL-safe Base64.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{SPARE_BYTES, SaveError, phrases, too_new};
use crate::maze::format::FormatError;

const PREFIX: &str = "LW";
const VERSION: u32 = 1;

pub(super) fn encode(value: &impl Serialize) -> Result<String, SaveError> {
    let json = serde_json::to_vec(value).map_err(|error| SaveError::Extra(error.to_string()))?;
    // A maze's few symbols make a thorough search very slow, and only a small code is worth it.
    let effort = if json.len() < 1 << 16 { 9 } else { 2 };
    let packed = compress_to_vec_zlib(&phrases::abridge(&json), effort);
    Ok(format!("{PREFIX}{VERSION}-{}", URL_SAFE_NO_PAD.encode(packed)))
}

/// The version and the body of the code that `text` is, or that follows the `#` of a link.
pub(super) fn find(text: &str) -> Option<(&str, &str)> {
    // Chat programs and mail put these round a code or link.
    let text = text.trim().trim_matches(['"', '\'', '`', '<', '>']).trim();
    let linked = text.split_once('#').filter(|(address, _)| !address.contains(char::is_whitespace));
    [Some(text), linked.map(|(_, fragment)| fragment)].into_iter().flatten().find_map(|code| {
        let (version, body) = code.strip_prefix(PREFIX)?.split_once('-')?;
        // A code may be wrapped over lines, but a title like one above a maze is not a code.
        let is_code = !body.contains('\n') || !body.contains(['#', '.', '|']);
        (is_code && !version.is_empty() && version.bytes().all(|digit| digit.is_ascii_digit()))
            .then_some((version, body))
    })
}

/// Unpacks no more than a maze of `max_side` rows and columns could need.
pub(super) fn decode<T: DeserializeOwned>(text: &str, max_side: u32) -> Result<T, FormatError> {
    let damaged = || FormatError::new("the share code is damaged or cut short; copy all of it again");
    let too_large = || FormatError::new(format!("the share code's maze is past the limit of {max_side}x{max_side}"));
    let (version, body) = find(text).ok_or_else(damaged)?;
    if version.parse() != Ok(VERSION) {
        return Err(too_new("share code", version, VERSION));
    }
    let body: String = body.split_whitespace().collect();
    let packed = URL_SAFE_NO_PAD.decode(body.trim_end_matches('.')).map_err(|_| damaged())?;

    // A cell takes one character of ground and four of walls.
    let limit = 5 * (max_side as usize).pow(2) + SPARE_BYTES;
    let abridged = decompress_to_vec_zlib_with_limit(&packed, limit)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() })?;
    let json = phrases::restore(&abridged, limit).ok_or_else(too_large)?;
    serde_json::from_slice(&json).map_err(|error| FormatError::new(format!("the share code cannot be used: {error}")))
}
