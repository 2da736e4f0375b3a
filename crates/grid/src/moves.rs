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

/// The moves worth trying where all cells cost the same, by the step `(dy + 1) * 3 + dx + 1` that
/// came from the parent, and by the parent's own moves.
///
/// Of equally short paths only the one that takes its diagonals first is kept, as in Harabor and
/// Grastien's jump point search. Most cells are then offered once, not eight times.
pub(crate) static ONWARD: [[u8; 256]; 9] = {
    let mut table = [[0; 256]; 9];
    let mut entry = 0;
    while entry < 9 * 256 * 8 {
        let (step, parent_moves, next) = (entry / (256 * 8), entry / 8 % 256, entry % 8);
        if is_onward([step as i32 % 3 - 1, step as i32 / 3 - 1], MOVES[next], parent_moves as u8) {
            table[step][parent_moves] |= 1 << next;
        }
        entry += 1;
    }
    table
};

const fn is_onward(step: [i32; 2], next: [i32; 2], parent_moves: u8) -> bool {
    let forward = step[0] * next[0] + step[1] * next[1];
    if is_diagonal(step) {
        // A right angle of two diagonals is longer than the two straight moves under it.
        forward > 0
    } else if forward < 0 {
        false
    } else if is_diagonal(next) {
        !has_move(parent_moves, next)
    } else {
        !has_move(parent_moves, [step[0] + next[0], step[1] + next[1]])
    }
}

const fn is_diagonal(step: [i32; 2]) -> bool {
    step[0] != 0 && step[1] != 0
}

const fn has_move(moves: u8, step: [i32; 2]) -> bool {
    let mut bit = 0;
    while bit < 8 && (MOVES[bit][0] != step[0] || MOVES[bit][1] != step[1]) {
        bit += 1;
    }
    bit < 8 && moves >> bit & 1 == 1
}
