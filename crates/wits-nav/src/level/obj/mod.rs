//! Wavefront OBJ files.

mod size;
mod words;

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use wits_core::{Error, ErrorKind, files};

use super::polygon::{MOST_CORNERS, triangulate};
use super::{DEFAULT_NAME, ImportSettings, Level, Part, check_triangle_count};
use words::Words;

pub(super) fn read(bytes: &[u8], settings: &ImportSettings) -> Result<Level, Error> {
    size::check(bytes)?;
    let text = &*files::decode_text(bytes)?;
    let (mut file, mut words) = (ObjFile::default(), Words::new(text));
    loop {
        file.read_statement(&mut words, settings)?;
        if !words.next_statement() {
            return file.into_level();
        }
    }
}

#[derive(Default)]
struct ObjFile<'a> {
    vertices: Vec<Vec3>,
    /// The corners of all faces, counted from 0.
    corners: Vec<u32>,
    /// Each face's stretch of `corners`.
    faces: Vec<Range<usize>>,
    /// The labels that the next face gets.
    labels: Labels<'a>,
    /// The faces, in stretches with the same labels.
    runs: Vec<(Labels<'a>, Range<usize>)>,
    are_labels_changed: bool,
    /// The highest corner that was ahead of the vertices, and its place. They may yet follow.
    farthest_ahead: Option<(u32, Words<'a>)>,
}

/// Names as last stated; empty if none was.
#[derive(Clone, Copy, Default)]
struct Labels<'a> {
    object: &'a str,
    group: &'a str,
    material: &'a str,
}

