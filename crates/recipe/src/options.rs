//! Settings as the importers and the baker take them.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use navbake::level::{Body, Frame, Level, Place};
use navbake::{NetworkKind, Options, import};

use crate::error::Error;
use crate::settings::Settings;

impl Settings {
    /// What to take from a level file.
    pub fn import_options(&self) -> import::Options {
        use import::Options;
        let options = Options::new()
            .with_unknown_cells(self.unknown.unwrap_or_default())
            .with_up_axis(self.up.unwrap_or_default())
            .with_thick_strokes(self.thick_strokes)
            .with_screen_space(self.screen_space);
        let options = self.solid.iter().cloned().fold(options, Options::with_solid);
        let options = self.see_through.iter().cloned().fold(options, Options::with_see_through);
        let options = self.walkable.iter().cloned().fold(options, Options::with_walkable);
        let options = self.area.iter().cloned().fold(options, Options::with_area);
        let options = self.door.iter().cloned().fold(options, Options::with_door);
        let options = self.link.iter().cloned().fold(options, Options::with_link);
        let options = self.marker.iter().cloned().fold(options, Options::with_marker);
        let options = self.part.iter().fold(options, Options::with_part);
        let options = self.unwalkable.iter().cloned().fold(options, Options::with_unwalkable);
        let options = self.ignore.iter().cloned().fold(options, Options::with_ignored);
        let options = self.seed.iter().copied().fold(options, Options::with_seed);
        let options = self.weld.into_iter().fold(options, Options::with_weld);
        self.padding.into_iter().fold(options, Options::with_padding)
    }

    fn body(&self) -> Body {
        let mut body = Body::new(self.radius.unwrap_or(0.0));
        (body.height, body.climb, body.max_slope) = (self.height, self.climb, self.max_slope);
        (body.jump, body.drop) = (self.jump, self.drop);
        (body.crouch, body.steep) = (self.crouch.map(|it| it.0), self.steep.map(|it| it.0));
        body
    }

    fn check(&self) -> Result<(), Error> {
        let is_for_a_flood = self.flood_from.is_some() || self.spacing.is_some();
        let problem = if is_for_a_flood && self.network != NetworkKind::Flood {
            "--flood-from and --spacing need --network flood"
        } else if self.radius.is_some() && !self.agents.is_empty() {
            "give a radius or named agents, not both"
        } else if self.shard.is_some()
            && (self.network != NetworkKind::Corners || self.table.is_some())
        {
            "a shard has no index, so it takes no network and no table"
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem.into()))
    }

    /// What to bake from a level.
    pub fn bake_options(&self, level: &Level) -> Result<Options, Error> {
        self.check()?;
        let options = Options::new()
            .with_body(self.body())
            .with_clock(time_since_start)
            .with_index(!self.no_index)
            .with_editable(self.editable)
            .with_network(self.network)
            .with_simplify(self.simplify.unwrap_or(0.0));
        let add_agent =
            |options: Options, (name, body): &(String, Body)| options.with_agent_body(name, *body);
        let options = self.agents.iter().fold(options, add_agent);
        let options = self.table.into_iter().fold(options, Options::with_table);
        let options =
            self.steep.and_then(|it| it.1).into_iter().fold(options, Options::with_steep_cost);
        let options =
            self.crouch.and_then(|it| it.1).into_iter().fold(options, Options::with_crouch_cost);
        let options = self.max_size.into_iter().fold(options, Options::with_max_size);
        let options = self.spacing.into_iter().fold(options, Options::with_spacing);
        let options =
            self.shard.iter().fold(options, |it, &[k, n]| it.with_shard(k.wrapping_sub(1), n));
        let options = self.tile_size.into_iter().fold(options, Options::with_tile_size);
        let options = self.resolution.into_iter().fold(options, Options::with_resolution);
        let options = self.threads.into_iter().fold(options, Options::with_threads);
        Ok(match &self.flood_from {
            Some(seed) => options.with_flood_from(in_plan(seed, level.frame())?),
            None => options,
        })
    }
}

fn time_since_start() -> Duration {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        // Asking for the time would panic there.
        return Duration::ZERO;
    }
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn in_plan(point: &[f64], frame: Frame) -> Result<Place, Error> {
    match point[..] {
        [a, b, c] => Ok(frame.to_plan([a, b, c]).into()),
        [a, b] if frame != Frame::Model => {
            let [x, y, _] = frame.to_plan([a, b, 0.0]);
            Ok([x, y].into())
        }
        _ => Err(Error::Usage("the level is a 3D model, so --flood-from must be X,Y,Z".into())),
    }
}
