//! Images as occupancy grids.

use std::{io::Cursor, path::Path};

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader, Limits};
use navbake_level::{Frame, Level};

use crate::{Error, MAX_CELLS, MAX_FILE_BYTES, Occupancy, outline, reader::Reader};

/// The grey that ROS paints unknown cells in.
pub(crate) const UNKNOWN_GREY: f64 = 205.0;

const FORMATS: [ImageFormat; 3] = [ImageFormat::Png, ImageFormat::Pnm, ImageFormat::Bmp];

/// A plain mask: light is walkable, and so is what is transparent, as on white paper.
pub(crate) fn read(path: &Path, bytes: &[u8], reader: &mut Reader) -> Result<Level, Error> {
    let mut unknown = 0;
    let grid = occupancy(path, bytes, |grey, alpha| {
        unknown += usize::from(grey == UNKNOWN_GREY);
        (255.0 - grey) * f64::from(alpha) / 255.0 < 127.5
    })?;
    if unknown > grid.open.len() / 100 {
        let why = "grey 205 counts as walkable; if this is a ROS map, give its .yaml file instead";
        reader.warn(path, why);
    }
    reader
        .notes
        .push("light pixels are walkable and dark ones solid; lengths are in pixels".into());
    let floor = outline::floor(path, &grid, |corner| corner)?;
    let level = Level::builder().with_frame(Frame::YDown).with_floor(floor);
    level.build().map_err(|cause| Error::level(path, cause))
}

/// Asks of each pixel, given the mean of its colours and its alpha, whether it is free.
pub(crate) fn occupancy(
    path: &Path,
    bytes: &[u8],
    mut is_free: impl FnMut(f64, u8) -> bool,
) -> Result<Occupancy, Error> {
    let fault = |why: &dyn std::fmt::Display| {
        Error::invalid(path, format!("not a whole PNG, PGM, PBM, PPM or BMP image: {why}"))
    };
    let mut image =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|e| fault(&e))?;
    if let Some(format) = image.format().filter(|format| !FORMATS.contains(format)) {
        let why = format!("{format:?} images are not supported; save it as PNG");
        return Err(Error::unsupported(path, why));
    }
    image.limits(Limits::default());
    let decoder = image.into_decoder().map_err(|error| fault(&error))?;
    let (width, height) = decoder.dimensions();
    let (width, height) = (width as usize, height as usize);
    Error::limit(path, "pixels", width.saturating_mul(height), MAX_CELLS)?;
    let unpacked = usize::try_from(decoder.total_bytes()).unwrap_or(usize::MAX);
    Error::limit(path, "bytes of pixels", unpacked, MAX_FILE_BYTES)?;
    if width == 0 || height == 0 {
        return Err(Error::invalid(path, "the image has no pixels"));
    }
    let image = DynamicImage::from_decoder(decoder).map_err(|error| fault(&error))?;
    let free = image.pixels().map(|(_, _, image::Rgba([red, green, blue, alpha]))| {
        is_free((f64::from(red) + f64::from(green) + f64::from(blue)) / 3.0, alpha)
    });
    Ok(Occupancy { width, height, open: free.collect() })
}
