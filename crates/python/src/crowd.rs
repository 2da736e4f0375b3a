//! The class `Crowd`.

use std::sync::Mutex;

use navbake_crowd::{Agent, AgentHandle, CrowdError, Settings, State};
use navbake_runtime::Position;
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arguments::{broadcast, convert, numbers, positions};
use crate::arrays::{Array, array, coordinates, points, room_for, width};
use crate::errors::invalid;
use crate::members::{Members, check_places, grounded};
use crate::nav::Nav;
use crate::picture::{self, WIDTH};
use crate::threads::{detached, in_steps, lock, shared_pool};

type Any<'py> = Bound<'py, PyAny>;

/// A person's, in metres a second.
const SPEED: f64 = 1.4;
/// In seconds.
const TICK: f32 = 1.0 / 30.0;

/// Agents that walk to their goals in a level, and keep clear of each other. They notice its doors,
/// obstacles and edits at the next tick.
///
/// Agents are numbered from 0 as they are added. Arrays have a row for each of `ids`.
#[pyclass(frozen, module = "navbake")]
pub struct Crowd {
    nav: Nav,
    members: Mutex<Members>,
}

fn each(value: Option<&Any>, default: f64, count: usize, what: &str) -> PyResult<Vec<f64>> {
    let given = value.map(|value| Ok::<_, PyErr>(numbers(value, what)?.as_slice()?.to_vec()));
    broadcast(given.unwrap_or(Ok(vec![default]))?, count, what)
}

impl Crowd {
    /// Its lock is taken only without the interpreter's, since a tick may hold it for long.
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Members) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&mut lock(&self.members)))
    }

    fn collect<T: Send>(&self, py: Python, read: fn(Agent) -> T) -> PyResult<Vec<T>> {
        self.with(py, |members| Ok(members.agents().map(read).collect()))
    }

    /// Gives each of some agents an order that takes a point.
    fn order_at(
        &self,
        agents: &Any,
        (points, what): (&Any, &str),
        give: fn(&mut navbake_crowd::Crowd, AgentHandle, Position) -> Result<(), CrowdError>,
    ) -> PyResult<()> {
        let (level, ids) = (self.nav.snapshot(), ids(agents)?);
        let points = broadcast(positions(level.nav(), points, what)?, ids.len(), what)?;
        self.with(agents.py(), |members| {
            let (agents, points) = (members.find(&ids)?, grounded(&level, &points));
            check_places(&points).map_err(invalid)?;
            let mut orders = agents.into_iter().zip(points);
            orders.try_for_each(|(agent, at)| give(&mut members.crowd, agent, at)).map_err(invalid)
        })
    }
}

