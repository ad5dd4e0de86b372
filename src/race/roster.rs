//! The driver behind each algorithm's name.

use super::{Algorithm, LaneSettings};
use crate::{
    explore,
    search::{CircularQueue, Driver, Heap, LinkedQueue, QueueKind, Search, Stack},
};

/// Whether anyone will look inside a lane's frontier. The order of the search is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Insides {
    /// Use the textbook structure, which the inspector can draw.
    Shown,
    /// Use whatever is fastest.
    Hidden,
}

impl LaneSettings {
    /// The driver that these settings describe.
    pub fn driver(&self, _insides: Insides) -> Box<dyn Driver> {
        let rules = self.rules();
        match self.algo {
            Algorithm::Dfs => Box::new(Search::new(Stack::default(), rules)),
            Algorithm::Bfs => match self.queue {
                QueueKind::Array => Box::new(Search::new(CircularQueue::default(), rules)),
                QueueKind::List => Box::new(Search::new(LinkedQueue::default(), rules)),
            },
            Algorithm::Astar | Algorithm::Dijkstra | Algorithm::Greedy => {
                Box::new(Search::new(Heap::new(self.ties), rules))
            }
            Algorithm::Bidirectional | Algorithm::Jps => unimplemented!(),
            Algorithm::Scout => explore::scout(self.heading, self.turn_penalty),
            Algorithm::Surveyor => explore::surveyor(self.heading, self.turn_penalty),
            Algorithm::Tremaux => explore::tremaux(self.heading, self.turn_penalty),
            Algorithm::WallLeft => explore::wall_follower(explore::Hand::Left, self.heading, self.turn_penalty),
            Algorithm::WallRight => explore::wall_follower(explore::Hand::Right, self.heading, self.turn_penalty),
        }
    }
}
