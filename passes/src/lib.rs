//! Weft's pass manager, rewrite drivers, analyses, transforms and lowerings.
