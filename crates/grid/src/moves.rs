//! The eight moves from a cell, as the bits of a byte.

/// Which cells are one move apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Along the axes.
    Four,
    /// Also diagonally, where that cuts no blocked corner.
    #[default]
    Eight,
}

/// Straight moves first.
pub(crate) const MOVES: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The square root of 2, to 38 binary places. Sums of moves are then exact up to 32,768, so equal
/// paths tie exactly, and A* follows one of them instead of exploring them all.
pub(crate) const DIAGONAL: f64 = (core::f64::consts::SQRT_2 * PLACES + 0.5) as u64 as f64 / PLACES;
const PLACES: f64 = (1u64 << 38) as f64;

pub(crate) const LENGTHS: [f64; 8] = [1.0, 1.0, 1.0, 1.0, DIAGONAL, DIAGONAL, DIAGONAL, DIAGONAL];

/// The moves with a part towards +x, +y, -x and -y.
pub(crate) const TOWARDS: [u8; 4] = [0b1001_0001, 0b0011_0010, 0b0110_0100, 0b1100_1000];

/// By the step `(dy + 1) * 3 + dx + 1` that came from the parent, and by the parent's own moves:
/// the moves that lead neither back to the parent nor to a cell that the parent has a move to.
pub(crate) static ONWARD: [[u8; 256]; 9] = {
    let mut table = [[0; 256]; 9];
    let mut entry = 0;
    while entry < 9 * 256 {
        let (step, moves) = (entry / 256, entry % 256);
        table[step][moves] = onward([step as i32 % 3 - 1, step as i32 / 3 - 1], moves as u8);
        entry += 1;
    }
    table
};

const fn onward(step: [i32; 2], parent_moves: u8) -> u8 {
    let (mut kept, mut pair) = (u8::MAX, 0);
    while pair < 64 {
        let (next, direct) = (pair / 8, pair % 8);
        let (x, y) = (step[0] + MOVES[next][0], step[1] + MOVES[next][1]);
        let covered =
            parent_moves >> direct & 1 == 1 && x == MOVES[direct][0] && y == MOVES[direct][1];
        if covered || (x == 0 && y == 0) {
            kept &= !(1 << next);
        }
        pair += 1;
    }
    kept
}
