//! The head of a block.

/// The most bytes that a block may hold before it is compressed.
pub(super) const LARGEST_BLOCK: usize = 128 << 20;

/// What precedes a block's compressed entries. A head with no entries ends the file.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Head {
    pub(super) first_tick: u64,
    pub(super) last_tick: u64,
    /// How many blocks come before it, so that a missing one shows.
    pub(super) number: u32,
    pub(super) plain_length: u32,
    pub(super) packed_length: u32,
    pub(super) packed_checksum: u32,
}

impl Head {
    pub(super) const LENGTH: usize = 36;

    pub(super) fn to_bytes(self) -> [u8; Self::LENGTH] {
        let mut bytes = [0; Self::LENGTH];
        bytes[..8].copy_from_slice(&self.first_tick.to_le_bytes());
        bytes[8..16].copy_from_slice(&self.last_tick.to_le_bytes());
        let words = [self.number, self.plain_length, self.packed_length, self.packed_checksum];
        bytes[16..32].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
        let checksum = crc32fast::hash(&bytes[..32]);
        bytes[32..].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// `None` if its checksum does not match.
    pub(super) fn from_bytes(bytes: &[u8; Self::LENGTH]) -> Option<Self> {
        let long = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        (word(8) == crc32fast::hash(&bytes[..32])).then(|| Self {
            first_tick: long(0),
            last_tick: long(1),
            number: word(4),
            plain_length: word(5),
            packed_length: word(6),
            packed_checksum: word(7),
        })
    }

    pub(super) fn is_end(self) -> bool {
        self.plain_length == 0
    }

    /// Whether a writer could have claimed its sizes. LZ4 packs at most 255 bytes into one.
    pub(super) fn has_likely_sizes(self) -> bool {
        let (plain, packed) = (u64::from(self.plain_length), u64::from(self.packed_length));
        plain <= (LARGEST_BLOCK as u64).min(packed * 255) && packed <= plain * 2 + 32
    }
}
