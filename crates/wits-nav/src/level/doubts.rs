//! Spots a level that was most likely exported wrongly.

use glam::{DVec3, Vec3};
use wits_core::Error;

use super::{ImportSettings, Level, UpAxis};

impl Level {
    /// A warning for each way in which the level seems to have been exported wrongly: on its side,
    /// in centimeters, inside out, or with a stray vertex. `import` is how it was read.
    ///
    /// ```
    /// use wits_nav::{ImportSettings, Level};
    ///
    /// let import = ImportSettings::default();
    /// let level = Level::from_obj(b"v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3", &import)?;
    /// assert_eq!(level.doubts(&import)[0].help(), Some("if the file is Z-up, set up to z"));
    /// # Ok::<(), wits_core::Error>(())
    /// ```
    pub fn doubts(&self, import: &ImportSettings) -> Vec<Error> {
        let doubt = |message: &str, help: &str| Error::invalid(message).with_help(help);
        // Its triangles are so large that they would sway the other guesses.
        if let Some(stray) = self.stray_vertex() {
            return vec![doubt(&stray, "remove it, unless it is meant")];
        }
        let (mut doubts, is_on_its_side) = (Vec::new(), self.is_on_its_side());
        if is_on_its_side {
            let help = match import.up {
                UpAxis::Y => "if the file is Z-up, set up to z",
                UpAxis::Z => "if the file is Y-up, set up to y",
            };
            doubts.push(doubt(
                "its floors face along Z, so the level seems to lie on its side",
                help,
            ));
        } else if self.is_inside_out() {
            let message = "its floors face down or inward, so the level seems to be inside out";
            doubts.push(doubt(message, "reverse the winding of its faces"));
        }
        if import.scale == 1.0 && self.is_giant(if is_on_its_side { Vec3::Z } else { Vec3::Y }) {
            let across = self.bounds().size().max_element();
            let message = format!("the level is {across:.0} m across and has giant walls");
            doubts.push(doubt(&message, "if the file is in centimeters, set scale to 0.01"));
        }
        doubts
    }

    /// Words for a vertex, or a small cluster, that is ten times as far from the middle as all others.
    pub(crate) fn stray_vertex(&self) -> Option<String> {
        const LEAST_DISTANCE: f64 = 200.0;
        const SAMPLES: usize = 999;
        let corners = || {
            self.parts().flat_map(|part| {
                let indices = part.triangles().as_flattened().iter();
                indices.map(move |&index| (part, part.vertices()[index as usize]))
            })
        };
        let count = 3 * self.triangle_count();
        let mut samples: Vec<Vec3> =
            corners().step_by(count / SAMPLES + 1).map(|(_, corner)| corner).collect();
        let mut median = |axis: usize| {
            samples.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            samples.get(samples.len() / 2).map(|sample| f64::from(sample[axis]))
        };
        let middle = DVec3::new(median(0)?, median(1)?, median(2)?);
        let distance = |corner: Vec3, from: DVec3| corner.as_dvec3().distance(from);
        let (far, part, vertex) = corners()
            .map(|(part, corner)| (distance(corner, middle), part, corner))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(far, ..)| *far >= LEAST_DISTANCE)?;
        let (mut strays, mut spread) = (0, 0.0_f64);
        for (_, corner) in corners() {
            match distance(corner, middle) {
                near if near <= far / 10.0 => spread = spread.max(near),
                _ if distance(corner, vertex.as_dvec3()) <= far / 10.0 => strays += 1,
                _ => return None,
            }
        }
        let is_stray = spread > 0.0 && strays <= (count / 100).max(24).min(count / 2);
        let name = part.name();
        is_stray.then(|| {
            format!("the stray vertex {vertex} of {name:?} is far from the rest of the level")
        })
    }

    /// Levels are wider than they are high. Most also lack some undersides, so that their faces point
    /// up on balance. One that is closed is told by its floors' being larger than its walls.
    pub(crate) fn is_on_its_side(&self) -> bool {
        let (mut seen_along, mut balance) = (DVec3::ZERO, DVec3::ZERO);
        for normal in self.triangles().map(normal) {
            (seen_along, balance) = (seen_along + normal.abs(), balance + normal);
        }
        let (balance, size) = (balance.abs(), self.bounds().size());
        let is_open = balance.z > (2.0 * balance.x.max(balance.y)).max(0.04 * seen_along.z);
        let has_floors = seen_along.z > (1.5 * seen_along.y).max(1.2 * seen_along.x);
        size.z < size.y && (is_open || has_floors && balance.y <= 0.1 * seen_along.y)
    }

    /// Either its faces point down on balance, or it is closed around spaces that are too low to be
    /// rooms. A taller box that is inside out is a room.
    pub(crate) fn is_inside_out(&self) -> bool {
        const LOWEST_ROOM: f64 = 1.8;
        let bottom = f64::from(self.bounds().min.y);
        let (mut up, mut down, mut volume) = (0.0, 0.0, 0.0);
        for corners in self.triangles() {
            let area = normal(corners).y;
            (up, down) = (up + area.max(0.0), down + (-area).max(0.0));
            let height = corners.iter().map(|corner| f64::from(corner.y)).sum::<f64>() / 3.0;
            volume += area * (height - bottom);
        }
        let is_closed = (up - down).abs() < 0.05 * up;
        // Ceilings over a solid floor point down on balance too, but have room under them.
        let points_down = down > if volume > 0.0 { 1.1 * up } else { 2.5 * up };
        points_down || is_closed && (0.01 * up..LOWEST_ROOM * up).contains(&-volume)
    }

    /// Width alone does not tell: a landscape is wide too, but has few upright faces, and low ones.
    fn is_giant(&self, up: Vec3) -> bool {
        const LEAST_WIDTH: f32 = 500.0;
        const GIANT_WALL: f32 = 50.0;
        if self.bounds().size().max_element() < LEAST_WIDTH {
            return false;
        }
        let (mut all, mut walls, mut giant_walls) = (0.0, 0.0, 0.0);
        for corners in self.triangles() {
            let area = normal(corners).length();
            all += area;
            if normal(corners).dot(up.as_dvec3()).abs() < 0.05 * area {
                let heights = Vec3::from(corners.map(|corner| corner.dot(up)));
                walls += area;
                if heights.max_element() - heights.min_element() >= GIANT_WALL {
                    giant_walls += area;
                }
            }
        }
        giant_walls > 0.25 * walls && giant_walls > 0.01 * all
    }
}

/// As long as twice the triangle's area.
fn normal(corners: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = corners.map(Vec3::as_dvec3);
    (b - a).cross(c - a)
}
