//! Compresses blocks on another thread, so that no tick waits for that.

use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use lz4_flex::block::{compress_into, get_maximum_output_size};

use super::block::Head;

/// A smaller block is not worth a thread.
const LEAST_SHARED: usize = 64 << 10;

/// A block on its way to the bytes that a file holds of it.
pub(super) enum Packing {
    Busy(JoinHandle<Option<Vec<u8>>>),
    Done(Option<Vec<u8>>),
}

impl Packing {
    /// Where there are no threads, as in WebAssembly, it does the work at once.
    pub(super) fn start(head: Head, entries: Arc<Vec<u8>>) -> Self {
        let shared = (entries.len() >= LEAST_SHARED).then(|| entries.clone());
        let worker = shared.and_then(|it| Builder::new().spawn(move || pack(head, &it)).ok());
        worker.map_or_else(|| Self::Done(pack(head, &entries)), Self::Busy)
    }

    pub(super) fn is_done(&self) -> bool {
        if let Self::Busy(worker) = self { worker.is_finished() } else { true }
    }

    pub(super) fn wait(self) -> Option<Vec<u8>> {
        match self {
            Self::Busy(worker) => worker.join().ok()?,
            Self::Done(bytes) => bytes,
        }
    }
}

fn pack(mut head: Head, entries: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = vec![0; Head::LENGTH + get_maximum_output_size(entries.len())];
    let (start, body) = bytes.split_at_mut(Head::LENGTH);
    let length = if entries.is_empty() { 0 } else { compress_into(entries, body).ok()? };
    (head.plain_length, head.packed_length) = (entries.len() as u32, length as u32);
    head.packed_checksum = crc32fast::hash(&body[..length]);
    start.copy_from_slice(&head.to_bytes());
    bytes.truncate(Head::LENGTH + length);
    Some(bytes)
}
