//! Decodes the tile ids of a layer or a chunk.

use std::{borrow::Cow, io::Read};

use base64::{Engine, prelude::BASE64_STANDARD};

use super::schema::{Data, Layer};

/// Exactly `count` ids, or none at all for a layer that is empty.
pub(super) fn decode<'a>(
    data: &'a Data,
    layer: &Layer,
    count: usize,
) -> Result<Cow<'a, [u32]>, String> {
    let ids = match (data, layer.encoding.as_str()) {
        (Data::Ids(ids), _) => Cow::from(ids),
        (Data::Text(text), _) if text.trim().is_empty() => Cow::default(),
        (Data::Text(text), "csv") => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            let id =
                |word: &str| word.parse().map_err(|_| format!("`{word:.40}` is not a tile id"));
            words.map(id).collect::<Result<_, _>>()?
        }
        (Data::Text(text), "base64") => unpack(text, &layer.compression, count)?.into(),
        (_, other) => return Err(format!("the encoding {other:?} is neither csv nor base64")),
    };
    match ids.len() {
        found if found == count || found == 0 => Ok(ids),
        found if found > count => Err(format!("it has more tiles than the {count} of its size")),
        found => Err(format!("it has {found} tiles, but its size needs {count}")),
    }
}

fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("its tile data is damaged: {error}");
    let text: String = text.split_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let packed = packed.as_slice();
    let stream: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| damaged(&e))?)
        }
        other => return Err(format!("the compression {other:?} is not zlib, gzip or zstd")),
    };
    // One tile more than is wanted shows an excess without unpacking it.
    let mut bytes = Vec::new();
    stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    match bytes.as_chunks() {
        (ids, []) => Ok(ids.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(damaged(&"it ends within a tile")),
    }
}
