//! Many random mazes, and their statistics.
