//! The searches against known answers, a peer and one another.

mod bad_input;
mod choice;
mod d_star_lite;
mod known_answers;
mod peer;
mod random_graph;
mod slices;
