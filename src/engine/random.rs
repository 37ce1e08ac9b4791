//! Random streams that give the same numbers on every platform and in every release.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded stream of random numbers. `rand` may change how it maps numbers to a range, so only its
/// raw generator is used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The streams for pieces, garbage and scripts, which never disturb one another.
    pub fn streams(seed: u64) -> [Self; 3] {
        [0, 0x6761_7262_6167_6521, 0x7363_7269_7074_7321].map(|salt| Self::new(seed ^ salt))
    }

    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`, all equally likely: the first draw that lies below the
    /// largest multiple of `bound` that fits, modulo `bound`. The bound must not be 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let draw = self.0.next_u64();
            let number = draw % bound;
            if (draw - number).checked_add(bound).is_some() {
                return number;
            }
        }
    }

    /// A random index into a list that is not empty.
    pub fn index<T>(&mut self, list: &[T]) -> usize {
        self.below(list.len() as u64) as usize
    }
}
