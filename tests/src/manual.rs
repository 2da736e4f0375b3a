//! The pages whose Rust is compiled as doctests.

#[doc = include_str!("../../docs/agents.md")]
struct Agents;

#[doc = include_str!("../../docs/changes.md")]
struct Changes;

#[doc = include_str!("../../docs/scenery.md")]
struct Scenery;

#[doc = include_str!("../../docs/crowds.md")]
struct Crowds;

#[doc = include_str!("../../docs/engines.md")]
struct Engines;

#[doc = include_str!("../../docs/pipelines.md")]
struct Pipelines;

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/runtime.md")]
struct Runtime;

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
