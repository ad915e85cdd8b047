//! weft-opt, weft-translate and weft-run, as programs and as a library.
