//! Places on the Earth.

use crate::{Error, Problem};

/// The Earth's mean radius in kilometres.
const EARTH_RADIUS: f64 = 6371.0088;

impl Problem {
    /// Places on the Earth, each as `[latitude, longitude]` in decimal degrees. Distances are
    /// kilometres along the great circle, on a radius of 6371.0088. No matrix is made.
    ///
    /// ```
    /// use tsp_heuristics::Problem;
    ///
    /// let paris_and_rome = Problem::from_lat_lon(vec![[48.8566, 2.3522], [41.9028, 12.4964]])?;
    /// assert_eq!(paris_and_rome.distance(0, 1).map(f64::round), Some(1105.0));
    /// # Ok::<(), tsp_heuristics::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are more than [`MAX_CITIES`](crate::MAX_CITIES), or an angle is out of range.
    pub fn from_lat_lon(places: Vec<[f64; 2]>) -> Result<Self, Error> {
        let mut points = Vec::with_capacity(places.len());
        for (city, &[latitude, longitude]) in places.iter().enumerate() {
            let is_on_globe = latitude.abs() <= 90.0 && longitude.abs() <= 360.0;
            if !is_on_globe {
                return Err(Error::NotOnGlobe(city));
            }
            points.push(on_sphere(latitude.to_radians(), longitude.to_radians()));
        }
        let positions = points.clone();
        let distance = move |a: usize, b: usize| great_circle(points[a], points[b]);
        Ok(Self {
            #[cfg(feature = "serde")]
            lat_lon: Some(places.into()),
            ..Self::from_positions(positions, distance)?
        })
    }
}

/// The point of the unit sphere at these angles, in radians.
pub(crate) fn on_sphere(latitude: f64, longitude: f64) -> [f64; 3] {
    let ring = latitude.cos();
    [ring * longitude.cos(), ring * longitude.sin(), latitude.sin()]
}

/// Kilometres between two points of the unit sphere. This is the haversine formula, by the chord.
fn great_circle(a: [f64; 3], b: [f64; 3]) -> f64 {
    let [dx, dy, dz] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    let square = dx * dx + dy * dy + dz * dz;
    // The square of a tiny distance is too small for a float.
    let chord = if square < f64::MIN_POSITIVE { dx.hypot(dy).hypot(dz) } else { square.sqrt() };
    2.0 * EARTH_RADIUS * (chord / 2.0).min(1.0).asin()
}
