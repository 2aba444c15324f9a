//! A map of which a changed copy is cheap, however large it is.

use std::sync::Arc;

use rustc_hash::FxHashMap;

const SHARDS: usize = 64;

/// Its keys are hashes. Copies share each shard until they change it.
#[derive(Clone, Debug)]
pub(crate) struct Shards<V>([Arc<FxHashMap<u64, V>>; SHARDS]);

impl<V> Default for Shards<V> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<V> Shards<V> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let shard = |_| FxHashMap::with_capacity_and_hasher(capacity / SHARDS, Default::default());
        Self(std::array::from_fn(shard).map(Arc::new))
    }

    pub(crate) fn get(&self, key: u64) -> Option<&V> {
        self.0[shard_of(key)].get(&key)
    }
}

impl<V: Clone + Default + PartialEq> Shards<V> {
    /// Changes a value. The default one stands for none, both before and after.
    pub(crate) fn update(&mut self, key: u64, change: impl FnOnce(&mut V)) {
        let shard = Arc::make_mut(&mut self.0[shard_of(key)]);
        let value = shard.entry(key).or_default();
        change(value);
        if *value == V::default() {
            shard.remove(&key);
        }
    }
}

fn shard_of(key: u64) -> usize {
    (key >> 32) as usize % SHARDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_a_copy_leaves_the_original_alone() {
        let mut original = Shards::<u32>::default();
        original.update(7, |it| *it += 1);
        let mut copy = original.clone();
        copy.update(7, |it| *it -= 1);
        copy.update(u64::MAX, |it| *it = 5);
        let values = |map: &Shards<u32>| [7, u64::MAX].map(|it| map.get(it).copied());
        assert_eq!(values(&original), [Some(1), None]);
        assert_eq!(values(&copy), [None, Some(5)]);
    }
}
