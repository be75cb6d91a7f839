//! Data files, read exactly.
