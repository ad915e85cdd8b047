// RUN: weft-opt %s --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1" | weft-run

func.func @show(%zero: f32, %minus_zero: f32, %tie: f32, %least: f8E8M0FNU, %n: i32, %d: i32) {
  %maximum = arith.maximumf %zero, %minus_zero : f32
  vector.print %maximum : f32
  %minimum = arith.minimumf %minus_zero, %zero : f32
  vector.print %minimum : f32
  %brain = arith.truncf %tie : f32 to bf16
  %brain_back = arith.extf %brain : bf16 to f32
  vector.print %brain_back : f32
  %power = arith.extf %least : f8E8M0FNU to f32
  vector.print %power : f32
  %scale = arith.constant 100.0 : f32
  %scaled = arith.scaling_truncf %tie, %scale : f32, f32 to f4E2M1FN
  %scaled_back = arith.scaling_extf %scaled, %scale : f4E2M1FN, f32 to f32
  vector.print %scaled_back : f32
  %up = arith.ceildivsi %n, %d : i32
  vector.print %up : i32
  %down = arith.floordivsi %n, %d : i32
  vector.print %down : i32
  return
}

func.func @main() {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %tie = arith.constant 259.0 : f32
  %least = arith.constant 0x00 : f8E8M0FNU
  %n = arith.constant -7 : i32
  %d = arith.constant 2 : i32
  call @show(%zero, %minus_zero, %tie, %least, %n, %d) : (f32, f32, f32, f8E8M0FNU, i32, i32) -> ()
  return
}
