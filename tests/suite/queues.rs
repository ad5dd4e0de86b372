//! Both queues against `VecDeque`.

use std::collections::VecDeque;

use legwork::search::{CircularQueue, LinkedQueue};
use proptest::prelude::*;

use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    /// Bursts of adds and removes wrap round, double while wrapped, run dry and refill.
    #[test]
    fn queues_behave_like_the_standard_one(bursts in prop::collection::vec((any::<bool>(), 1..12usize), 0..40)) {
        let (mut array, mut list, mut model) = (CircularQueue::default(), LinkedQueue::default(), VecDeque::new());
        for (number, adding) in bursts.into_iter().flat_map(|(adding, times)| vec![adding; times]).enumerate() {
            if adding {
                array.add(number.to_string());
                list.add(number.to_string());
                model.push_back(number.to_string());
            } else {
                let expected = model.pop_front();
                prop_assert_eq!((array.remove(), list.remove()), (expected.clone(), expected));
            }
            prop_assert_eq!((array.peek(), list.peek()), (model.front(), model.front()));
            prop_assert_eq!((array.size(), list.size()), (model.len(), model.len()));
        }
    }
}
