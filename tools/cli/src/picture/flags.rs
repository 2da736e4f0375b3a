//! What a picture shows.

use anyhow::Result;
use clap::Args;
use navbake_picture::{Layer, Options};

use crate::nav_file::NavFile;
use crate::values::{self, Ring};

#[derive(Args)]
#[command(next_help_heading = "The picture")]
pub struct PictureFlags {
    /// Draw only these layers over the solids and the clearance
    #[arg(long, value_name = "LAYER", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = values::named(Layer::ALL.iter().copied(), Layer::name))]
    show: Vec<Layer>,
    /// Leave these layers out
    #[arg(
        long,
        value_name = "LAYER",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = values::named(Layer::ALL.iter().copied(), Layer::name))]
    hide: Vec<Layer>,
    /// Draw only this floor; can be repeated
    #[arg(long, value_name = "NAME")]
    floor: Vec<String>,
    /// Draw only the box with these two corners, "X,Y X,Y"
    #[arg(long, value_name = "CORNERS", value_parser = values::ring, allow_hyphen_values = true)]
    view: Option<Ring>,
    /// The picture's width [default: 1000]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(200..=20_000))]
    width: Option<u32>,
}

impl PictureFlags {
    pub fn options(&self, file: &NavFile) -> Result<Options> {
        let corners = self.view.iter().flat_map(|Ring(corners)| corners);
        let view = corners.map(|corner| Ok(file.end_at(&corner.0)?.position.point));
        let mut options = Options::default();
        (options.show, options.hide) = (self.show.clone(), self.hide.clone());
        (options.floors, options.width) = (self.floor.clone(), self.width);
        options.view = view.collect::<Result<_>>()?;
        Ok(options)
    }
}
