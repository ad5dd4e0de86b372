//! Scenarios as files and share codes.
