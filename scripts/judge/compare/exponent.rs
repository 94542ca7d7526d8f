//! Fits a power law to the times of one program at several sizes.

/// However well its rounds agree, a time is taken to be this uncertain, as a share of itself.
const LEAST_ERROR: f64 = 0.05;
/// An exponent that is more uncertain than this could not tell n from n√n.
const MAX_EXPONENT_ERROR: f64 = 0.3;

/// A program's time at one size.
pub struct Point {
    /// The amount of input, in which the exponent is fitted.
    pub n: f64,
    /// The time less start-up, in any unit. `None` if start-up hides it.
    pub work: Option<f64>,
    /// How uncertain the time is, as a share of itself.
    pub error: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoExponent {
    TooFewSizes,
    StartUp,
    Noise,
}

impl NoExponent {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::TooFewSizes => "it takes times at two sizes or more",
            Self::StartUp => "start-up outweighs the work, so try larger sizes",
            Self::Noise => "the times vary too much, so try sizes that are further apart",
        }
    }
}

/// Returns the k for which time grows most nearly as n^k: the slope of the least-squares line on
/// logarithmic axes. The points must be of different sizes.
pub fn exponent(points: &[Point]) -> Result<f64, NoExponent> {
    if points.len() < 2 {
        return Err(NoExponent::TooFewSizes);
    }
    let known = points.iter().filter(|point| point.work.is_some());
    let log_sizes: Vec<f64> = known.map(|point| point.n.ln()).collect();
    if log_sizes.len() < 2 {
        return Err(NoExponent::StartUp);
    }

    // The slope is a weighted sum of the points' heights, so their errors add with those weights.
    let middle = log_sizes.iter().sum::<f64>() / log_sizes.len() as f64;
    let squares: f64 = log_sizes.iter().map(|x| (x - middle).powi(2)).sum();
    let mut slope = 0.0;
    let mut variance = 0.0;
    for point in points {
        let Some(work) = point.work else { continue };
        let weight = (point.n.ln() - middle) / squares;
        slope += weight * work.ln();
        variance += (weight * point.error.max(LEAST_ERROR)).powi(2);
    }

    if variance.sqrt() > MAX_EXPONENT_ERROR {
        return Err(NoExponent::Noise);
    }
    Ok(slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power_law(sizes: &[f64], power: f64, error: f64) -> Vec<Point> {
        sizes.iter().map(|&n| Point { n, work: Some(7.0 * n.powf(power)), error }).collect()
    }

    fn rounded(points: &[Point]) -> Result<f64, NoExponent> {
        exponent(points).map(|slope| (slope * 100.0).round() / 100.0)
    }

    #[test]
    fn a_power_law_gives_its_power() {
        for power in [0.0, 1.0, 1.5, 3.0] {
            assert_eq!(rounded(&power_law(&[10.0, 30.0, 1000.0], power, 0.1)), Ok(power));
        }
    }

    #[test]
    fn every_point_counts() {
        // In powers of two the points are (0, 0), (1, 0), (2, 2) and (3, 3).
        let mut points = power_law(&[1.0, 2.0, 4.0, 8.0], 1.0, 0.0);
        points[1].work = Some(7.0);
        assert_eq!(rounded(&points), Ok(1.1));
    }

    #[test]
    fn a_size_that_start_up_hides_is_left_out() {
        let mut points = power_law(&[10.0, 100.0, 1000.0], 2.0, 0.0);
        points[0].work = None;
        assert_eq!(rounded(&points), Ok(2.0));
        points[1].work = None;
        assert_eq!(rounded(&points), Err(NoExponent::StartUp));
    }

    #[test]
    fn noise_counts_for_more_the_closer_the_sizes_are() {
        assert_eq!(rounded(&power_law(&[10.0, 1000.0], 1.0, 0.4)), Ok(1.0));
        assert_eq!(rounded(&power_law(&[10.0, 20.0], 1.0, 0.4)), Err(NoExponent::Noise));
        assert_eq!(rounded(&power_law(&[100.0, 101.0], 1.0, 0.0)), Err(NoExponent::Noise));
        assert_eq!(rounded(&power_law(&[100.0], 1.0, 0.0)), Err(NoExponent::TooFewSizes));
    }
}
