//! Compresses blocks on another thread, so that no tick waits for that.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use lz4_flex::block::{compress_into, get_maximum_output_size};

use super::block::Head;

/// A smaller block is not worth a thread.
const LEAST_SHARED: usize = 64 << 10;

/// A block on its way to the bytes that a file holds of it.
pub(super) enum Packing {
    Busy(JoinHandle<Option<Packed>>),
    Done(Option<Packed>),
}

/// A buffer, and how many of its bytes are the block's.
pub(super) type Packed = (Vec<u8>, usize);

impl Packing {
    /// Where there are no threads, as in WebAssembly, it does the work at once. It takes a buffer to
    /// use again, since mapping fresh memory holds up the other threads too.
    pub(super) fn start(head: Head, entries: Arc<Vec<u8>>, mut buffer: Vec<u8>) -> Self {
        let worker = (entries.len() >= LEAST_SHARED).then(|| {
            let (entries, buffer) = (entries.clone(), std::mem::take(&mut buffer));
            Builder::new().spawn(move || pack(head, &entries, buffer)).ok()
        });
        worker.flatten().map_or_else(|| Self::Done(pack(head, &entries, buffer)), Self::Busy)
    }

    pub(super) fn is_done(&self) -> bool {
        if let Self::Busy(worker) = self { worker.is_finished() } else { true }
    }

    pub(super) fn wait(self) -> Option<Packed> {
        match self {
            Self::Busy(worker) => worker.join().ok()?,
            Self::Done(bytes) => bytes,
        }
    }
}

fn pack(mut head: Head, entries: &[u8], mut bytes: Vec<u8>) -> Option<Packed> {
    bytes.resize(bytes.len().max(Head::LENGTH + get_maximum_output_size(entries.len())), 0);
    let (start, body) = bytes.split_at_mut(Head::LENGTH);
    let length = if entries.is_empty() { 0 } else { compress_into(entries, body).ok()? };
    (head.plain_length, head.packed_length) = (entries.len() as u32, length as u32);
    head.packed_checksum = crc32fast::hash(&body[..length]);
    start.copy_from_slice(&head.to_bytes());
    Some((bytes, Head::LENGTH + length))
}
