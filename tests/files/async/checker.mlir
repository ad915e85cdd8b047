// RUN: weft-opt %s --verify-ref-counts --split-input-file --verify-diagnostics

// expected-note @+1 {{the !async.token is defined here}}
func.func @leak_on_one_edge(%c: i1, %t: !async.token) {
  // expected-note @+1 {{on the path where 'cf.cond_br' goes to successor #1}}
  cf.cond_br %c, ^drop, ^leave
^drop:
  async.runtime.drop_ref %t {count = 1 : i64} : !async.token
  cf.br ^leave
^leave:
  // expected-error @+1 {{leaks a reference}}
  return
}

// -----

func.func private @take(!async.token)

// expected-note @+1 {{defined here}}
func.func @dropped_after_a_call(%t: !async.token) {
  call @take(%t) : (!async.token) -> ()
  // expected-error @+1 {{releases a reference twice}}
  async.runtime.drop_ref %t {count = 1 : i64} : !async.token
  return
}

// -----

func.func @choice_outlives_its_operands(%c: i1, %a: !async.token, %b: !async.token) {
  // expected-note @+1 {{defined here}}
  %t = arith.select %c, %a, %b : !async.token
  async.runtime.await %t : !async.token
  async.runtime.drop_ref %a {count = 1 : i64} : !async.token
  // expected-error @+1 {{uses a value after its release}}
  async.runtime.await %t : !async.token
  async.runtime.drop_ref %b {count = 1 : i64} : !async.token
  return
}

// -----

// expected-note @+1 {{defined here}}
func.func @added_on_each_trip(%t: !async.token, %c: i1) {
  cf.br ^loop
^loop:
  async.runtime.add_ref %t {count = 1 : i64} : !async.token
  // expected-note @+2 {{goes to successor #0}}
  // expected-note @+1 {{goes to successor #1}}
  cf.cond_br %c, ^loop, ^leave
^leave:
  async.runtime.drop_ref %t {count = 2 : i64} : !async.token
  // expected-error @+1 {{leaks a reference}}
  return
}

// -----

func.func @not_lowered() {
  // expected-error @+2 {{must be lowered before references are counted}}
  // expected-note @+1 {{run async-to-async-runtime first}}
  %t = async.execute {
    async.yield
  }
  return
}
