//! The binary side of glTF: the GLB container, buffers and accessors.

use std::{borrow::Cow, cmp::Ordering, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use percent_encoding::percent_decode_str;

use super::gltf_schema::{Accessor, Document, Sparse, entry};
use crate::reader::{Reader, beside};
use crate::{Error, MAX_FILE_BYTES, MAX_TRIANGLES};

/// The JSON of a file, and the binary chunk if it is a GLB that has one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], &[u8]), &'static str> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let length = u32::from_le_bytes(*bytes.first_chunk()?);
        bytes.get(8..)?.split_at_checked(length as usize)
    }
    const CUT: &str = "the GLB file is cut short";
    match bytes.strip_prefix(b"glTF") {
        None => Ok((bytes, &[])),
        Some([2, 0, 0, 0, _, _, _, _, chunks @ ..]) => match chunk(chunks).ok_or(CUT)? {
            (json, []) => Ok((json, &[])),
            (json, rest) => Ok((json, chunk(rest).ok_or(CUT)?.0)),
        },
        Some(_) => Err("this is not a whole GLB file of version 2"),
    }
}

pub(super) struct Buffers<'a>(Vec<Cow<'a, [u8]>>);

impl<'a> Buffers<'a> {
    pub fn load(
        path: &Path,
        document: &Document,
        binary: &'a [u8],
        reader: &mut Reader,
    ) -> Result<Self, Error> {
        let (mut buffers, mut total) = (Vec::new(), 0);
        for (index, buffer) in document.buffers.iter().enumerate() {
            let fault = |why| Error::invalid(path, format!("buffers[{index}]: {why}"));
            let bytes: Cow<[u8]> = match buffer.uri.as_deref() {
                None => binary.into(),
                Some(uri) if uri.starts_with("data:") => {
                    let text =
                        uri.split_once(";base64,").map(|(_, text)| BASE64_STANDARD.decode(text));
                    text.and_then(Result::ok).ok_or_else(|| fault("its data is not base64"))?.into()
                }
                Some(uri) if uri.contains("://") => return Err(fault("only local files are read")),
                Some(uri) => {
                    let file = beside(path, &percent_decode_str(uri).decode_utf8_lossy());
                    reader.referenced(path, &file)?.into()
                }
            };
            total += bytes.len();
            Error::limit(path, "bytes in buffers", total, MAX_FILE_BYTES)?;
            buffers.push(bytes);
        }
        Ok(Self(buffers))
    }

    /// An accessor whose elements have `width` components, checked to lie within its buffer.
    pub fn numbers(
        &self,
        document: &Document,
        index: usize,
        width: usize,
    ) -> Result<Numbers<'_>, String> {
        let accessor = entry(&document.accessors, "accessors", index)?;
        let fault = |why: String| format!("accessors[{index}]: {why}");
        if accessor.kind != if width == 1 { "SCALAR" } else { "VEC3" } {
            return Err(fault("it has the wrong type for its use".into()));
        }
        let array = |place, kind, count, width| {
            self.array(document, place, kind, count, width).map_err(fault)
        };
        let base = accessor.buffer_view.map(|_| array(accessor, accessor, accessor.count, width));
        let changes = accessor.sparse.as_deref().map(|Sparse { count, indices, values }| {
            Ok::<_, String>([
                array(indices, indices, *count, 1)?,
                array(values, accessor, *count, width)?,
            ])
        });
        // With no view there are no bytes to bear out the count.
        if base.is_none() && accessor.count > 3 * MAX_TRIANGLES {
            return Err(fault(format!("it has more than {} elements", 3 * MAX_TRIANGLES)));
        }
        Ok(Numbers {
            count: accessor.count,
            base: base.transpose()?,
            changes: changes.transpose()?,
        })
    }

    /// The elements that start where `place` says, in the number format of `kind`.
    fn array(
        &self,
        document: &Document,
        place: &Accessor,
        kind: &Accessor,
        count: usize,
        width: usize,
    ) -> Result<Array<'_>, String> {
        let view = place.buffer_view.ok_or("a sparse part has no bufferView")?;
        let view = entry(&document.buffer_views, "bufferViews", view)?;
        let (size, most, decode): (usize, f64, Decode) = match kind.component_type {
            5120 => (1, 127.0, |b| b[0].cast_signed().into()),
            5121 => (1, 255.0, |b| b[0].into()),
            5122 => (2, 32767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, 65535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, 1.0, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            _ => return Err("it has an unknown componentType".into()),
        };
        let stride = view.byte_stride.filter(|stride| *stride > 0).unwrap_or(size * width);
        if stride < size * width {
            return Err("it has the wrong stride for its use".into());
        }
        let buffer = entry(&self.0, "buffers", view.buffer)?;
        let needed = count.saturating_sub(1).saturating_mul(stride).saturating_add(size * width);
        let bytes = (buffer.get(view.byte_offset..))
            .and_then(|bytes| {
                bytes.get(..view.byte_length)?.get(place.byte_offset..)?.get(..needed)
            })
            .ok_or("it reaches past the end of its buffer")?;
        let most = kind.normalized.then_some(most);
        Ok(Array { count, bytes, stride, size, most, decode })
    }
}

type Decode = fn(&[u8]) -> f64;

pub(super) struct Numbers<'a> {
    pub count: usize,
    base: Option<Array<'a>>,
    /// A sparse accessor's rising indices, and their values.
    changes: Option<[Array<'a>; 2]>,
}

impl Numbers<'_> {
    /// A component of an element below `count`.
    pub fn get(&self, element: usize, component: usize) -> f64 {
        if let Some([indices, values]) = &self.changes
            && let Some(change) = indices.position_of(element as f64)
        {
            return values.get(change, component);
        }
        self.base.as_ref().map_or(0.0, |base| base.get(element, component))
    }
}

struct Array<'a> {
    count: usize,
    bytes: &'a [u8],
    stride: usize,
    size: usize,
    /// The value that stands for 1, if the accessor is normalised.
    most: Option<f64>,
    decode: Decode,
}

impl Array<'_> {
    /// A binary search, in place, since many instances may share one accessor.
    fn position_of(&self, value: f64) -> Option<usize> {
        let mut range = 0..self.count;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.get(middle, 0).total_cmp(&value) {
                Ordering::Less => range.start = middle + 1,
                Ordering::Equal => return Some(middle),
                Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    fn get(&self, element: usize, component: usize) -> f64 {
        let value = (self.decode)(&self.bytes[element * self.stride + component * self.size..]);
        self.most.map_or(value, |most| (value / most).max(-1.0))
    }
}
