//! Counts a long file's triangles and vertices before it is decoded, many times as fast as reading them.

use wits_core::Error;

use crate::level::{check_triangle_count, check_vertex_count};

/// The bytes between two checks. A shorter file cannot pass a limit.
const STRETCH: usize = 1 << 24;

/// It counts too few where faces are continued, so the reader counts their triangles again.
pub(super) fn check(bytes: &[u8]) -> Result<(), Error> {
    let (mut triangles, mut vertices) = (0, 0);
    // The line's keyword if that is one letter, and how many words it has had.
    let (mut keyword, mut words, mut is_in_word) = (0, 0_u32, false);
    for stretch in bytes.chunks(STRETCH).filter(|_| bytes.len() > STRETCH) {
        for &byte in stretch {
            match byte {
                // The other half of a character in UTF-16.
                0 => {}
                b'\n' | b'\r' => (words, is_in_word) = (0, false),
                _ if byte <= b' ' => is_in_word = false,
                _ if is_in_word => keyword = if words == 1 { 0 } else { keyword },
                _ => {
                    (words, is_in_word) = (words + 1, true);
                    keyword = if words == 1 || byte == b'#' {
                        byte.to_ascii_lowercase()
                    } else {
                        keyword
                    };
                    triangles += u64::from(keyword == b'f' && words > 3);
                    vertices += u64::from(keyword == b'v' && words == 2);
                }
            }
        }
        check_triangle_count(triangles)?;
        check_vertex_count(vertices)?;
    }
    Ok(())
}
