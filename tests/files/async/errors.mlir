// RUN: weft-opt %s --async-to-async-runtime --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @wrong_yield(%x: i32) {
  // expected-error @+1 {{must yield one payload for each of its value results}}
  %t, %v = async.execute -> !async.value<f32> {
    async.yield %x : i32
  }
  return
}

// -----

func.func @token_as_operand(%t: !async.token) {
  // expected-error @+1 {{expected}}
  %u = async.execute (%t as %x: !async.token) {
    async.yield
  }
  return
}

// -----

func.func private @plain() -> !async.token

func.func @calls_plain() {
  // expected-error @+1 {{'plain' does not reference a valid async function}}
  %t = async.call @plain() : () -> !async.token
  return
}

// -----

func.func @no_count(%t: !async.token) {
  // expected-error @+1 {{needs a positive count}}
  async.runtime.add_ref %t {count = 0 : i64} : !async.token
  return
}

// -----

async.func @await_in_unknown_region(%t: !async.token) -> !async.token {
  // expected-error @+2 {{holds an await or an assertion}}
  // expected-note @+1 {{only the ops of 'scf'}}
  "other.repeat"() ({
    async.await %t : !async.token
    "other.end"() : () -> ()
  }) : () -> ()
  return
}
