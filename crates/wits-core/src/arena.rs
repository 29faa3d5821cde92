use serde::{Deserialize, Deserializer, Serialize, de};

use crate::Handle;

/// Values behind generational [`Handle`]s, visited in slot order.
///
/// The order in which freed slots are used again is part of the state, so an arena that was cloned,
/// or saved and loaded, hands out the same handles as the original.
///
/// ```
/// use wits_core::Arena;
///
/// let mut crew = Arena::new();
/// let cook = crew.insert("cook");
/// assert_eq!(crew.remove(cook), Some("cook"));
///
/// let mate = crew.insert("mate");
/// assert_eq!(crew.get(cook), None);
/// assert_eq!(crew.get(mate), Some(&"mate"));
/// ```
#[derive(Debug, PartialEq, Serialize)]
pub struct Arena<T> {
    slots: Vec<Slot<T>>,
    /// Every free slot, once. The last is used first.
    free: Vec<u32>,
}

/// A generation, with the value if there is one. An `Option` would not do: stored formats cannot
/// tell `None` from `Some` of a value that is itself written as null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Slot<T> {
    Used(u32, T),
    Free(u32),
}

impl<T> Arena<T> {
    /// An arena with no values.
    pub const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a value.
    pub fn insert(&mut self, value: T) -> Handle<T> {
        self.insert_with(|_| value)
    }

    /// Adds a value that needs to know its own handle.
    pub(crate) fn insert_with(&mut self, make: impl FnOnce(Handle<T>) -> T) -> Handle<T> {
        let handle = match self.free.last() {
            Some(&slot) => {
                let (Slot::Free(generation) | Slot::Used(generation, _)) =
                    self.slots[slot as usize];
                Handle::new(slot, generation)
            }
            None => Handle::new(self.slots.len() as u32, 0),
        };
        let used = Slot::Used(handle.generation, make(handle));
        match self.free.pop() {
            Some(slot) => self.slots[slot as usize] = used,
            None => self.slots.push(used),
        }
        handle
    }

    /// Takes a value out, unless the handle is stale.
    pub fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.get(handle)?;
        self.free.push(handle.slot);
        let freed = Slot::Free(handle.generation.wrapping_add(1));
        match std::mem::replace(&mut self.slots[handle.slot()], freed) {
            Slot::Used(_, value) => Some(value),
            Slot::Free(_) => None,
        }
    }

    /// Whether the handle's value is still here.
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.get(handle).is_some()
    }

    /// The handle's value, unless the handle is stale.
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        match self.slots.get(handle.slot())? {
            Slot::Used(generation, value) if *generation == handle.generation => Some(value),
            _ => None,
        }
    }

    /// The handle's value, to change, unless the handle is stale.
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        match self.slots.get_mut(handle.slot())? {
            Slot::Used(generation, value) if *generation == handle.generation => Some(value),
            _ => None,
        }
    }

    /// Each value with its handle.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Handle<T>, &T)> + Clone {
        self.slots.iter().enumerate().filter_map(|(index, slot)| match slot {
            Slot::Used(generation, value) => Some((Handle::new(index as u32, *generation), value)),
            Slot::Free(_) => None,
        })
    }

    /// Each value, to change, with its handle.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = (Handle<T>, &mut T)> {
        self.part_mut().values()
    }

    /// All of it, as a part that can be divided among threads.
    pub fn part_mut(&mut self) -> ArenaPart<'_, T> {
        ArenaPart { first: 0, slots: &mut self.slots }
    }

    /// Each value's handle.
    pub fn handles(&self) -> impl DoubleEndedIterator<Item = Handle<T>> + Clone {
        self.iter().map(|(handle, _)| handle)
    }

    /// Each value.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }
}

/// A run of an [`Arena`]'s values, to change.
#[derive(Debug)]
#[doc(hidden)]
pub struct ArenaPart<'a, T> {
    first: usize,
    slots: &'a mut [Slot<T>],
}

impl<'a, T> ArenaPart<'a, T> {
    /// The most values that it may hold.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    /// Its first half and its second.
    pub fn halves(self) -> (Self, Self) {
        let middle = self.slots.len() / 2;
        let (before, after) = self.slots.split_at_mut(middle);
        (
            Self { first: self.first, slots: before },
            Self { first: self.first + middle, slots: after },
        )
    }

    /// The value at a place below [`slots`](Self::slots), with its handle, unless that is free.
    pub fn at(&mut self, place: usize) -> Option<(Handle<T>, &mut T)> {
        let Slot::Used(generation, value) = self.slots.get_mut(place)? else { return None };
        Some((Handle::new((self.first + place) as u32, *generation), value))
    }

    /// Has the processor start to load a place into its cache.
    pub fn prefetch(&self, place: usize) {
        crate::prefetch(self.slots.get(place..=place).unwrap_or_default());
    }

    /// Each value with its handle.
    pub fn values(self) -> impl DoubleEndedIterator<Item = (Handle<T>, &'a mut T)> {
        self.slots.iter_mut().enumerate().filter_map(move |(index, slot)| match slot {
            Slot::Used(generation, value) => {
                Some((Handle::new((self.first + index) as u32, *generation), value))
            }
            Slot::Free(_) => None,
        })
    }
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Clone> Clone for Arena<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), free: self.free.clone() }
    }

    /// Reuses the arena's allocations, and the values' own where their `clone_from` does.
    fn clone_from(&mut self, source: &Self) {
        self.slots.truncate(source.slots.len());
        let (shared, added) = source.slots.split_at(self.slots.len());
        for pair in self.slots.iter_mut().zip(shared) {
            match pair {
                (Slot::Used(generation, value), Slot::Used(source_generation, source_value)) => {
                    *generation = *source_generation;
                    value.clone_from(source_value);
                }
                (slot, source_slot) => *slot = source_slot.clone(),
            }
        }
        self.slots.extend_from_slice(added);
        self.free.clone_from(&source.free);
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Arena<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Unchecked<T> {
            slots: Vec<Slot<T>>,
            free: Vec<u32>,
        }

        let Unchecked { slots, free } = Unchecked::deserialize(deserializer)?;
        let mut listed = free.clone();
        listed.sort_unstable();
        let vacant = (0..).zip(&slots).filter(|(_, slot)| matches!(slot, Slot::Free(_)));
        if vacant.map(|(index, _): (u32, _)| index).eq(listed) {
            Ok(Self { slots, free })
        } else {
            Err(de::Error::custom("the list of free slots does not match the slots"))
        }
    }
}
