//! The memory of a module's global variables.

use std::collections::BTreeMap;
use std::ops::Range;

use memmap2::MmapMut;
use weft_dialects::llvm;
use weft_ir::prelude::*;

use super::constant;
use super::layouts::Layouts;

/// A part of a global that code must compute: an address, or an expression.
pub(super) struct Patch {
    pub address: usize,
    pub value: Value,
}

/// The variables, with every plain constant in place.
pub(super) struct Globals {
    pub memory: MmapMut,
    pub addresses: Vec<usize>,
    pub patches: Vec<Patch>,
}

impl Globals {
    pub fn new(ir: &Ir, globals: &[llvm::Global]) -> Result<Self> {
        let mut measured = Layouts::default();
        let measure = |global: &llvm::Global| {
            measured
                .of(ir, global.global_type(ir))
                .and_then(|layout| layout.aligned_to(global.alignment(ir)))
                .map_err(|error| error.or_on(ir, **global))
        };
        let layouts: Vec<llvm::Layout> = globals.iter().map(measure).collect::<Result<_>>()?;
        let room = layouts
            .iter()
            .fold(1u64, |room, layout| room.saturating_add(layout.size).saturating_add(layout.align));
        let mut memory = MmapMut::map_anon(room as usize).map_err(|error| {
            let largest = globals.iter().zip(&layouts).max_by_key(|(_, layout)| layout.size);
            let error = Diagnostic::new(format_args!("needs more memory than there is: {error}"));
            largest.into_iter().fold(error, |error, (global, _)| error.or_on(ir, **global))
        })?;
        let base = memory.as_mut_ptr() as usize;
        let (mut addresses, mut patches, mut end) = (Vec::new(), Vec::new(), base);
        for (&global, layout) in globals.iter().zip(layouts) {
            let address = end.next_multiple_of(layout.align as usize);
            // Two variables never share an address.
            end = address + layout.size.max(1) as usize;
            let mut image = Image {
                ir,
                layouts: &mut measured,
                bytes: &mut memory[address - base..end - base],
                patches: Vec::new(),
                computed: BTreeMap::new(),
            };
            image.initialize(global).map_err(|error| error.or_on(ir, *global))?;
            patches.extend(
                image.patches.into_iter().map(|(offset, value)| Patch { address: address + offset, value }),
            );
            addresses.push(address);
        }
        Ok(Self { memory, addresses, patches })
    }
}

/// The first value of one global.
struct Image<'a> {
    ir: &'a Ir,
    layouts: &'a mut Layouts,
    bytes: &'a mut [u8],
    /// What code must store, and at which offset.
    patches: Vec<(usize, Value)>,
    /// The end of each range of bytes that those cover, by its start.
    computed: BTreeMap<usize, usize>,
}

impl Image<'_> {
    fn initialize(&mut self, global: llvm::Global) -> Result {
        match (global.value(self.ir), llvm::initial_value(self.ir, global.initializer(self.ir))) {
            (Some(value), _) => {
                constant::write(self.ir, self.layouts, value, global.global_type(self.ir), self.bytes)
            }
            (None, Some(value)) => self.write(value, 0),
            (None, None) => Ok(()),
        }
    }

    fn compute(&mut self, value: Value, range: Range<usize>) {
        self.patches.push((range.start, value));
        // Members nest, so a range either lies inside an earlier one or swallows those that it meets.
        if self.computed.range(..=range.start).next_back().is_none_or(|(_, &end)| end < range.end) {
            self.computed.extract_if(range.clone(), |_, _| true).for_each(drop);
            self.computed.insert(range.start, range.end);
        }
    }

    fn is_computed(&self, range: Range<usize>) -> bool {
        self.computed.range(..range.end).next_back().is_some_and(|(_, &end)| end > range.start)
    }

    /// Follows a chain of insertions directly, since the whole may be too large for registers.
    fn write(&mut self, mut value: Value, offset: usize) -> Result {
        let (ir, mut insertions) = (self.ir, Vec::new());
        while let Some(insertion) = value.defined_by::<llvm::InsertValue>(ir) {
            insertions.push(insertion);
            value = insertion.container(ir);
        }
        let (ty, size) = (value.ty(ir), self.layouts.of(ir, value.ty(ir))?.size as usize);
        match value.constant(ir).filter(|constant| {
            !constant.is::<FlatSymbolRefAttr>(ir) && !constant.is::<llvm::DsoLocalEquivalentAttr>(ir)
        }) {
            Some(constant) => {
                constant::write(ir, self.layouts, constant, ty, &mut self.bytes[offset..][..size])?
            }
            None => self.compute(value, offset..offset + size),
        }
        for insertion in insertions.into_iter().rev() {
            let (mut member, mut start) = (ty, offset);
            for &index in insertion.position(ir).elements(ir) {
                let (inner, distance) = self.layouts.member(ir, member, index as u64)?;
                (member, start) = (inner, start + distance as usize);
            }
            let range = start..start + self.layouts.of(ir, member)?.size as usize;
            let inserted = insertion.value(ir);
            // Code stores in order, after every constant is in place. So it must also store whatever
            // overwrites a part that it has computed.
            if self.is_computed(range.clone()) {
                self.compute(inserted, range);
            } else {
                self.bytes[range].fill(0);
                weft_ir::with_stack(|| self.write(inserted, start))?;
            }
        }
        Ok(())
    }
}
