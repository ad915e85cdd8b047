//! Spelling out `sparse` attributes, which no back end can store as they are.

use weft_ir::prelude::*;

/// The bytes of each element of the `sparse` attribute with these parts. The caller bounds the size of `ty`.
pub(crate) fn expand(cx: &Context, ty: Type, indices: Attribute, values: Attribute) -> Option<Vec<u8>> {
    let (indices, values) = (indices.cast::<DenseElementsAttr>(cx)?, values.cast::<DenseElementsAttr>(cx)?);
    let (shape, size) = (ty.ranked_shape(cx)?, DenseElementsAttr::element_size(cx, ty.element_or_self(cx))?);
    let (mut bytes, mut filled) = (vec![0; ty.element_count(cx)? as usize * size], Set::default());
    let mut coordinates = indices.elements(cx).filter_map(|index| index.cast::<IntegerAttr>(cx));
    for value in values.bytes(cx).chunks(size).cycle().take(values.ty(cx).element_count(cx)? as usize) {
        let place =
            shape.iter().try_fold(0, |place, size| Some(place * size + coordinates.next()?.value(cx)))?;
        // An element that is listed twice has its first value.
        if filled.insert(place) {
            bytes.get_mut(place as usize * size..)?.get_mut(..size)?.copy_from_slice(value);
        }
    }
    Some(bytes)
}
