//! navbake beside polyanya, Detour and landmass, on the same queries. See the README for the method.

mod areas;
mod around;
mod changes;
mod chart;
mod check;
mod edits;
mod engines;
mod generated;
mod maps;
mod options;
mod polygons;
mod report;
mod text;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use navbake_peers_harness::{FRAME, Method};

use crate::engines::{Engine, navbake};
use crate::maps::Map;
use crate::options::{Options, Peer};
use crate::report::{MapReport, Report, Row};

fn main() -> Result<()> {
    let options = Options::parse();
    if options.areas {
        return areas::compare();
    }
    if options.edits {
        return options.maps.iter().try_for_each(|name| edits::compare(name, &options));
    }
    if options.changes {
        return options.maps.iter().try_for_each(|name| compare_changed(name, &options));
    }
    if options.around {
        return options.maps.iter().try_for_each(|name| around::compare(name, &options));
    }
    let mut maps = Vec::new();
    for name in &options.maps {
        let map = compare(name, &options)?;
        text::print_map(&map);
        maps.push(map);
    }
    let report = Report::new(options.radius, options.passes, maps);
    text::print_summary(&report.summary);

    let json = options.json.as_ref().zip(Some(serde_json::to_string_pretty(&report)?));
    let chart = options.chart.as_ref().zip(Some(chart::draw(&report).to_string()));
    for (path, text) in json.into_iter().chain(chart) {
        std::fs::write(path, text + "\n")
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let differences = report.differences();
    ensure!(differences == 0, "{differences} of navbake's lengths differ from polyanya's");
    Ok(())
}

fn compare(name: &str, options: &Options) -> Result<MapReport> {
    let map = Map::load(name, options)?;
    let mut skipped = Vec::new();
    let mut ready = |name: &str, engine: Result<Engine>| {
        engine.map_err(|reason| skipped.push(format!("{name}: {reason:#}"))).ok()
    };
    let ours = options.tables.iter();
    let ours =
        ours.filter_map(|&table| ready(table.name(), navbake::engine(&map, options.radius, table)));
    let mut ours: Vec<_> = ours.collect();
    let peers =
        options.peers.iter().filter_map(|&peer| ready(peer.name(), Engine::peer(peer, &map.mesh)));
    let mut peers: Vec<_> = peers.collect();
    ensure!(!ours.is_empty(), "cannot bake {name}: {}", skipped.join("; "));

    let framed = &map.queries[..map.queries.len().min(FRAME * usize::from(options.frames))];
    for _ in 0..options.passes {
        for engine in ours.iter_mut().chain(&mut peers) {
            engine.pass(&map.queries)?;
            engine.time_frames(framed, Method::Warm)?;
            engine.time_frames(framed, Method::Cold)?;
            if engine.file.is_some() {
                engine.time_frames(framed, Method::ColdBatch)?;
            }
        }
    }

    let mut rows = Vec::new();
    for engine in &ours {
        let exact = peers.iter_mut().find(|peer| peer.name == Peer::Polyanya.name());
        let check =
            exact.map(|exact| check::check(engine, exact, &map.mesh, &map.queries)).transpose()?;
        rows.push(Row::new(engine, &ours[0], check));
    }
    rows.extend(peers.iter().map(|peer| Row::new(peer, &ours[0], None)));
    Ok(MapReport { map: name.to_owned(), queries: map.queries.len(), rows, skipped })
}

/// navbake on a map with doors and obstacles, beside polyanya on the map as it is.
fn compare_changed(name: &str, options: &Options) -> Result<()> {
    let map = Map::load(name, options)?;
    let mut polyanya = Engine::peer(Peer::Polyanya, &map.mesh)?;
    (0..options.passes).try_for_each(|_| polyanya.pass(&map.queries))?;
    let peer =
        polyanya.samples.iter().map(|sample| sample.micros).sum::<f64>() / map.queries.len() as f64;
    let ends: Vec<_> = map.queries.iter().map(|query| [query.from, query.to]).collect();
    let ours = changes::measure(&map.level, &ends, options.passes)?;

    println!("{name}, in µs");
    let solved = format!("the {} of {} that still have a path", ours.solved_query.1, ends.len());
    let rows = [
        ("baking again", ours.rebake),
        ("a new overlay", ours.new_overlay),
        ("toggling a door", ours.toggle_door),
        ("adding an obstacle", ours.add_obstacle),
        ("a query, nothing changed", ours.static_query),
        ("a query, changed", ours.changed_query),
        ("the first query after a door has moved", ours.first_query),
        (&solved, ours.solved_query.0),
        ("polyanya, nothing changed", peer),
    ];
    rows.iter().for_each(|(what, micros)| println!("{micros:12.3}  {what}"));
    Ok(())
}