impl<'a> ObjFile<'a> {
    fn read_statement(
        &mut self,
        words: &mut Words<'a>,
        settings: &ImportSettings,
    ) -> Result<(), Error> {
        let Some(keyword) = words.next_word() else { return Ok(()) };
        let label = match keyword {
            "v" | "V" => return self.read_vertex(words, settings),
            "f" | "F" => return self.read_face(words),
            "o" | "O" => &mut self.labels.object,
            "g" | "G" => &mut self.labels.group,
            _ if keyword.eq_ignore_ascii_case("usemtl") => &mut self.labels.material,
            "curv2" => return Ok(()),
            // A backslash at the end of a path continues no line.
            _ if keyword.eq_ignore_ascii_case("mtllib") => {
                words.name();
                return Ok(());
            }
            // Exporters add statements of their own. What is not even a word may be a mangled
            // vertex, and to skip one would shift every index after it.
            _ if keyword.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') => {
                return Ok(());
            }
            _ => {
                return Err(words
                    .fault(format!("expected an OBJ statement, found {}", quoted(keyword)))
                    .with_help(
                        "a line starts with a word such as v or f, or with # for a comment",
                    ));
            }
        };
        *label = words.name();
        self.are_labels_changed = true;
        Ok(())
    }

    fn read_vertex(
        &mut self,
        words: &mut Words<'a>,
        settings: &ImportSettings,
    ) -> Result<(), Error> {
        let mut point = [0.0; 3];
        for (count, coordinate) in point.iter_mut().enumerate() {
            let Some(word) = words.next_word() else {
                return Err(
                    words.fault(format!("a vertex needs 3 coordinates, but this one has {count}"))
                );
            };
            *coordinate =
                word.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
                    let error =
                        words.fault(format!("expected a finite number, found {}", quoted(word)));
                    if word.contains(',') {
                        error.with_help(
                            "write decimals with a point, and only spaces between numbers",
                        )
                    } else {
                        error
                    }
                })?;
        }
        let placed = settings.place(point.into());
        if !placed.is_finite() {
            return Err(words
                .fault(format!("this vertex is too far out at a scale of {:e}", settings.scale)));
        }
        self.vertices.push(placed);
        Ok(())
    }

    fn read_face(&mut self, words: &mut Words<'a>) -> Result<(), Error> {
        let (start, at_keyword) = (self.corners.len(), *words);
        while let Some(word) = words.next_word() {
            let corner = self.vertex_of(word, words)?;
            let is_farthest = |(farthest, _)| corner > farthest;
            if corner as usize >= self.vertices.len() && self.farthest_ahead.is_none_or(is_farthest)
            {
                self.farthest_ahead = Some((corner, *words));
            }
            self.corners.push(corner);
            if self.corners.len() - start > MOST_CORNERS {
                return Err(at_keyword.fault(format!("a face has at most {MOST_CORNERS} corners")));
            }
        }
        let count = self.corners.len() - start;
        if count < 3 {
            return Err(at_keyword.fault(format!(
                "a face needs 3 to {MOST_CORNERS} corners, but this one has {count}"
            )));
        }

        self.faces.push(start..self.corners.len());
        check_triangle_count((self.corners.len() - 2 * self.faces.len()) as u64)?;
        let end = self.faces.len();
        match self.runs.last_mut() {
            Some((_, run)) if !self.are_labels_changed => run.end = end,
            _ => self.runs.push((self.labels, end - 1..end)),
        }
        self.are_labels_changed = false;
        Ok(())
    }

    /// The vertex of a corner written as `v`, `v/vt`, `v//vn` or `v/vt/vn`.
    #[inline]
    fn vertex_of(&self, word: &str, place: &Words<'a>) -> Result<u32, Error> {
        let number = &word[..word.bytes().position(|byte| byte == b'/').unwrap_or(word.len())];
        let count = self.vertices.len();
        match number.parse::<i32>() {
            Ok(number @ 1..) => Ok(number as u32 - 1),
            Ok(0) => {
                Err(place.fault("the face uses vertex 0").with_help("OBJ counts vertices from 1"))
            }
            Ok(back) => count
                .checked_sub(back.unsigned_abs() as usize)
                .map(|index| index as u32)
                .ok_or_else(|| {
                    place.fault(format!(
                        "the face uses vertex {back}, but only {count} vertices come before it"
                    ))
                }),
            Err(_) => Err(place.fault(format!("expected a vertex number, found {}", quoted(word)))),
        }
    }

    fn into_level(self) -> Result<Level, Error> {
        let count = self.vertices.len();
        if let Some((corner, place)) =
            self.farthest_ahead.filter(|&(corner, _)| corner as usize >= count)
        {
            let number = corner + 1;
            return Err(place.fault(format!(
                "the face uses vertex {number}, but the file has {count} vertices"
            )));
        }

        let mut level = Level::new();
        let mut renumbered = vec![None; count];
        for (name, runs) in self.runs_by_part() {
            level.add(name, self.part_of(&runs, &mut renumbered))?;
        }
        if level.triangle_count() == 0 {
            return Err(Error::new(ErrorKind::Invalid, "the file has no triangles")
                .with_help("export polygon faces (lines that start with f); points, lines and curves are not read"));
        }
        Ok(level)
    }

    /// Each part's name and runs, in the order in which the names first appear.
    fn runs_by_part(&self) -> Vec<(&'a str, Vec<u32>)> {
        // Where there are objects, exporters use groups for materials or smoothing.
        let has_objects = self.runs.iter().any(|(labels, _)| !labels.object.is_empty());
        let mut parts: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for (run, (labels, _)) in (0..).zip(&self.runs) {
            let name = if has_objects { labels.object } else { labels.group };
            parts.entry(if name.is_empty() { DEFAULT_NAME } else { name }).or_default().push(run);
        }
        let mut parts = Vec::from_iter(parts);
        parts.sort_by_key(|(_, runs)| runs[0]);
        parts
    }

    /// A part with only the vertices that its faces use. `renumbered` is scratch, all `None`.
    fn part_of(&self, runs: &[u32], renumbered: &mut [Option<u32>]) -> Part {
        let (mut triangles, mut materials) = (Vec::new(), Vec::new());
        for &run in runs {
            let (labels, faces) = &self.runs[run as usize];
            for face in &self.faces[faces.clone()] {
                triangulate(&self.vertices, &self.corners[face.clone()], &mut triangles);
            }
            materials.resize(triangles.len(), (!labels.material.is_empty()).then_some(run));
        }

        let mut used = Vec::new();
        for corner in triangles.as_flattened_mut() {
            *corner = *renumbered[*corner as usize].get_or_insert_with(|| {
                used.push(*corner as usize);
                used.len() as u32 - 1
            });
        }
        used.iter().for_each(|&vertex| renumbered[vertex] = None);
        Part::with_valid_indices(
            used.iter().map(|&vertex| self.vertices[vertex]).collect(),
            triangles,
        )
        .with_materials(materials, |run| self.runs[run as usize].0.material)
    }
}

fn quoted(word: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    format!("{:?}", word.chars().take(MOST_CHARACTERS).collect::<String>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_triangle_keeps_the_material_of_its_face() {
        let text = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3\nusemtl unused\nusemtl mud\nf 1 2 3 4\n\
                    usemtl road\nf 1 2 3\nusemtl mud\nf 1 2 3\nusemtl\nf 1 2 3";
        let level = super::read(text.as_bytes(), &Default::default()).unwrap();
        let part = level.parts().next().unwrap();
        assert_eq!(part.material_names(), ["mud", "road"]);
        let indices: Vec<_> = (0..6).map(|triangle| part.material_index(triangle)).collect();
        assert_eq!(indices, [None, Some(0), Some(0), Some(1), Some(0), None]);
    }
}
