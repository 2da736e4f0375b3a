//! Expanding a wide view only as far as a search needs it.
//!
//! In the open a corner sees thousands of cells, but the path is nearly straight. So each beam of
//! such a view waits in the open list with the least cost of a path through it, as the intervals of
//! Cui, Harabor and Grastien's Polyanya do, and most are never followed. Once the path is known to
//! wind, that bound spares few beams, and whole views are cheaper because they can be kept.

use navbake_geometry::exact::{cross, distance, within};
use navbake_geometry::{Corner, DVec2, IVec2};
use navbake_model::{Beam, Contact, Front, NONE, Seen};

use super::nodes::{Node, link_ends_in_beam};
use super::roadmap::Arrival;
use super::search::{Searcher, turn_key};
use super::tree::{GOAL, START};
use super::views::cones_after;

/// A part of a view that has not been followed yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct WaitingBeam {
    front: Front,
    /// The record that looks,
    from: u32,
    /// and its cost then. If that has fallen since, it has looked again.
    cost: f64,
}

impl Searcher<'_> {
    /// Whether a record is to be left by the edges of its whole view, now that the path costs at
    /// least so much. That does not depend on which views are in memory, so neither does the path.
    #[inline]
    pub fn has_whole_view(&mut self, record: u32, least: f64) -> bool {
        let [own, start] = [record, START].map(|it| self.search.tree.records[it as usize]);
        let Some(goal) = self.search.goal() else { return true };
        if !self.search.has_goal_legs {
            if least < WINDING * self.search.heuristic.as_the_crow_flies(start.arrival.at) {
                return false;
            }
            self.search.has_goal_legs = true;
            self.list_legs(goal);
            self.join_goal();
        }
        let Arrival { node, cell, came, .. } = own.arrival;
        cones_after(came)
            .all(|cone| self.memory.views.is_narrow(self.roadmap.space, node, cell, cone))
    }

    /// Starts the view from a record, in the directions in which a taut path can go on.
    pub fn look_from(&mut self, record: u32) {
        let (own, mesh) = (self.search.tree.records[record as usize], self.roadmap.space.mesh());
        let (Arrival { node, cell, .. }, bends) = (own.arrival, &mut self.memory.views.sweep.bends);
        let bend = (node != NONE).then(|| bends.eye(self.roadmap.space, node, cell)).flatten();
        let (eye, corner) = bend.unwrap_or_else(|| (self.roadmap.spot(own.arrival), Corner::FREE));
        let parent =
            self.search.tree.records.get(own.parent as usize).filter(|_| own.arrival.came != 0);
        let heading = parent.map(|parent| eye.at - parent.arrival.at);
        mesh.first_beams(eye, corner, |front| {
            let part = heading.map_or(Some(front.beam), |it| taut_part(front.beam, corner, it));
            let part = part.filter(|part| !self.memory.dead_ends.is_shut(mesh, part.cell));
            self.search.following.extend(part.map(|beam| Front { beam, ..front }));
        });
        self.search.tree.records[record as usize].has_beams = true;
        self.follow(record, own.cost + own.estimate);
    }

    /// Goes on with a beam that has waited, and whose paths cost at least so much.
    pub fn resume_beam(&mut self, index: u32, least: f64) {
        let WaitingBeam { front, from, cost } = self.search.beams[index as usize];
        let own = self.search.tree.records[from as usize];
        if own.cost != cost || !own.has_beams {
            return;
        }
        if from != START && self.has_whole_view(from, least) {
            return self.take_edges(from);
        }
        self.search.following.push(front);
        self.follow(from, least);
    }

    /// Follows a record's beams for as long as their paths cost no more than `least`.
    fn follow(&mut self, from: u32, least: f64) {
        let (space, own) = (self.roadmap.space, self.search.tree.records[from as usize]);
        let (mesh, eye) = (space.mesh(), own.arrival.at);
        let Some(goal) = self.search.goal() else { return };
        let at_once = least * NEARLY_AS_GOOD;
        // Only a corrupt mesh could lead a view on for ever.
        for _ in 0..mesh.sides.len().saturating_mul(64) {
            let Some(front @ Front { beam, .. }) = self.search.following.pop() else { return };
            self.memory.effort += 1;
            let is_near = beam.cell == goal.cell || goal.contact != Contact::Inside;
            if is_near && beam.covers(goal.at - eye) && mesh.touches(goal, beam.cell) {
                self.offer(from, GOAL, own.cost + distance(eye, goal.at), 0);
            }
            link_ends_in_beam(space.layer, eye, beam, |node| self.meet(from, node));
            mesh.spread(
                eye,
                front,
                #[inline(always)]
                |seen| match seen {
                    Seen::Vertex(side, way) => {
                        let bends = &mut self.memory.views.sweep.bends;
                        if let Some(&vertex) = bends.tangent(space, beam.cell, side, way) {
                            self.meet(from, vertex.node);
                        }
                    }
                    Seen::Wall(_) => {}
                    Seen::Portal(next, _)
                        if self.memory.dead_ends.is_shut(mesh, next.beam.cell) => {}
                    Seen::Portal(next, ends) => {
                        let rays = [next.beam.right, next.beam.left];
                        let length_to =
                            |place: IVec2| least_through(ends, rays, (place - eye).as_dvec2());
                        let through = own.cost + self.search.heuristic.by_lengths(length_to);
                        if through <= at_once {
                            self.search.following.push(next);
                        } else if through < self.search.tree.records[GOAL as usize].cost {
                            self.search.tree.look_at(through, self.search.beams.len() as u32);
                            self.search.beams.push(WaitingBeam {
                                front: next,
                                from,
                                cost: own.cost,
                            });
                        }
                    }
                },
            );
        }
        self.search.following.clear();
    }

    /// Offers the walk from a record to a node that it sees along a tangent.
    #[inline]
    fn meet(&mut self, from: u32, Node { id, at, cell, corner }: Node) {
        let own = &self.search.tree.records[from as usize];
        let (eye, cost) = (own.arrival.at, own.cost + distance(own.arrival.at, at));
        // A free node on top of a corner can go wherever the corner can.
        if at != eye || (corner.is_free() && id != own.arrival.node) {
            let target = self.record_at(Arrival { node: id, at, cell, came: 0 });
            if self.search.is_worth(target, cost) {
                self.offer(from, target, cost, turn_key(corner, eye - at));
            }
        }
    }
}

