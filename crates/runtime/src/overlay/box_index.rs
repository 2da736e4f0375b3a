//! Which of many boxes may overlap another, 64 at a time.

use alloc::vec::Vec;

use navbake_geometry::{Bounds, IVec2};

const STRIPS: usize = 64;

/// So many words of boxes are tested at once.
const WORDS: usize = 8;

/// For each axis and strip, a bit for the boxes that start in or before it, and a bit for those that
/// end in or after it.
type Masks = [[[[u64; WORDS]; STRIPS]; 2]; 2];

#[derive(Clone, Debug)]
pub(super) struct BoxIndex {
    min: IVec2,
    shift: i32,
    groups: Vec<Masks>,
}

impl BoxIndex {
    /// An index whose strips divide `level`. Boxes may lie outside it.
    pub fn new(level: Bounds) -> Self {
        let size =
            level.max().saturating_sub(level.min()).max(IVec2::ZERO).max_element() / STRIPS as i32;
        Self {
            min: level.min(),
            shift: (i32::BITS - size.leading_zeros()) as i32,
            groups: Vec::new(),
        }
    }

    #[inline]
    fn strips(&self, point: IVec2) -> [usize; 2] {
        (point.saturating_sub(self.min) >> self.shift)
            .to_array()
            .map(|strip| strip.clamp(0, STRIPS as i32 - 1) as usize)
    }

    pub fn set(&mut self, index: usize, bounds: Bounds) {
        let (group, word, bit) = (index / 64 / WORDS, index / 64 % WORDS, index % 64);
        self.groups
            .resize_with(self.groups.len().max(group + 1), || [[[[0; WORDS]; STRIPS]; 2]; 2]);
        let (low, high) = (self.strips(bounds.min()), self.strips(bounds.max()));
        let put = |mask: &mut u64, is_set| *mask = *mask & !(1 << bit) | u64::from(is_set) << bit;
        for (axis, [started, unended]) in self.groups[group].iter_mut().enumerate() {
            for strip in 0..STRIPS {
                put(&mut started[strip][word], low[axis] <= strip);
                put(&mut unended[strip][word], high[axis] >= strip);
            }
        }
    }

    /// Those of the `active` boxes that share strips with this one on both axes.
    #[inline]
    pub fn near<'a>(
        &'a self,
        bounds: Bounds,
        active: &'a [u64],
    ) -> impl Iterator<Item = usize> + 'a {
        let (low, high) = (self.strips(bounds.min()), self.strips(bounds.max()));
        // The words that have a bit, and the bits that are left of the first of those.
        let (mut next, mut words, mut found, mut bits) = (0, [0; WORDS], 0_u32, 0_u64);
        core::iter::from_fn(
            #[inline(always)]
            move || {
                while found == 0 {
                    let [x, y] = self.groups.get(next)?;
                    let active = active.get(next * WORDS..)?;
                    let masks = [&x[0][high[0]], &x[1][low[0]], &y[0][high[1]], &y[1][low[1]]];
                    for (word, (own, active)) in words.iter_mut().zip(active).enumerate() {
                        *own = masks.iter().fold(*active, |all, mask| all & mask[word]);
                        found |= u32::from(*own != 0) << word;
                    }
                    next += 1;
                }
                let word = found.trailing_zeros() as usize % WORDS;
                bits = if bits == 0 { words[word] } else { bits };
                let bit = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                found &= !(u32::from(bits == 0) << word);
                Some(64 * ((next - 1) * WORDS + word) + bit)
            },
        )
    }
}
