//! Random streams. Each depends on a seed and a purpose alone, never on what ran before it.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// What a stream is for. The numbers are part of the numerics revision.
#[derive(Debug, Clone, Copy)]
#[expect(missing_docs, reason = "each name says what is drawn")]
pub enum Purpose {
    Pairs = 1,
    Weights = 2,
    Shuffles = 3,
    Prompts = 4,
    TestImages = 5,
    MonteCarlo = 6,
    Display = 7,
    Centres = 8,
    PromptLabels = 9,
    EmojiSplit = 101,
    EmojiComponents = 102,
    EmojiDeletedWords = 103,
    EmojiShuffledCaptions = 104,
    EmojiWeights = 105,
    EmojiBatches = 106,
    EmojiDropout = 107,
    EmojiPrompts = 108,
}

/// The random numbers of one seed for one purpose.
pub fn stream(seed: u32, purpose: Purpose) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
    generator.set_stream(purpose as u64);
    generator
}

/// A seed and some sizes.
type Key = [usize; 4];

/// A cache of the last draws of one kind. Every θ and objective of a seed repeats those draws, and
/// for the paper's small encoders they cost a quarter of a run.
pub(crate) struct Recent<T>(RefCell<Option<(Key, Arc<Vec<T>>)>>);

impl<T> Recent<T> {
    const MAX_BYTES: u64 = 2_000_000;

    pub(crate) const fn new() -> Self {
        Self(RefCell::new(None))
    }

    /// Caches `count` values of `draw`, which must depend on `key` alone, unless there are too many.
    pub(crate) fn recall(
        &self,
        key: Key,
        count: u64,
        draw: impl FnOnce() -> Vec<T>,
    ) -> Option<Arc<Vec<T>>> {
        if count * size_of::<T>() as u64 > Self::MAX_BYTES {
            return None;
        }
        let kept = self.0.take().filter(|(last, _)| *last == key);
        let values = kept.map_or_else(|| draw().into(), |(_, values)| values);
        self.0.replace(Some((key, Arc::clone(&values))));
        Some(values)
    }
}

/// Standard normal draws by Box–Muller, as `rand_distr` would call the platform's logarithm.
pub(crate) struct Normals {
    generator: ChaCha8Rng,
    spare: Option<f64>,
    /// The cached draws, if there are any, and how many have been used.
    recalled: Option<(Arc<Vec<f64>>, usize)>,
}

impl Normals {
    pub(crate) fn new(seed: u32, purpose: Purpose) -> Self {
        Self { generator: stream(seed, purpose), spare: None, recalled: None }
    }

    /// A stream with cached draws, for a caller that takes at most `count` and is likely to repeat.
    pub(crate) fn repeated(seed: u32, purpose: Purpose, count: usize) -> Self {
        thread_local!(static RECENT: [Recent<f64>; 8] = const { [const { Recent::new() }; 8] });
        let mut normals = Self::new(seed, purpose);
        let draw = || (0..count).map(|_| normals.draw()).collect();
        let key = [seed as usize, count, purpose as usize, 0];
        let recalled =
            RECENT.with(|recent| recent[purpose as usize % 8].recall(key, count as u64, draw));
        Self { recalled: recalled.map(|values| (values, 0)), ..normals }
    }

    /// A uniform draw in (0, 1].
    pub(crate) fn uniform(&mut self) -> f64 {
        0.5 * libm::erfc(self.draw() * std::f64::consts::FRAC_1_SQRT_2)
    }

    /// A random index, with probabilities `shares` that sum to 1.
    pub(crate) fn pick(&mut self, shares: &[f64]) -> usize {
        let mut left = self.uniform();
        let passed = shares.iter().take_while(|&share| {
            left -= share;
            left > 0.0
        });
        // Rounding can leave a little over, which goes to the last position that has a share.
        passed.count().min(shares.iter().rposition(|&share| share > 0.0).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn draw(&mut self) -> f64 {
        if let Some((values, used)) = &mut self.recalled {
            *used += 1;
            return values[*used - 1];
        }
        self.spare.take().unwrap_or_else(|| {
            let radius = (-2.0 * libm::log(1.0 - self.generator.random::<f64>())).sqrt();
            let (sin, cos) = libm::sincos(TAU * self.generator.random::<f64>());
            self.spare = Some(radius * sin);
            radius * cos
        })
    }
}