fn ids(agents: &Any) -> PyResult<Vec<i64>> {
    convert("integers", agents, "agents")?.extract()
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(nav: &Nav) -> Self {
        Self { nav: nav.clone(), members: Mutex::default() }
    }

    /// Adds an agent at each start, and gives their numbers. One with no goal is idle.
    ///
    /// A goal, a speed or a radius may be one for all. The speed is 1.4 by default, and the radius
    /// that of the level's agent.
    #[pyo3(signature = (starts, goals = None, *, speed = None, radius = None))]
    fn add<'py>(
        &self,
        starts: &Any<'py>,
        goals: Option<&Any>,
        speed: Option<&Any>,
        radius: Option<&Any>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let level = self.nav.snapshot();
        let (nav, from) = (level.nav(), positions(level.nav(), starts, "starts")?);
        let to = goals
            .map(|it| broadcast(positions(nav, it, "goals")?, from.len(), "goals"))
            .transpose()?;
        let baked = nav.agent_info(level.agent).map_or(0.0, |agent| agent.radius());
        if baked == 0.0 && radius.is_none() {
            return Err(invalid(
                "the level's agent has no radius, and so no body; bake it again with one, as in radius=0.3",
            ));
        }
        let radii = each(radius, baked.into(), from.len(), "radius")?;
        let speeds = each(speed, SPEED, from.len(), "speed")?;
        let settings: Vec<_> = radii
            .iter()
            .zip(speeds)
            .map(|(&radius, speed)| Settings::new(radius as f32, speed as f32))
            .collect();
        let ids = self.with(starts.py(), |it| {
            it.add(&level, &from, to.as_deref(), &settings).map_err(invalid)
        })?;
        Ok(PyArray1::from_iter(starts.py(), ids))
    }

    /// Sends agents to goals, or all of them to one.
    fn set_goals(&self, agents: &Any, goals: &Any) -> PyResult<()> {
        self.order_at(agents, (goals, "goals"), |crowd, agent, at| crowd.set_goal(agent, at))
    }

    /// Puts agents somewhere else, at rest. They keep their goals.
    fn teleport(&self, agents: &Any, points: &Any) -> PyResult<()> {
        self.order_at(agents, (points, "points"), |crowd, agent, at| crowd.teleport(agent, at))
    }

    /// Takes agents' goals away. They slow down and become idle.
    fn stop(&self, agents: &Any) -> PyResult<()> {
        let ids = ids(agents)?;
        self.with(agents.py(), |it| {
            it.find(&ids)?.into_iter().try_for_each(|agent| it.crowd.stop(agent)).map_err(invalid)
        })
    }

    /// Takes agents out of the crowd. The others keep their numbers.
    fn remove(&self, agents: &Any) -> PyResult<()> {
        let ids = ids(agents)?;
        self.with(agents.py(), |members| {
            members.find(&ids)?;
            let mut gone = ids.iter().filter_map(|id| members.handles.remove(id));
            gone.try_for_each(|agent| members.crowd.remove(agent)).map_err(invalid)
        })
    }

    /// Moves everyone on by some seconds. An agent that comes to a link appears at its other end.
    #[pyo3(signature = (seconds = TICK))]
    fn tick(&self, py: Python, seconds: f32) -> PyResult<()> {
        let pool = shared_pool(py)?;
        self.with(py, |members| members.tick(pool, &self.nav.snapshot(), seconds).map_err(invalid))
    }

    /// Makes many ticks, and gives the tracks: `positions` at the start and after each tick.
    #[pyo3(signature = (ticks, seconds = TICK))]
    fn run<'py>(&self, py: Python<'py>, ticks: isize, seconds: f32) -> PyResult<Array<'py>> {
        let ticks: usize = ticks.try_into().map_err(|_| invalid("ticks must be 0 or more"))?;
        let handles: Vec<_> = self.collect(py, |agent| agent.handle())?;
        let (pool, shape) =
            (shared_pool(py)?, [ticks + 1, handles.len(), width(self.nav.snapshot().nav())]);
        let mut tracks = room_for(&shape)?;
        in_steps(py, 0..ticks + 1, |tick| {
            let (mut members, level) = (lock(&self.members), self.nav.snapshot());
            if tick > 0 {
                members.tick(pool, &level, seconds).map_err(invalid)?;
            }
            for &handle in &handles {
                // Another thread may have removed it.
                let at = members
                    .crowd
                    .agent(handle)
                    .map_or(Position::new([f32::NAN; 2]), Agent::position);
                tracks.extend(coordinates(level.nav(), at));
            }
            Ok(())
        })?;
        array(py, tracks, &shape)
    }

    /// The agents' numbers, from the least.
    #[getter]
    fn ids<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(py, self.with(py, |it| Ok(it.handles.keys().copied().collect()))?))
    }

    /// Where they are.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        points(py, self.nav.snapshot().nav(), &self.collect(py, |agent| agent.position())?)
    }

    /// Their velocities in the last tick, seen from above.
    #[getter]
    fn velocities<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let all = self.collect(py, |agent| agent.velocity().map(f64::from))?;
        let shape = [all.len(), 2];
        array(py, all.into_flattened(), &shape)
    }

    /// Whether each is at its goal, or among those who have gathered there.
    #[getter]
    fn arrived<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        Ok(PyArray1::from_vec(py, self.collect(py, |agent| agent.state() == State::Arrived)?))
    }

    /// What each is doing: idle, planning, moving, waiting, blocked, arrived or no_path.
    #[getter]
    fn states(&self, py: Python) -> PyResult<Vec<&'static str>> {
        self.collect(py, |agent| match agent.state() {
            State::Idle => "idle",
            State::Planning => "planning",
            State::Waiting => "waiting",
            State::Blocked => "blocked",
            State::Arrived => "arrived",
            State::NoPath(_) => "no_path",
            _ => "moving",
        })
    }

    /// A picture of the agents in their level, with the next corners of their paths.
    #[pyo3(signature = (*, width = WIDTH))]
    fn svg(&self, py: Python, width: u32) -> PyResult<String> {
        picture::svg(py, &self.nav.snapshot(), width, |sheet| lock(&self.members).draw(sheet))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<String> {
        Ok(picture::for_notebook(&self.svg(py, WIDTH)?))
    }

    fn __len__(&self, py: Python) -> PyResult<usize> {
        self.with(py, |members| Ok(members.handles.len()))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<navbake.Crowd of {}>", self.__len__(py)?))
    }
}
