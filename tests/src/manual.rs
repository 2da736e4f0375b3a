//! The pages whose Rust is compiled as doctests. `.ci/bevy` compiles those of Bevy's page.
//! The tool's tests run the manual's commands.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/agents.md")]
struct Agents;

#[doc = include_str!("../../docs/changes.md")]
struct Changes;

#[doc = include_str!("../../docs/crowds.md")]
struct Crowds;

#[doc = include_str!("../../docs/guide-2d.md")]
struct Guide2d;

#[doc = include_str!("../../docs/guide-3d.md")]
struct Guide3d;

#[doc = include_str!("../../docs/guide-code.md")]
struct GuideCode;

#[doc = include_str!("../../docs/importing.md")]
struct Importing;

#[doc = include_str!("../../docs/pipelines.md")]
struct Pipelines;

#[doc = include_str!("../../docs/runtime.md")]
struct Runtime;

#[doc = include_str!("../../docs/scenery.md")]
struct Scenery;

#[doc = include_str!("../../docs/search.md")]
struct Search;

#[doc = include_str!("../../docs/streaming.md")]
struct Streaming;

#[doc = include_str!("../../docs/surroundings.md")]
struct Surroundings;

#[doc = include_str!("../../docs/tables.md")]
struct Tables;

#[doc = include_str!("../../docs/worlds.md")]
struct Worlds;
