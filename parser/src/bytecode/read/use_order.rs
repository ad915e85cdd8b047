//! Putting the uses of values in the order that the writer had them in.

use smallvec::SmallVec;
use weft_ir::prelude::*;

use super::Cursor;

/// How the uses of one value differ from their natural order, in which the last in the file is first.
/// Each pair is a natural position and the position that the use has instead.
pub(super) type Moves = Vec<(usize, usize)>;

/// The moves for some of `count` values, each with its position among them.
pub(super) fn read_moves(data: &mut Cursor, count: usize) -> Result<Vec<(usize, Moves)>> {
    let one = |data: &mut Cursor| {
        let position = if count > 1 { data.index()? } else { 0 };
        let (length, are_pairs) = data.flagged()?;
        let numbers: SmallVec<[usize; 8]> = (0..length).map(|_| data.index()).collect::<Result<_>>()?;
        if position >= count || (are_pairs && length % 2 == 1) {
            return Err(data.corrupt("an order of uses is malformed"));
        }
        let pairs = numbers.chunks_exact(2).map(|pair| (pair[1], pair[0]));
        Ok((
            position,
            if are_pairs { pairs.collect() } else { numbers.iter().copied().enumerate().collect() },
        ))
    };
    if count > 1 { data.list(one) } else { Ok(vec![one(data)?]) }
}

/// Orders the uses of each value, all of which are inside `root`.
pub(super) fn apply(rw: &mut Rewriter, root: Op, orders: Map<Value, Moves>) -> Result {
    if orders.is_empty() {
        return Ok(());
    }
    let mut uses: Map<Value, SmallVec<[Use; 4]>> =
        orders.keys().map(|&value| (value, SmallVec::new())).collect();
    for op in root.walk(rw) {
        for (index, value) in op.operands(rw).enumerate() {
            uses.get_mut(&value).into_iter().for_each(|list| list.push(Use { op, index }));
        }
    }
    for (value, natural) in uses {
        let mut places: SmallVec<[usize; 8]> = (0..natural.len()).collect();
        let mut is_valid =
            orders[&value].iter().all(|&(from, to)| places.get_mut(from).map(|place| *place = to).is_some());
        let mut ordered: SmallVec<[(usize, Use); 8]> =
            places.into_iter().zip(natural.into_iter().rev()).collect();
        ordered.sort_unstable_by_key(|&(place, _)| place);
        is_valid &= ordered.iter().enumerate().all(|(expected, &(place, _))| place == expected);
        ensure!(is_valid, "corrupt bytecode: an order of uses does not match the uses");
        // Setting an operand makes it the first use.
        ordered.into_iter().rev().for_each(|(_, Use { op, index })| rw.set_operand(op, index, value));
    }
    Ok(())
}
