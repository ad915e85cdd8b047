// RUN: weft-opt %s --allow-unregistered-dialect --inline=default-pipeline= --split-input-file

func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^yes, ^no
^yes:
  return %a : i32
^no:
  return %b : i32
}

// Several blocks fit in a function, but not in a loop's body.
func.func @caller(%c: i1, %a: i32, %n: index) -> i32 {
  %b = call @pick(%c, %a, %a) : (i1, i32, i32) -> i32
  %r = scf.for %i = %n to %n step %n iter_args(%x = %b) -> i32 {
    %y = func.call @pick(%c, %x, %a) : (i1, i32, i32) -> i32
    scf.yield %y : i32
  }
  return %r : i32
}

// -----

func.func private @gone() { return }
func.func private @forever() { call @forever() : () -> ()  return }
func.func private @refuses() attributes {no_inline} { return }
func.func private @unknown() { "t.op"() : () -> ()  return }
func.func private @stack() { %m = memref.alloca() : memref<64xi8>  return }

func.func @caller(%n: index) {
  call @gone() : () -> ()
  call @forever() : () -> ()
  call @refuses() : () -> ()
  call @unknown() : () -> ()
  scf.for %i = %n to %n step %n { func.call @stack() : () -> () }
  return
}
