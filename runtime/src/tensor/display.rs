//! Writing a tensor as an MLIR attribute.

use std::fmt::{self, Display, Formatter, LowerExp};

use super::{DataType, Element, Tensor};

/// `dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>`, with every element written out and no digit lost.
impl Display for Tensor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("dense<")?;
        match self.data_type() {
            // Brackets cannot show the sizes that follow a zero.
            _ if self.shape().iter().rev().skip(1).any(|&size| size == 0) => Ok(()),
            DataType::F32 => nested(f, self, |f, x: &f32| {
                float(f, x, x.is_finite(), format_args!("{:#010X}", x.to_bits()))
            }),
            DataType::F64 => nested(f, self, |f, x: &f64| {
                float(f, x, x.is_finite(), format_args!("{:#018X}", x.to_bits()))
            }),
            DataType::I32 => nested(f, self, |f, x: &i32| write!(f, "{x}")),
            DataType::I64 => nested(f, self, |f, x: &i64| write!(f, "{x}")),
            DataType::Bool => nested(f, self, |f, x: &bool| write!(f, "{x}")),
            DataType::String => nested(f, self, |f, x: &Vec<u8>| string(f, x)),
            DataType::Resource | DataType::Variant => f.write_str("..."),
        }?;
        f.write_str("> : tensor<")?;
        self.shape().iter().try_for_each(|size| write!(f, "{size}x"))?;
        write!(f, "{}>", self.data_type())
    }
}

fn nested<T: Element>(
    f: &mut Formatter,
    tensor: &Tensor,
    each: fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    let elements = tensor.elements::<T>().unwrap_or_default();
    // How many elements lie within one pair of brackets at each depth. An empty list counts as one.
    let spans: Vec<usize> = (tensor.shape().iter().rev())
        .scan(1, |span, &size| {
            *span *= size.max(1);
            Some(*span)
        })
        .collect();
    let brackets = |bracket: &str, position: usize| {
        bracket.repeat(spans.iter().take_while(|&&span| position.is_multiple_of(span)).count())
    };
    for position in 0..spans.last().copied().unwrap_or(1) {
        write!(f, "{}{}", if position == 0 { "" } else { ", " }, brackets("[", position))?;
        elements.get(position).map_or(Ok(()), |element| each(f, element))?;
        f.write_str(&brackets("]", position + 1))?;
    }
    Ok(())
}

/// MLIR has no words for infinities and NaNs, and writes their `bits`.
fn float(f: &mut Formatter, number: &dyn LowerExp, is_finite: bool, bits: fmt::Arguments) -> fmt::Result {
    let shortest = format!("{number:e}");
    let Some((digits, exponent)) = shortest.split_once('e').filter(|_| is_finite) else {
        return f.write_fmt(bits);
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    write!(f, "{whole}.{fraction:0<6}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
}

fn string(f: &mut Formatter, bytes: &[u8]) -> fmt::Result {
    f.write_str("\"")?;
    bytes.iter().try_for_each(|&byte| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => write!(f, "{}", char::from(byte)),
        _ => write!(f, "\\{byte:02X}"),
    })?;
    f.write_str("\"")
}
