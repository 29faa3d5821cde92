//! `--picture`: a labeled view from above, as PNG or SVG.

mod canvas;
mod chart;
mod colors;
mod cover;
mod drawing;
mod features;
mod font;
mod ground;
mod height_map;
mod labels;
mod legend;
mod margins;
mod markers;
mod plot;
mod png;
mod relief;
mod routes;
mod schedule;
mod surface;
mod svg;
mod view;

use std::path::Path;

use wits::{Bounds, Error, Level, NavMesh, Vec2, Vec3, files};

use self::canvas::Canvas;
pub(crate) use self::chart::Chart;
use self::drawing::{Drawing, Mark};
pub(crate) use self::ground::Tint;
use self::legend::Symbol;
pub(crate) use self::plot::{Episode, Plot, Sighting};
pub(crate) use self::routes::{Ending, Route};
use self::view::View;
use crate::outputs::has_extension;
use crate::progress;

pub(crate) const EXTENSIONS: &[&str] = &["png", "svg"];
/// More routes than this would hide the map, and make an SVG slow to open.
const MOST_ROUTES: usize = 500;
/// Ground of more points than this goes into an SVG as an image.
const MOST_GROUND_POINTS: usize = 150_000;

/// What a picture shows.
pub(crate) struct Picture<'a> {
    pub(crate) title: &'a str,
    pub(crate) subtitle: String,
    pub(crate) level: Option<&'a Level>,
    pub(crate) mesh: &'a NavMesh,
    pub(crate) tint: Tint,
    pub(crate) routes: Vec<Route>,
    /// The parts of the level that are gone, by name.
    pub(crate) removed: Vec<(String, Bounds)>,
}

/// Of `count` routes, a picture shows every one whose index is a multiple of this.
pub(crate) fn route_stride(count: usize) -> usize {
    count.div_ceil(MOST_ROUTES).max(1)
}

/// In the format that the path's extension names.
fn write(drawing: &Drawing, title: &str, path: &Path) -> Result<(), Error> {
    let bytes = match has_extension(path, &["svg"]) {
        true => svg::write(drawing, title)?.into_bytes(),
        false => png::encode(&png::paint(drawing))?,
    };
    files::write_atomically(path, &bytes)
}

impl Picture<'_> {
    /// Writes the picture in the format that the path's extension names.
    pub(crate) fn save(&self, path: &Path) -> Result<(), Error> {
        self.save_with(None, path)
    }

    /// As [`Self::save`], with what happened along the routes.
    pub(crate) fn save_with(&self, plot: Option<&Plot>, path: &Path) -> Result<(), Error> {
        let _spinner = progress::spinner("Drawing");
        write(&self.draw(plot), self.title, path)
    }

    fn draw(&self, plot: Option<&Plot>) -> Drawing {
        let pixels = match plot {
            _ if self.mesh.stats().polygons > 4000 => 1536.0,
            Some(_) => 1200.0,
            None => 960.0,
        };
        let mut canvas = Canvas::new(
            self.mesh,
            View::new(plot.map_or(self.bounds(), |plot| self.scene(plot)), pixels),
        );
        self.draw_ground(&mut canvas);
        features::draw_removed(&mut canvas, &self.removed);
        features::draw_obstacles(&mut canvas, self.mesh);
        plot.inspect(|plot| plot.draw_cones(&mut canvas));
        routes::draw_lines(&mut canvas, &self.routes);
        features::draw_links(&mut canvas, self.mesh);
        plot.inspect(|plot| plot.draw_marks(&mut canvas));
        routes::draw_ends(&mut canvas, &self.routes);

        let Canvas { view, mut drawing, labels, legend, .. } = canvas;
        plot.inspect(|_| margins::crop(&mut drawing, view.frame));
        labels.draw(&mut drawing, view.frame);
        legend.draw(&mut drawing, view.frame);
        margins::draw(&mut drawing, &view, self.title, &self.subtitle);
        plot.inspect(|plot| schedule::draw(&mut drawing, view.frame, plot, &self.routes));
        drawing
    }

    fn draw_ground(&self, canvas: &mut Canvas) {
        let frame = vec![canvas.view.frame.ring()];
        let mut opacity = 1.0;
        match self.level {
            Some(level) if level.is_tile_map() => {
                canvas.drawing.fill(frame, colors::BLOCKED);
                canvas.legend.add(Symbol::Patch(colors::BLOCKED), "Blocked");
            }
            Some(level) if !self.mesh.settings().authored => {
                relief::draw(canvas, level, self.mesh.settings().height);
                opacity = 0.7;
            }
            _ => canvas.drawing.fill(frame, colors::VOID),
        }
        ground::draw(canvas, self.mesh, self.tint, opacity);
        if canvas.drawing.point_count() > MOST_GROUND_POINTS {
            canvas.drawing.marks = vec![Mark::Image(Vec2::ZERO, png::paint(&canvas.drawing))];
        }
    }

    /// The part of the level in which a story takes place.
    fn scene(&self, plot: &Plot) -> Bounds {
        const MARGIN: f32 = 6.0;
        const LEAST_WIDTH: f32 = 40.0;
        let whole = self.bounds();
        let trails = self
            .routes
            .iter()
            .flat_map(|route| route.legs.iter().flatten().copied().chain(route.missed_goal()));
        let points = trails.chain(plot.noises.iter().map(|(position, _)| *position));
        let action = Bounds::of(points.map(|point| point.clamp(whole.min, whole.max)));
        if action.is_empty() {
            return whole;
        }
        let scene = action.grown(((LEAST_WIDTH - action.size()) / 2.0).max(Vec3::splat(MARGIN)));
        Bounds::new(scene.min.max(whole.min), scene.max.min(whole.max))
    }

    /// The mesh, with as much of the level and of stray points as lies near it. A distant backdrop
    /// or a mistyped goal must not shrink the mesh to a dot.
    fn bounds(&self) -> Bounds {
        let mesh = Some(self.mesh.bounds()).filter(|bounds| !bounds.is_empty());
        let level = self.level.map(Level::bounds);
        let core = mesh.or(level).unwrap_or(Bounds::new(Vec3::ZERO, Vec3::ONE));
        let near = core.grown(Vec3::splat(core.size().max_element() * 0.5 + 5.0));
        let points =
            self.routes.iter().flat_map(|route| [Some(route.start), route.missed_goal()]).flatten();
        // Where agents have walked is no slip, and on moving frames it leads off the mesh.
        let core = core.union(Bounds::of(self.routes.iter().flat_map(|it| it.legs.concat())));
        let corners = level.into_iter().flat_map(|level| [level.min, level.max]);
        core.union(Bounds::of(points.chain(corners).map(|point| point.clamp(near.min, near.max))))
    }
}
