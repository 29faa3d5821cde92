//! The container of the binary files that Wits writes, such as navmeshes and saves.
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | The format's magic word |
//! | 4 | The format's version |
//! | 8 | The length of the body |
//! | 4 | CRC-32 of the 20 bytes above |
//! | length | The body, as CBOR with named fields, so that later versions can add some |
//! | 4 | CRC-32 of the body |
//!
//! Numbers in the header and the checksums are little-endian. The header has a checksum of its own
//! so that an altered version or length is not mistaken for a newer or a cut-off file.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind};

const HEADER_LENGTH: usize = 24;
const CHECKSUM_LENGTH: usize = 4;

/// One kind of stored file.
///
/// ```
/// use wits_core::stored::Format;
///
/// const SCORES: Format = Format { name: "score table", magic: *b"MYSCORES", version: 1 };
///
/// let bytes = SCORES.encode(&vec![12.5, f32::INFINITY])?;
/// assert_eq!(SCORES.decode::<Vec<f32>>(&bytes)?, [12.5, f32::INFINITY]);
/// assert!(SCORES.decode::<Vec<f32>>(&bytes[..30]).is_err());
/// # Ok::<(), wits_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// What messages call such a file: "navmesh" gives "this is not a navmesh file".
    pub name: &'static str,
    /// The bytes that every such file starts with.
    pub magic: [u8; 8],
    /// The version that is written, and the newest that is read.
    pub version: u32,
}

impl Format {
    /// Whether the bytes start with this format's magic word. They may still be damaged.
    pub fn recognizes(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.magic)
    }

    /// The bytes of a file that holds the value. Floats keep every bit.
    pub fn encode<T: Serialize + ?Sized>(&self, value: &T) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; HEADER_LENGTH];
        ciborium::into_writer(value, &mut bytes).map_err(|cause| {
            let reason = match cause {
                ciborium::ser::Error::Value(reason) => reason,
                ciborium::ser::Error::Io(cause) => cause.to_string(),
            };
            Error::invalid(format!("cannot encode the {} file: {reason}", self.name))
        })?;

        let (header, body) = bytes.split_at_mut(HEADER_LENGTH);
        header[..8].copy_from_slice(&self.magic);
        header[8..12].copy_from_slice(&self.version.to_le_bytes());
        header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
        let (header_checksum, body_checksum) = (checksum(&header[..20]), checksum(body));
        header[20..].copy_from_slice(&header_checksum);
        bytes.extend(body_checksum);
        Ok(bytes)
    }

    /// The value in a file of this version or an older one.
    ///
    /// Another kind of file is an [`ErrorKind::Parse`] error, a newer version is
    /// [`ErrorKind::Unsupported`], and a file that is cut off or altered is [`ErrorKind::Damaged`].
    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Error> {
        use ciborium::de::Error::{Io, RecursionLimitExceeded, Semantic, Syntax};

        ciborium::from_reader(self.checked_body(bytes)?).map_err(|cause| {
            let reason = match &cause {
                Semantic(_, reason) => reason,
                RecursionLimitExceeded => "it is nested too deeply",
                Io(_) | Syntax(_) => "it is not valid CBOR",
            };
            self.damaged(&format!("has contents that cannot be read: {reason}"))
        })
    }

    /// As [`decode`](Self::decode), where more bytes may follow. Also gives the number that it took.
    pub(crate) fn decode_start<T: DeserializeOwned>(
        &self,
        bytes: &[u8],
    ) -> Result<(T, usize), Error> {
        let body = bytes.get(12..20).map_or(0, little_endian);
        let length = body.saturating_add((HEADER_LENGTH + CHECKSUM_LENGTH) as u64);
        let length = length.min(bytes.len() as u64) as usize;
        Ok((self.decode(&bytes[..length])?, length))
    }

    fn checked_body<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], Error> {
        let altered = || self.damaged("was altered: its checksum does not match");
        let name = self.name;
        if bytes.is_empty() {
            return Err(self.damaged("is empty"));
        }
        if !self.recognizes(bytes) && !self.magic.starts_with(bytes) {
            return Err(Error::new(ErrorKind::Parse, format!("this is not a {name} file")));
        }
        let Some((header, rest)) = bytes.split_at_checked(HEADER_LENGTH) else {
            return Err(self.damaged("is cut off inside its header"));
        };
        if header[20..] != checksum(&header[..20]) {
            return Err(altered());
        }

        let version = little_endian(&header[8..12]);
        if version == 0 {
            return Err(self.damaged("was altered: there is no format version 0"));
        } else if version > u64::from(self.version) {
            let message = format!(
                "the {name} file has format version {version}, newer than the {} that this program reads",
                self.version
            );
            return Err(Error::new(ErrorKind::Unsupported, message)
                .with_help("open it with a newer release of Wits"));
        }

        let framing = (HEADER_LENGTH + CHECKSUM_LENGTH) as u64;
        let expected = little_endian(&header[12..20]).saturating_add(framing);
        let found = bytes.len() as u64;
        if found < expected {
            return Err(
                self.damaged(&format!("is cut off: it has {found} of its {expected} bytes"))
            );
        }
        if found > expected {
            return Err(self.damaged(&format!("was altered: it has {found} bytes, not {expected}")));
        }
        let (body, body_checksum) = rest.split_at(rest.len() - CHECKSUM_LENGTH);
        if body_checksum == checksum(body) { Ok(body) } else { Err(altered()) }
    }

    fn damaged(&self, fault: &str) -> Error {
        Error::new(ErrorKind::Damaged, format!("the {} file {fault}", self.name))
            .with_help("restore it from a copy, or write it again")
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_LENGTH] {
    crc32fast::hash(bytes).to_le_bytes()
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The bytes of a value that will be part of a stored file, but whose type only its owner knows.
pub fn pack<T: Serialize>(value: &T) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).ok().map(|()| bytes)
}

/// The value that [`pack`] gave these bytes for, if it is of this type.
pub fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    ciborium::from_reader(bytes).ok()
}
