// RUN: not weft-opt %s --split-input-file --verify-diagnostics 2>&1

// expected-warning @below {{never comes}}
func.func private @fine()

// -----

func.func @surprise()
