//! Micromouse in seconds: the motion model, and the host for mms solvers.
