//! Prints the value of the expression that it is given: `ring '97: 2 ^10 3 *'`.

fn main() -> weft::Result {
    println!("{}", ring::evaluate(&std::env::args().nth(1).unwrap_or_default())?);
    Ok(())
}
