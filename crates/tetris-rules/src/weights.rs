use crate::Features;

/// What each of the [`Features`] is worth, in the order of [`Features::NAMES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [f32; Features::COUNT]);

impl Weights {
    /// Pierre Dellacherie's weights, which he tuned by hand.
    pub const DELLACHERIE: Self = Self([-1.0, 1.0, -1.0, -1.0, -4.0, -1.0, 0.0, 0.0, 0.0]);
    /// Found by the cross-entropy method (Thiery and Scherrer, 2009).
    pub const BCTS: Self = Self([-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0.0]);
    /// Learnt for 10x10 by policy iteration (Gabillon, Ghavamzadeh and Scherrer, 2013).
    pub const DT10: Self = Self([-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]);
    /// The same paper's weights for 10x20.
    pub const DT20: Self = Self([-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]);

    /// The weighted sum.
    #[inline]
    pub fn score(&self, features: &Features) -> f32 {
        self.0.iter().zip(features.values()).fold(0.0, |sum, (weight, value)| sum + weight * value)
    }
}
