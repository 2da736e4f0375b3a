//! A `.nav` file as an asset.

use std::ops::Deref;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use navbake_runtime::Nav;

/// A loaded `.nav` file. To use one that was baked or fetched in another way, convert its [`Nav`].
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavAsset {
    nav: Nav<'static>,
    /// It is read here, off the main thread, so that the first edit does not stall a frame.
    #[cfg(feature = "bake")]
    pub(crate) world: Result<navbake_world::World, navbake_world::Error>,
}

impl From<Nav<'static>> for NavAsset {
    fn from(nav: Nav<'static>) -> Self {
        Self {
            #[cfg(feature = "bake")]
            world: navbake_world::World::from_nav(&nav),
            nav,
        }
    }
}

impl Deref for NavAsset {
    type Target = Nav<'static>;

    fn deref(&self) -> &Self::Target {
        &self.nav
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
