//! The choices of a bake. They are set by number, so that more can come with no change of layout.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use navbake::level::Body;
use navbake::{NetworkKind, Options, TableKind};

use crate::arguments::{amount, create, require, text};
use crate::status::{Failure, NavbakeStatus, guard};

/// How far an agent's centre keeps from walls and ledges. The default is 0.
pub const NAVBAKE_OPTION_RADIUS: u32 = 0;
/// The headroom that it needs on scenery. The default is 1.8.
pub const NAVBAKE_OPTION_HEIGHT: u32 = 1;
/// The highest step that it takes. The default is 0.4 on raw scenery, and otherwise 0.01.
pub const NAVBAKE_OPTION_CLIMB: u32 = 2;
/// The steepest ground that it walks on, in degrees. The default is 45 on raw scenery.
pub const NAVBAKE_OPTION_MAX_SLOPE: u32 = 3;
/// The headroom that it needs when it crouches. Lower ground is then the area `crouch`.
pub const NAVBAKE_OPTION_CROUCH: u32 = 4;
/// The slope in degrees above which ground is the area `steep`.
pub const NAVBAKE_OPTION_STEEP: u32 = 5;
/// The widest gap that it jumps. By default it does not.
pub const NAVBAKE_OPTION_JUMP: u32 = 6;
/// The greatest height that it drops from. By default it does not.
pub const NAVBAKE_OPTION_DROP: u32 = 7;
/// The cost of the area `crouch`.
pub const NAVBAKE_OPTION_CROUCH_COST: u32 = 32;
/// The cost of the area `steep`.
pub const NAVBAKE_OPTION_STEEP_COST: u32 = 33;
/// 0 builds no index: the bake is far quicker and the file far smaller, but each path is a search.
pub const NAVBAKE_OPTION_INDEX: u32 = 34;
/// 1 keeps the level's shapes in the file, for `navbake_world_from_nav`.
pub const NAVBAKE_OPTION_EDITABLE: u32 = 35;
/// The width of square tiles to cut the level into, which is rounded up to a power of two.
pub const NAVBAKE_OPTION_TILE_SIZE: u32 = 36;
/// The finest detail to hold. By default it is the finest that the level's size allows.
pub const NAVBAKE_OPTION_RESOLUTION: u32 = 37;
/// How far jagged borders may move into the free space, to straighten them.
pub const NAVBAKE_OPTION_SIMPLIFY: u32 = 38;
/// The most bytes that the file may have. The default is 1 GiB.
pub const NAVBAKE_OPTION_MAX_SIZE: u32 = 39;
/// How many threads bake. The default, 0, is one for each processor. The bytes are the same.
pub const NAVBAKE_OPTION_THREADS: u32 = 40;
/// The distance between the nodes of a flood network.
pub const NAVBAKE_OPTION_SPACING: u32 = 41;

/// The choices of a bake. Wherever a function reads them, null means the defaults.
#[derive(Debug, Default)]
pub struct NavbakeOptions {
    /// All but the agents and the threads.
    inner: Options,
    body: Body,
    agents: Vec<(String, Body)>,
    threads: usize,
}

impl NavbakeOptions {
    /// The baker's options, and how many threads to give it.
    pub(crate) fn read(given: Option<&Self>) -> (Options, usize) {
        let Some(given) = given else { return (Options::new(), 0) };
        let add = |options: Options, (name, body)| options.with_agent_body(name, body);
        let options = given.inner.clone().with_body(given.body);
        (given.agents.iter().cloned().fold(options, add), given.threads)
    }

    fn change(&mut self, with: impl FnOnce(Options) -> Options) {
        self.inner = with(std::mem::take(&mut self.inner));
    }
}

/// The body with one measure changed, if the option is a measure.
fn measured(mut body: Body, option: u32, value: f64) -> Option<Body> {
    match option {
        NAVBAKE_OPTION_RADIUS => body.radius = value,
        NAVBAKE_OPTION_HEIGHT => body.height = Some(value),
        NAVBAKE_OPTION_CLIMB => body.climb = Some(value),
        NAVBAKE_OPTION_MAX_SLOPE => body.max_slope = Some(value),
        NAVBAKE_OPTION_CROUCH => body.crouch = Some(value),
        NAVBAKE_OPTION_STEEP => body.steep = Some(value),
        NAVBAKE_OPTION_JUMP => body.jump = Some(value),
        NAVBAKE_OPTION_DROP => body.drop = Some(value),
        _ => return None,
    }
    Some(body)
}