/// A path winds if it costs this much more than it would with nothing in the way.
const WINDING: f64 = 1.002;
/// A beam that is this near to the best is followed at once, which spares the open list.
const NEARLY_AS_GOOD: f64 = 1.0001;

/// The part of one of a corner's cones that lies between going straight on and its wall.
fn taut_part(beam: Beam, corner: Corner, heading: IVec2) -> Option<Beam> {
    if corner.is_free() {
        return Some(beam);
    }
    let has_wall_on_right = beam.right == corner.walls()[0];
    let part = if has_wall_on_right {
        Beam { left: heading, ..beam }
    } else {
        Beam { right: heading, ..beam }
    };
    // A path that runs along the wall leaves no width, and a beam with none is not followed.
    within(beam.right, beam.left, heading).then_some(if cross(part.right, part.left) > 0 {
        part
    } else {
        beam
    })
}

/// The length of the shortest way from the eye to a goal, through the part of a side that lies
/// between two rays. Points are relative to the eye.
#[inline]
fn least_through([a, b]: [IVec2; 2], [right, left]: [IVec2; 2], goal: DVec2) -> f64 {
    let (along, start) = ((b - a).as_dvec2(), a.as_dvec2());
    // A goal on the eye's side of the line is as far as its mirror image.
    let before = along.perp_dot(goal - start).max(0.0);
    let goal = if before > 0.0 {
        goal - along.perp() * (2.0 * before / along.length_squared())
    } else {
        goal
    };
    let [right, left] = [right, left].map(|ray| ray.as_dvec2());
    let ray = match (right.perp_dot(goal) < 0.0, goal.perp_dot(left) < 0.0) {
        (false, false) => return goal.length(),
        (true, _) => right,
        (false, true) => left,
    };
    let end = ray * (start.perp_dot(along) / ray.perp_dot(along));
    end.length() + end.distance(goal)
}
