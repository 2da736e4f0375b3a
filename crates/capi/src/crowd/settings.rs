//! How an agent of a crowd is built and how it moves.

use navbake_crowd::Settings;

use crate::status::Failure;

/// How an agent is built and how it moves, in the level's units and in seconds. Start from
/// `navbake_crowd_settings`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NavbakeCrowdSettings {
    /// The radius of its body. It keeps from walls by the least baked radius that is as large.
    pub radius: f64,
    /// Its top speed. At 0 it stands still, and others go round it.
    pub speed: f64,
    /// How fast its velocity changes.
    pub acceleration: f64,
    /// How fast it turns, in radians a second.
    pub turn_rate: f64,
    /// Agents whose feet are this far apart in height ignore each other.
    pub height: f64,
    /// From 0 to 255. Agents with a lower one get out of its way.
    pub priority: u32,
    /// The groups that it is in, one for each bit.
    pub groups: u32,
    /// The groups that it avoids.
    pub avoids: u32,
}

impl NavbakeCrowdSettings {
    /// The crowd itself checks the measures.
    pub(super) fn to_settings(self) -> Result<Settings, Failure> {
        let priority = u8::try_from(self.priority)
            .map_err(|_| Failure::bad_argument("priority", "must be from 0 to 255"))?;
        Ok(Settings::new(self.radius as f32, self.speed as f32)
            .with_acceleration(self.acceleration as f32)
            .with_turn_rate(self.turn_rate as f32)
            .with_height(self.height as f32)
            .with_priority(priority)
            .with_groups(self.groups, self.avoids))
    }
}

/// The settings of an agent that reaches its speed in a quarter of a second, turns twice round in a
/// second, is four radii high, has priority 0, is in the first group and avoids every group.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_crowd_settings(radius: f64, speed: f64) -> NavbakeCrowdSettings {
    let usual = Settings::new(radius as f32, speed as f32);
    NavbakeCrowdSettings {
        radius,
        speed,
        acceleration: usual.acceleration.into(),
        turn_rate: usual.turn_rate.into(),
        height: usual.height.into(),
        priority: usual.priority.into(),
        groups: usual.groups,
        avoids: usual.avoids,
    }
}
