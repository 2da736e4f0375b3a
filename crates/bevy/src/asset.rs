//! A `.nav` file as an asset.

use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use navbake_runtime::Nav;

/// A loaded `.nav` file. To use one that was baked or fetched in another way, convert its [`Nav`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavAsset(pub(crate) Arc<Nav<'static>>);

impl From<Nav<'static>> for NavAsset {
    fn from(nav: Nav<'static>) -> Self {
        Self(Arc::new(nav))
    }
}

impl Deref for NavAsset {
    type Target = Nav<'static>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[derive(TypePath)]
pub(crate) struct NavLoader;

impl AssetLoader for NavLoader {
    type Asset = NavAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<NavAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Nav::copy_from_bytes(&bytes)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["nav"]
    }
}
