// RUN: weft-opt %s --allow-unregistered-dialect --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger=14
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-elementsattrs-with-hex-if-larger=2 --no-implicit-module
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-skip-regions --no-implicit-module

"x.top"() ({
  "x.constants"() {
    small = dense<[1, 2]> : tensor<2xi8>,
    large = dense<[1, 2, 3]> : tensor<3xi8>,
    splat = dense<4> : tensor<3xi8>,
    short = dense_resource<short> : tensor<1xi8>,
    tall = dense_resource<tall> : tensor<2xi8>} : () -> ()
}) : () -> ()

{-# dialect_resources: { builtin: { short: "0x0100000007", tall: "0x010000000708" } } #-}
