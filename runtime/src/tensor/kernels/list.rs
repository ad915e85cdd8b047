//! Lists of tensors. A list is a value: changing one that is shared copies it.

use super::join::stack;
use super::prelude::*;
use super::reshape::fits;
use super::slice::unstack;

/// A shape that may be known only in part, with -1 for a size that is not; `None` for any rank.
type Pattern = Option<Vec<i64>>;

/// What a tensor of `!tf_type.variant` holds.
#[derive(Clone)]
pub struct List {
    /// An item that was never set reads as zeros.
    pub(in crate::tensor) items: Vec<Option<SharedTensor>>,
    item_shape: Pattern,
}

impl List {
    pub(in crate::tensor) fn of(items: impl IntoIterator<Item = SharedTensor>) -> Self {
        Self { items: items.into_iter().map(Some).collect(), item_shape: None }
    }

    fn check(&self, shape: &[usize]) -> Result {
        match &self.item_shape {
            Some(pattern) if !fits(shape, pattern) => {
                Err(error!("an item of shape {shape:?} does not fit {pattern:?}"))
            }
            _ => Ok(()),
        }
    }

    /// The shape of an item that is not set, from the list, the op's `hint` and the items that are.
    fn shape_of_unset(&self, hint: &Tensor) -> Result<Shape> {
        let mut known = merged(self.item_shape.clone(), pattern_in(hint)?)?;
        if known.as_ref().is_none_or(|sizes| sizes.contains(&-1)) {
            for item in self.items.iter().flatten() {
                known = merged(known, Some(item.shape().iter().map(|&size| size as i64).collect()))?;
            }
        }
        let shape = known.and_then(|sizes| sizes.into_iter().map(|number| size(number).ok()).collect());
        shape.ok_or_else(|| error!("the shape of the list's items is not known"))
    }
}

fn pattern_in(tensor: &Tensor) -> Result<Pattern> {
    let sizes = integers(tensor)?;
    let is_valid = if tensor.rank() == 0 { sizes[0] == -1 } else { sizes.iter().all(|&size| size >= -1) };
    ensure!(is_valid, "{sizes:?} is not the shape of an item");
    Ok((tensor.rank() > 0).then(|| sizes.into_vec()))
}

fn merged(a: Pattern, b: Pattern) -> Result<Pattern> {
    let (Some(left), Some(right)) = (&a, &b) else { return Ok(a.or(b)) };
    let agrees = left.len() == right.len() && left.iter().zip(right).all(|(&x, &y)| x == y || x.min(y) == -1);
    ensure!(agrees, "the item shapes {left:?} and {right:?} are incompatible");
    Ok(Some(left.iter().zip(right).map(|(&x, &y)| x.max(y)).collect()))
}

pub(super) fn register(kernels: &mut Kernels) {
    let reserve = |shape: &Tensor, length: usize| -> Result<Tensor> {
        Ok(Tensor::of_list(List {
            items: vec![None; element_count(&[length])?],
            item_shape: pattern_in(shape)?,
        }))
    };
    kernels.register("EmptyTensorList", move |_| kernel(move |[shape, _]| reserve(&shape, 0)));
    kernels.register("TensorListReserve", move |_| {
        kernel(move |[shape, length]| reserve(&shape, size(integer(&length)?)?))
    });
    kernels.register("TensorListFromTensor", |_| {
        kernel(|[x, shape]| {
            let list = List { item_shape: pattern_in(&shape)?, ..List::of(unstack(&x, axis(0, x.rank())?)?) };
            list.check(&x.shape()[1..]).map(|()| Tensor::of_list(list))
        })
    });
    kernels.register("TensorListLength", |_| {
        kernel(|[list]| of_integers(DataType::I32, &[], &[list.list()?.items.len()]))
    });
    kernels.register("TensorListGetItem", |node| {
        let data_type = node.data_type("element_dtype")?;
        kernel(move |[list, position, hint]| {
            let list = list.list()?;
            match &list.items[index(integer(&position)?, list.items.len())?] {
                Some(item) => Ok(item.clone()),
                None => Ok(zeros(item_type(list, data_type)?, &list.shape_of_unset(&hint)?)?.into()),
            }
        })
    });
    kernels.register("TensorListSetItem", |node| {
        let grows = node.flag("resize_if_index_out_of_bounds")? == Some(true);
        kernel(move |[list, position, item]| set(list, integer(&position)?, item, grows))
    });
    kernels.register("TensorListPushBack", |_| {
        kernel(|[list, item]| {
            list.list().map(|list| list.items.len() as i64).and_then(|end| set(list, end, item, true))
        })
    });
    kernels.register("TensorListStack", |node| {
        let (data_type, length) =
            (node.data_type("element_dtype")?, node.integer("num_elements")?.unwrap_or(-1));
        kernel(move |[list, hint]| {
            let list = list.list()?;
            let actual = list.items.len();
            ensure!(
                length == -1 || length == actual as i64,
                "expected a list of {length} items, not {actual}"
            );
            stack_items(list, &hint, data_type)
        })
    });
}

/// The element type that the op states, or else that of any item.
fn item_type(list: &List, stated: Option<DataType>) -> Result<DataType> {
    required(
        stated.or_else(|| list.items.iter().flatten().next().map(|item| item.data_type())),
        "element_dtype",
    )
}

fn set(mut tensor: SharedTensor, position: i64, item: SharedTensor, grows: bool) -> Result<SharedTensor> {
    let list = tensor.make_mut().list_mut()?;
    list.check(item.shape())?;
    if grows && position >= list.items.len() as i64 {
        list.items.resize(element_count(&[size(position)? + 1])?, None);
    }
    let position = index(position, list.items.len())?;
    list.items[position] = Some(item);
    Ok(tensor)
}

fn stack_items(list: &List, hint: &Tensor, data_type: Option<DataType>) -> Result<Tensor> {
    let (data_type, mut shape) = (item_type(list, data_type)?, list.shape_of_unset(hint)?);
    if list.items.is_empty() {
        shape.insert(0, 0);
        return zeros(data_type, &shape);
    }
    let blank = SharedTensor::from(zeros(data_type, &shape)?);
    stack(&list.items.iter().map(|item| item.as_ref().unwrap_or(&blank).clone()).collect::<Vec<_>>(), 0)
}
