//! Solves one of the two hardest 8-puzzles with A* and with IDA*.
//!
//! `cargo run -p navbake-search --example sliding_puzzle`

use navbake_search::{BucketQueue, Graph, IdaStar, ImplicitAStar, Search, SearchError};

const SIDE: usize = 3;

/// Tiles row by row, with 0 for the gap.
type Board = [u8; SIDE * SIDE];

const SCRAMBLED: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

struct Puzzle;

impl Graph for Puzzle {
    type Node = Board;

    fn successors(&self, board: &Board, mut visit: impl FnMut(Board, f64)) {
        let gap = gap(board);
        for place in (0..board.len()).filter(|&place| steps_between(place, gap) == 1) {
            let mut next = *board;
            next.swap(gap, place);
            visit(next, 1.0);
        }
    }
}

fn gap(board: &Board) -> usize {
    board.iter().position(|&tile| tile == 0).expect("every board has a gap")
}

fn steps_between(a: usize, b: usize) -> usize {
    (a % SIDE).abs_diff(b % SIDE) + (a / SIDE).abs_diff(b / SIDE)
}

/// A move brings one tile one step nearer home at best, so this never overestimates.
fn steps_from_home(board: &Board) -> f64 {
    let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
    tiles.map(|(place, &tile)| steps_between(place, usize::from(tile) - 1) as f64).sum()
}

fn solve(name: &str, mut search: impl Search<Board>) -> Result<(), SearchError> {
    let outcome = search.find(&Puzzle, SCRAMBLED, steps_from_home, |board| *board == SOLVED)?;
    let Some(path) = outcome.path else {
        println!("{name}: this board cannot be solved");
        return Ok(());
    };
    let slid: Vec<u8> = path.nodes.windows(2).map(|pair| pair[0][gap(&pair[1])]).collect();
    println!("{name}: {} moves, {} boards expanded\n  slide {slid:?}", path.cost, outcome.expanded);
    Ok(())
}

fn main() -> Result<(), SearchError> {
    for row in SCRAMBLED.chunks(SIDE) {
        println!("{row:?}");
    }
    solve("A*", ImplicitAStar::with_open_list(BucketQueue::default()))?;
    solve("IDA*, remembering only its path", IdaStar::new().with_memory(0))
}
