//! Reads arrays of numbers out of a document's buffers, trusting none of its offsets or counts.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;
use std::rc::Rc;

use wits_core::{Error, ErrorKind};

use super::schema::{Accessor, Document, Extensions};
use super::{container, damaged, lookup};

pub(super) struct Accessors<'a> {
    document: &'a Document,
    binary_chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    /// Fetched on first use, so that a missing file of animations does not matter.
    fetched: BTreeMap<u32, Rc<Vec<u8>>>,
    files: container::Fetched,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(
        document: &'a Document,
        binary_chunk: Option<&'a [u8]>,
        folder: Option<&'a Path>,
    ) -> Self {
        Self { document, binary_chunk, folder, fetched: BTreeMap::new(), files: BTreeMap::new() }
    }

    /// An accessor of 3- or 4-vectors, as floats or quantized.
    pub(super) fn vectors<const N: usize>(&mut self, index: u32) -> Result<Vec<[f32; N]>, Error> {
        let accessor = self.accessor(index, &format!("VEC{N}"))?;
        let component = Component::from_code(accessor.component_type)?;
        self.elements(accessor, component, |bytes| component.number(bytes, accessor.normalized))
    }

    pub(super) fn indices(&mut self, index: u32) -> Result<Vec<u32>, Error> {
        let accessor = self.accessor(index, "SCALAR")?;
        let component = Component::for_indices(accessor.component_type)?;
        Ok(self.elements::<_, 1>(accessor, component, unsigned)?.into_flattened())
    }

    /// Refuses data that an extension has encoded, unless the file says that it works without.
    pub(super) fn check_readable(
        &self,
        extensions: &Extensions,
        has_plain_data: bool,
    ) -> Result<(), Error> {
        for name in extensions.keys().filter(|name| !name.contains("material")) {
            let is_required = self.document.extensions_required.contains(name);
            let message = match name.as_str() {
                _ if has_plain_data && !is_required => continue,
                "KHR_draco_mesh_compression" => {
                    format!("the geometry is compressed with Draco ({name})")
                }
                "EXT_meshopt_compression" | "KHR_meshopt_compression" => {
                    format!("the geometry is compressed with meshopt ({name})")
                }
                _ if is_required => format!("the geometry needs the extension {name}"),
                _ => continue,
            };
            return Err(Error::new(ErrorKind::Unsupported, format!("{message}, which Wits does not read")).with_help(
                "export the level again without mesh compression, or unpack it with `gltf-transform copy IN.glb OUT.glb`",
            ));
        }
        Ok(())
    }

    fn accessor(&self, index: u32, shape: &str) -> Result<&'a Accessor, Error> {
        let accessor = lookup(&self.document.accessors, index, "accessor")?;
        self.check_readable(&accessor.extensions, accessor.buffer_view.is_some())?;
        if accessor.shape != shape {
            return Err(damaged(format!(
                "accessor {index} holds {} where {shape} is needed",
                accessor.shape
            )));
        }
        Ok(accessor)
    }

    fn elements<T: Copy + Default, const N: usize>(
        &mut self,
        accessor: &Accessor,
        component: Component,
        decode: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<[T; N]>, Error> {
        let size = component.size();
        let element =
            |bytes: &[u8]| std::array::from_fn(|axis| decode(&bytes[axis * size..][..size]));
        let mut elements: Vec<[T; N]> = match accessor.buffer_view {
            Some(view) => self
                .slices(view, accessor.byte_offset, accessor.count, size * N)?
                .map(element)
                .collect(),
            None => vec![[T::default(); N]; accessor.count as usize],
        };

        if let Some(sparse) = &accessor.sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let index_size = Component::for_indices(indices.component_type)?.size();
            let places: Vec<u32> = self
                .slices(indices.buffer_view, indices.byte_offset, sparse.count, index_size)?
                .map(unsigned)
                .collect();
            let values =
                self.slices(values.buffer_view, values.byte_offset, sparse.count, size * N)?;
            for (place, bytes) in places.into_iter().zip(values) {
                let slot = elements.get_mut(place as usize);
                *slot
                    .ok_or_else(|| damaged("a sparse accessor sets an element beyond its end"))? =
                    element(bytes);
            }
        }
        Ok(elements)
    }

    /// The bytes of each of `count` elements in a buffer view.
    fn slices(
        &mut self,
        index: u32,
        offset: u32,
        count: u32,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, Error> {
        let view = lookup(&self.document.buffer_views, index, "buffer view")?;
        let buffer = lookup(&self.document.buffers, view.buffer, "buffer")?;
        let binary_chunk = self.binary_chunk.filter(|_| view.buffer == 0);
        self.check_readable(&view.extensions, buffer.uri.is_some() || binary_chunk.is_some())?;

        let bytes = match (&buffer.uri, self.fetched.entry(view.buffer)) {
            (Some(_), Entry::Occupied(entry)) => entry.into_mut().as_slice(),
            (Some(uri), Entry::Vacant(entry)) => {
                entry.insert(container::fetch(uri, self.folder, &mut self.files)?)
            }
            (None, _) => binary_chunk
                .ok_or_else(|| damaged(format!("buffer {} has no data", view.buffer)))?,
        };
        let bytes = bytes
            .get(view.byte_offset as usize..)
            .and_then(|rest| rest.get(..view.byte_length as usize));
        let bytes = bytes.ok_or_else(|| {
            damaged(format!("buffer {} is too short for buffer view {index}", view.buffer))
        })?;

        let stride =
            view.byte_stride.filter(|&stride| stride > 0).map_or(size, |stride| stride as usize);
        let needed =
            count.checked_sub(1).map_or(0, |last| u64::from(last) * stride as u64 + size as u64);
        match bytes.get(offset as usize..) {
            Some(bytes) if stride >= size && needed <= bytes.len() as u64 => {
                Ok(bytes.chunks(stride).take(count as usize).map(move |element| &element[..size]))
            }
            _ => Err(damaged(format!(
                "an accessor's {count} elements do not fit in buffer view {index}"
            ))),
        }
    }
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self, Error> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(damaged(format!("{code} is not a component type"))),
        })
    }

    fn for_indices(code: u32) -> Result<Self, Error> {
        match Self::from_code(code)? {
            component @ (Self::U8 | Self::U16 | Self::U32) => Ok(component),
            _ => Err(damaged(format!("indices cannot have the component type {code}"))),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn number(self, bytes: &[u8], is_normalized: bool) -> f32 {
        let bits = unsigned(bytes);
        let (value, largest) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
            Self::U8 => (bits as f32, f32::from(u8::MAX)),
            Self::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
            Self::U16 => (bits as f32, f32::from(u16::MAX)),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if is_normalized { (value / largest).max(-1.0) } else { value }
    }
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}
