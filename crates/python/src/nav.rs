//! The class `Nav`. PyO3 wants a class's methods in one block, so each only reads its arguments and
//! passes them on.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{self, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use navbake_notation::numbers::widen;
use navbake_notation::unknown_name;
use navbake_runtime::{
    self as runtime, AgentId, LoadError, NoPath, ObstacleId, Overlay, OwnedPath,
};
use navbake_world::Edit;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyTuple};

use crate::arguments::{self, broadcast, convert, end, positions};
use crate::arrays::{Array, point};
use crate::batches;
use crate::errors::{invalid, of_file, of_query};
use crate::level::{Level, Snapshot};
use crate::path::Path;
use crate::picture::{self, WIDTH};
use crate::region::Region;
use crate::threads::{cancellable, detached};

type Any<'py> = Bound<'py, PyAny>;

/// A baked level, with its doors, obstacles and edits. Threads may share it.
///
/// A point is two or three of the level file's own coordinates, or a marker's name.
#[pyclass(frozen, module = "navbake")]
#[derive(Clone)]
pub struct Nav {
    level: Arc<Level>,
    name: Arc<str>,
    notes: Arc<[String]>,
    agent: AgentId,
    snap: Option<f32>,
}

/// Opens a `.nav` file.
#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<Nav> {
    detached(py, || {
        let bytes = read(&path).map_err(|cause| of_file(&path, cause))?;
        let refuse = |error| invalid(format!("{}: {error}", path.display()));
        Ok(Nav::new(&path, Level::from_bytes(&bytes).map_err(refuse)?, Vec::new()))
    })
}

fn read(path: &path::Path) -> std::io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    // Its start tells whether the rest, which may be endless, is worth reading.
    file.by_ref().take(4096).read_to_end(&mut bytes)?;
    if !matches!(runtime::Nav::from_bytes(&bytes), Err(LoadError::NotNav)) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

impl Nav {
    pub fn new(path: &path::Path, level: Level, notes: Vec<String>) -> Self {
        Self {
            level: Arc::new(level),
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            notes: notes.into(),
            agent: AgentId::from_index(0),
            snap: None,
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let (name, state) = (Arc::clone(&self.name), self.level.state());
        Snapshot { name, state, agent: self.agent, snap: self.snap }
    }

    fn set_door(&self, name: &str, is_open: bool) -> PyResult<()> {
        self.level.change_overlay(|nav, overlay| {
            let door = named("door", name, nav.doors().map(|door| (door.name, door.id)))?;
            overlay.set_door_open(door, is_open).map_err(invalid)
        })
    }
}

fn named<'a, T>(
    kind: &str,
    name: &str,
    all: impl ExactSizeIterator<Item = (&'a str, T)> + Clone,
) -> PyResult<T> {
    let found = all.clone().find(|it| it.0 == name).map(|it| it.1);
    found.ok_or_else(|| invalid(unknown_name(kind, name, all.map(|it| it.0))))
}

fn answer<T: Send>(py: Python, question: impl FnOnce() -> Result<T, NoPath> + Send) -> PyResult<T> {
    detached(py, || Ok(question()))?.map_err(|why| of_query(py, why))
}

#[pymethods]
impl Nav {
    /// The cheapest path, or else a `NoPathError`.
    ///
    /// With `partial`, a path whose goal cannot be reached goes as near as it can. With `drape`, it
    /// gets more points, so that every straight piece lies on the ground.
    #[pyo3(signature = (start, goal, *, partial = false, drape = false))]
    fn path(&self, start: &Any, goal: &Any, partial: bool, drape: bool) -> PyResult<Path> {
        let level = self.snapshot();
        let ends = [end(level.nav(), start, "start")?, end(level.nav(), goal, "goal")?];
        let [from, to] = ends.map(|end| end.position);
        let find = |query: &mut runtime::Query| {
            let found = if partial { query.partial_path(from, to) } else { query.path(from, to) };
            let mut path = OwnedPath::from(found?);
            if drape {
                query.drape(&mut path)?;
            }
            Ok(path)
        };
        Ok(Path { path: answer(start.py(), || level.ask(find))?, level, ends })
    }

