//! What DetourTileCache asks of its host, each in its fastest form: scratch memory from a bump
//! allocator as in RecastDemo, and layers that are stored without compression.

use std::ffi::c_void;
use std::{ptr, slice};

use recastnavigation_sys::*;

use super::WALKABLE;
use super::owned::Owned;

/// Scratch for one tile, in blocks of 16 bytes so that every allocation is aligned.
const ARENA_BLOCKS: usize = 1 << 16;

struct Arena {
    blocks: Vec<u128>,
    used: usize,
}

pub struct Hooks {
    pub allocator: Owned<dtTileCacheAlloc>,
    pub compressor: Owned<dtTileCacheCompressor>,
    pub finisher: Owned<dtTileCacheMeshProcess>,
    _arena: Owned<Arena>,
}

impl Hooks {
    pub fn new() -> Self {
        let arena = Box::new(Arena { blocks: vec![0; ARENA_BLOCKS], used: 0 });
        let none = ptr::null_mut();
        // SAFETY: each object is paired with its own free function. The arena is dropped after the
        // allocator that points to it, and the other callbacks ignore their object.
        unsafe {
            let arena = Owned::new(Box::into_raw(arena), drop_arena);
            let allocator = CreateForwardedTileCacheAlloc(
                arena.get().cast(),
                Some(reset),
                Some(allocate),
                Some(keep),
            );
            let compressor =
                CreateForwardedTileCacheCompressor(none, Some(same_size), Some(copy), Some(copy));
            let finisher = CreateForwardedTileCacheMeshProcess(none, Some(mark_walkable));
            Self {
                allocator: Owned::new(allocator, DeleteTileCacheAlloc),
                compressor: Owned::new(compressor, DeleteTileCacheCompressor),
                finisher: Owned::new(finisher, DeleteTileCacheMeshProcess),
                _arena: arena,
            }
        }
    }
}

unsafe extern "C" fn drop_arena(arena: *mut Arena) {
    // SAFETY: the pointer came from `Box::into_raw`, and is freed once.
    drop(unsafe { Box::from_raw(arena) });
}

unsafe extern "C" fn reset(arena: *mut c_void) {
    // SAFETY: the allocator was made with a pointer to a live arena.
    unsafe { (*arena.cast::<Arena>()).used = 0 }
}

unsafe extern "C" fn allocate(arena: *mut c_void, bytes: usize) -> *mut c_void {
    // SAFETY: the allocator was made with a pointer to a live arena, which only it uses.
    let arena = unsafe { &mut *arena.cast::<Arena>() };
    let first = arena.used;
    arena.used += bytes.div_ceil(size_of::<u128>());
    if arena.used > ARENA_BLOCKS {
        return ptr::null_mut();
    }
    arena.blocks.as_mut_ptr().wrapping_add(first).cast()
}

extern "C" fn keep(_arena: *mut c_void, _allocation: *mut c_void) {}

extern "C" fn same_size(_object: *mut c_void, size: i32) -> i32 {
    size
}

unsafe extern "C" fn copy(
    _object: *mut c_void,
    source: *const u8,
    size: i32,
    target: *mut u8,
    room: i32,
    written: *mut i32,
) -> dtStatus {
    if size > room {
        return DT_FAILURE | DT_BUFFER_TOO_SMALL;
    }
    // SAFETY: the cache passes two separate buffers with their sizes, and a place for the count.
    unsafe {
        target.copy_from_nonoverlapping(source, size as usize);
        *written = size;
    }
    DT_SUCCESS
}

unsafe extern "C" fn mark_walkable(
    _object: *mut c_void,
    params: *mut dtNavMeshCreateParams,
    _areas: *mut u8,
    flags: *mut u16,
) {
    // SAFETY: the cache passes one flag for each polygon of `params`.
    unsafe { slice::from_raw_parts_mut(flags, (*params).polyCount as usize).fill(WALKABLE) }
}
