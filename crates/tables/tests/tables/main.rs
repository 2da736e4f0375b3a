//! Both tables against a plain Dijkstra.

mod boxes;
mod dense;
mod graph;
mod labels;
mod scenes;