    /// The cost of the cheapest path, which on ordinary ground is its length. It is infinite where
    /// there is no way, or a point is not on walkable ground.
    fn distance(&self, start: &Any, goal: &Any) -> PyResult<f32> {
        let level = self.snapshot();
        let (from, to) = (end(level.nav(), start, "start")?, end(level.nav(), goal, "goal")?);
        let cost = || Ok(level.ask(|query| query.cost(from.position, to.position)));
        Ok(detached(start.py(), cost)?.unwrap_or(f32::INFINITY))
    }

    /// The `distance` from each start to its own goal. Either may be one point, for all.
    fn distances<'py>(&self, starts: &Any<'py>, goals: &Any) -> PyResult<Array<'py>> {
        let level = self.snapshot();
        let from = positions(level.nav(), starts, "starts")?;
        let to = positions(level.nav(), goals, "goals")?;
        let count = if from.len() == 1 { to.len() } else { from.len() };
        let (from, to) = (broadcast(from, count, "starts")?, broadcast(to, count, "goals")?);
        batches::distances(starts.py(), &level, &from, &to)
    }

    /// The `distance` from each start to each goal, a row for each start. With no goals, it is
    /// between the starts.
    #[pyo3(signature = (starts, goals = None))]
    fn distance_matrix<'py>(&self, starts: &Any<'py>, goals: Option<&Any>) -> PyResult<Array<'py>> {
        let level = self.snapshot();
        let from = positions(level.nav(), starts, "starts")?;
        let to = goals.map(|goals| positions(level.nav(), goals, "goals")).transpose()?;
        batches::matrix(starts.py(), &level, &from, to.as_ref().unwrap_or(&from))
    }

    /// The walkable point that is nearest in a straight line, or `None` if nothing is walkable.
    fn nearest<'py>(&self, point: &Any<'py>) -> PyResult<Option<Array<'py>>> {
        let (py, level) = (point.py(), self.snapshot());
        let at = end(level.nav(), point, "point")?.position;
        let found = detached(py, || Ok(level.ask(|query| query.nearest(at))))?;
        found.map(|found| self::point(py, level.nav(), found)).transpose()
    }

    /// Walkable points, with the same chance for every part of the level. With no seed, each call
    /// gives others.
    #[pyo3(signature = (count, *, seed = None))]
    fn random_points<'py>(
        &self,
        py: Python<'py>,
        count: isize,
        seed: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let count = count.try_into().map_err(|_| invalid("count must be 0 or more"))?;
        let draw = || py.import("random")?.call_method1("getrandbits", (64,))?.extract();
        batches::random_points(py, &self.snapshot(), count, seed.map_or_else(draw, Ok)?)
    }

    /// All the ground that can be reached from a point for at most a cost.
    fn range(&self, start: &Any, within: f32) -> PyResult<Region> {
        let level = self.snapshot();
        let from = end(level.nav(), start, "start")?.position;
        answer(start.py(), || Region::range(level, from, within))
    }

    /// What a point sees: up to a distance, and in a cone that is `angle` radians wide.
    #[pyo3(signature = (eye, *, within = None, facing = None, angle = None))]
    fn view(
        &self,
        eye: &Any,
        within: Option<f32>,
        facing: Option<&Any>,
        angle: Option<f32>,
    ) -> PyResult<Region> {
        let (level, sight) = (self.snapshot(), arguments::sight(within, facing, angle)?);
        let from = end(level.nav(), eye, "eye")?.position;
        answer(eye.py(), || Region::view(level, from, sight))
    }

    /// Whether one point sees another, with the limits of `view`.
    #[pyo3(signature = (eye, target, *, within = None, facing = None, angle = None))]
    fn line_of_sight(
        &self,
        eye: &Any,
        target: &Any,
        within: Option<f32>,
        facing: Option<&Any>,
        angle: Option<f32>,
    ) -> PyResult<bool> {
        let (level, sight) = (self.snapshot(), arguments::sight(within, facing, angle)?);
        let (from, to) = (end(level.nav(), eye, "eye")?, end(level.nav(), target, "target")?);
        answer(eye.py(), || level.ask(|it| it.line_of_sight(from.position, to.position, sight)))
    }

    /// The distance from a point to the nearest border of where the agent's centre can be.
    fn wall_distance(&self, point: &Any) -> PyResult<f32> {
        let level = self.snapshot();
        let at = end(level.nav(), point, "point")?.position;
        let wall = answer(point.py(), || level.ask(|query| query.nearest_wall(at, f32::INFINITY)))?;
        Ok(wall.map_or(f32::INFINITY, |wall| wall.distance))
    }

    /// The same level, for another of the agents that it was baked for. Changes to either show in
    /// both.
    fn with_agent(&self, name: &str) -> PyResult<Self> {
        let nav = self.level.state().nav;
        let agent = named("agent", name, nav.agents().map(|it| (it.name(), it.id())))?;
        Ok(Self { agent, ..self.clone() })
    }

    /// The same level, where a point may move so far to walkable ground. By default that is 1.41
    /// times the agent's radius. Changes to either show in both.
    fn with_snap(&self, distance: f32) -> PyResult<Self> {
        let snap = Some(distance).filter(|&distance| distance >= 0.0);
        Ok(Self {
            snap: Some(snap.ok_or_else(|| invalid("distance must be 0 or more"))?),
            ..self.clone()
        })
    }

    /// Opens a door.
    fn open_door(&self, name: &str) -> PyResult<()> {
        self.set_door(name, true)
    }

    /// Closes a door.
    fn close_door(&self, name: &str) -> PyResult<()> {
        self.set_door(name, false)
    }

    /// Switches a link on or off.
    fn set_link_enabled(&self, name: &str, enabled: bool) -> PyResult<()> {
        self.level.change_overlay(|nav, overlay| {
            let link = named("link", name, nav.links().map(|link| (link.name, link.id)))?;
            overlay.set_link_enabled(link, enabled).map_err(invalid)
        })
    }

    /// Gives an area a new cost for each unit of length. An infinite cost forbids it.
    fn set_area_cost(&self, name: &str, cost: f32) -> PyResult<()> {
        self.level.change_overlay(|nav, overlay| {
            let area = named("area", name, nav.areas().map(|area| (area.name, area.id)))?;
            overlay.set_area_cost(area, cost).map_err(invalid)
        })
    }

    /// Adds a convex polygon, or with `radius` a circle round a point, and gives its id.
    #[pyo3(signature = (shape, *, radius = None))]
    fn add_obstacle(&self, shape: &Any, radius: Option<f32>) -> PyResult<u64> {
        let obstacle = arguments::obstacle(&self.level.state().nav, shape, radius)?;
        let add =
            |nav: &runtime::Nav, it: &mut Overlay| it.add_obstacle(nav, obstacle).map_err(invalid);
        self.level.change_overlay(add).map(ObstacleId::to_bits)
    }

    /// Gives an obstacle a new place or shape.
    #[pyo3(signature = (id, shape, *, radius = None))]
    fn move_obstacle(&self, id: u64, shape: &Any, radius: Option<f32>) -> PyResult<()> {
        let obstacle = arguments::obstacle(&self.level.state().nav, shape, radius)?;
        let id = ObstacleId::from_bits(id);
        self.level.change_overlay(|nav, it| it.move_obstacle(nav, id, obstacle).map_err(invalid))
    }

    /// Takes an obstacle away.
    fn remove_obstacle(&self, id: u64) -> PyResult<()> {
        let id = ObstacleId::from_bits(id);
        self.level.change_overlay(|_, overlay| overlay.remove_obstacle(id).map_err(invalid))
    }

    /// Builds, digs, moves or removes, in a level that was baked with `editable=True`.
    ///
    /// An edit is a dict like a line of an edit script. Of a list of them, all are made or none.
    fn edit(&self, edits: &Any) -> PyResult<()> {
        let lines: Vec<(String, String)> = convert("edit_lines", edits, "edits")?.extract()?;
        let frame = self.level.state().nav.frame();
        let read = |(place, line): &(String, String)| {
            Edit::from_json(line, frame).map_err(|error| invalid(format!("{place}: {error}")))
        };
        let all = lines.iter().map(read).collect::<PyResult<Vec<_>>>()?;
        self.level.with_world(edits.py(), |world| world.edit_all(all))
    }

    /// Builds the index again, which an edit drops. Answers are as exact without it, but slower.
    /// If another thread edits the level meanwhile, it stays without.
    fn reindex(&self, py: Python) -> PyResult<()> {
        let work = self.level.with_world(py, |world| Ok(world.begin_reindex()))?;
        let index = cancellable(py, |is_cancelled| {
            let go_on = |_| match is_cancelled.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            };
            work.run_with_progress(go_on).map_err(invalid)
        })?;
        self.level.with_world(py, |world| Ok(world.swap_index(index))).map(drop)
    }

    /// The radius of each agent that it was baked for.
    #[getter]
    fn agents<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.level.state().nav.agents().map(|it| (it.name(), widen(it.radius()))).into_py_dict(py)
    }

    /// Whether each door is open.
    #[getter]
    fn doors<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let now = self.level.state();
        now.nav.doors().map(|it| (it.name, now.overlay.is_door_open(it.id))).into_py_dict(py)
    }

    /// Whether each link is on.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let now = self.level.state();
        now.nav.links().map(|it| (it.name, now.overlay.is_link_enabled(it.id))).into_py_dict(py)
    }

    /// The cost of each area.
    #[getter]
    fn areas<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let now = self.level.state();
        now.nav
            .areas()
            .map(|it| (it.name, now.overlay.area_cost(it.id).map(widen)))
            .into_py_dict(py)
    }

    /// Where each marker is.
    #[getter]
    fn markers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let nav = self.level.state().nav;
        let markers = nav.markers().map(|it| Ok((it.name, point(py, &nav, it.position)?)));
        markers.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
    }

    /// The choices that the bake made for you, such as what is solid.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.notes.to_vec()
    }

    /// Writes a `.nav` file, whole or not at all, and never over a file of another kind.
    ///
    /// It has the edits, but not the state of doors, links, costs and obstacles. `pickle` keeps all.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || {
            let bytes = self.level.to_bytes();
            navbake_format::save(&path, |file| file.write_all(&bytes))
                .map_err(|it| of_file(&path, it))
        })
    }

    /// The bytes that `save` writes.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &detached(py, || Ok(self.level.to_bytes()))?))
    }

    /// The level in the bytes of a `.nav` file.
    #[staticmethod]
    fn from_bytes(data: &Any) -> PyResult<Self> {
        let bytes = convert("as_bytes", data, "data")?.cast_into::<PyBytes>()?;
        let bytes = bytes.as_bytes();
        let level = detached(data.py(), || Level::from_bytes(bytes).map_err(invalid))?;
        Ok(Self::new("level".as_ref(), level, Vec::new()))
    }

    /// A level that changes apart from this one. The two share the memory of what has not changed.
    fn copy(&self, py: Python) -> PyResult<Self> {
        detached(py, || Ok(Self { level: Arc::new(self.level.fork()), ..self.clone() }))
    }

    /// A picture of it.
    #[pyo3(signature = (*, width = WIDTH))]
    fn svg(&self, py: Python, width: u32) -> PyResult<String> {
        picture::svg(py, &self.snapshot(), width, |_| {})
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(picture::for_notebook(&self.svg(py, WIDTH)?))
    }

    fn __repr__(&self) -> String {
        let nav = self.level.state().nav;
        let radius = nav.agent_info(self.agent).map_or(0.0, |agent| agent.radius());
        format!("<navbake.Nav {:?}, for a radius of {radius}>", self.name)
    }

    fn __copy__(&self, py: Python) -> PyResult<Self> {
        self.copy(py)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, Bound<'py, PyTuple>)> {
        let fork = self.copy(py)?;
        let now = fork.level.state();
        let overlay = serde_json::to_string(&now.overlay.save(&now.nav).map_err(invalid)?);
        let parts = (
            fork.to_bytes(py)?,
            overlay.map_err(invalid)?,
            &*self.name,
            self.agent.index(),
            self.snap,
        );
        Ok((py.get_type::<Self>().getattr("_unpickle")?, parts.into_pyobject(py)?))
    }

    #[staticmethod]
    fn _unpickle(
        data: &Any,
        overlay: &str,
        name: &str,
        agent: u32,
        snap: Option<f32>,
    ) -> PyResult<Self> {
        let (loaded, saved) =
            (Self::from_bytes(data)?, serde_json::from_str(overlay).map_err(invalid)?);
        loaded.level.change_overlay(|nav, overlay| {
            Overlay::restore(nav, &saved).map(|restored| *overlay = restored).map_err(invalid)
        })?;
        Ok(Self { name: name.into(), agent: AgentId::from_index(agent), snap, ..loaded })
    }
}