/// The kind that has a name.
fn named<T: Copy>(kinds: &[T], name_of: fn(T) -> &'static str, name: &str) -> Result<T, Failure> {
    kinds.iter().copied().find(|&kind| name_of(kind).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = kinds.iter().copied().map(name_of).collect();
        Failure::bad_argument("name", &format!("must be one of {}", names.join(", ")))
    })
}

/// Makes the default options: one agent of radius 0, and exact paths.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_options_new(
    options: Option<&mut MaybeUninit<Option<Box<NavbakeOptions>>>>,
) -> NavbakeStatus {
    create("options", options, || Ok(NavbakeOptions::default()))
}

/// Frees options.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_options_free(options: Option<Box<NavbakeOptions>>) {
    drop(options);
}

/// Sets one of `NAVBAKE_OPTION_`. Those up to `NAVBAKE_OPTION_DROP` are the measures of the one
/// agent, and of named agents that have none of their own.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_options_set(
    options: Option<&mut NavbakeOptions>,
    option: u32,
    value: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(options);
        amount("value", value)?;
        match option {
            NAVBAKE_OPTION_CROUCH_COST => options.change(|it| it.with_crouch_cost(value)),
            NAVBAKE_OPTION_STEEP_COST => options.change(|it| it.with_steep_cost(value)),
            NAVBAKE_OPTION_INDEX => options.change(|it| it.with_index(value != 0.0)),
            NAVBAKE_OPTION_EDITABLE => options.change(|it| it.with_editable(value != 0.0)),
            NAVBAKE_OPTION_TILE_SIZE => options.change(|it| it.with_tile_size(value)),
            NAVBAKE_OPTION_RESOLUTION => options.change(|it| it.with_resolution(value)),
            NAVBAKE_OPTION_SIMPLIFY => options.change(|it| it.with_simplify(value)),
            NAVBAKE_OPTION_MAX_SIZE => options.change(|it| it.with_max_size(value as u64)),
            NAVBAKE_OPTION_SPACING => options.change(|it| it.with_spacing(value)),
            NAVBAKE_OPTION_THREADS => options.threads = value as usize,
            _ => {
                let unknown = || Failure::bad_argument("option", "is none of NAVBAKE_OPTION_");
                options.body = measured(options.body, option, value).ok_or_else(unknown)?;
            }
        }
        Ok(())
    })
}

/// Sets a measure of a named size of agent, and adds that agent if it is new. Agents' ids are in the
/// order in which they were added. A new one has the radius that the options have by then.
///
/// # Safety
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_options_set_for_agent(
    options: Option<&mut NavbakeOptions>,
    name: *const c_char,
    option: u32,
    value: f64,
) -> NavbakeStatus {
    guard(|| {
        require!(options);
        // SAFETY: the caller's promise.
        let name = unsafe { text("name", name) }?;
        amount("value", value)?;
        let known = options.agents.iter().position(|agent| agent.0 == name);
        let body = known.map_or(Body::new(options.body.radius), |index| options.agents[index].1);
        let body = measured(body, option, value)
            .ok_or_else(|| Failure::bad_argument("option", "is not a measure of an agent"))?;
        match known {
            Some(index) => options.agents[index].1 = body,
            None => options.agents.push((name.into(), body)),
        }
        Ok(())
    })
}

/// Picks the path network by the name that `--network` takes, such as "portals".
///
/// # Safety
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_options_set_network(
    options: Option<&mut NavbakeOptions>,
    name: *const c_char,
) -> NavbakeStatus {
    guard(|| {
        require!(options);
        // SAFETY: the caller's promise.
        let kind = named(NetworkKind::ALL, NetworkKind::name, unsafe { text("name", name) }?)?;
        options.change(|it| it.with_network(kind));
        Ok(())
    })
}

/// Picks the table in place of the baker's own choice: "dense", "compact" or "none".
///
/// # Safety
/// `name` ends with a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navbake_options_set_table(
    options: Option<&mut NavbakeOptions>,
    name: *const c_char,
) -> NavbakeStatus {
    guard(|| {
        require!(options);
        // SAFETY: the caller's promise.
        let kind = named(TableKind::ALL, TableKind::name, unsafe { text("name", name) }?)?;
        options.change(|it| it.with_table(kind));
        Ok(())
    })
}

/// Bakes only one of `count` parts of the level's tiles, from 0, for `navbake_world_load_tiles`.
#[unsafe(no_mangle)]
pub extern "C" fn navbake_options_set_shard(
    options: Option<&mut NavbakeOptions>,
    shard: u32,
    count: u32,
) -> NavbakeStatus {
    guard(|| {
        require!(options);
        options.change(|it| it.with_shard(shard, count));
        Ok(())
    })
}
