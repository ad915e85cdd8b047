//! `--print-reference`: a Markdown manual of a tool's passes and dialects, made from their declarations.

use weft::declare::{Arity, ItemDef, OpDef, Presence, ValueField};
use weft_passes::prelude::*;

/// The manual.
pub fn manual(tool: &str, dialects: &[Dialect], passes: &[PassInfo]) -> String {
    let cx = Context::new(dialects.to_vec());
    let links: Vec<String> =
        cx.dialects().iter().map(|dialect| format!("[`{0}`](#{0})", dialect.name)).collect();
    let mut text = format!(
        "# Reference\n\nMade from the declarations by `{tool} --print-reference`. A field marked `?` is optional, and one \
         marked `...` is variadic.\n\n[Passes](#passes), {}\n\n## Passes\n\n| Pass | What it does | Options |\n|---|---|---|\n",
        links.join(", ")
    );
    let mut passes = passes.to_vec();
    passes.sort_by_key(|pass| pass.name);
    for pass in passes {
        let options = pass.options.iter().map(|option| format!("`{}`: {}", option.name, summary(option.doc)));
        text += &row([format!("`{}`", pass.name), pass.doc.into(), lines(options)]);
    }
    cx.dialects().into_iter().fold(text, |text, dialect| text + &chapter(dialect))
}

fn chapter(dialect: &Dialect) -> String {
    let mut text = format!("\n## {}\n", dialect.name);
    let mut items: Vec<&ItemDef> = dialect.types.iter().chain(dialect.attributes).copied().collect();
    items.sort_by_key(|item| (!item.is_type, item.name));
    if !items.is_empty() {
        text += "\n| Type or attribute | Meaning | Parameters |\n|---|---|---|\n";
    }
    for item in items {
        let parameters: Vec<String> = item.params.iter().map(|field| format!("`{}`", field.name)).collect();
        let name = format!("`{}{}`", if item.is_type { '!' } else { '#' }, item.name);
        text += &row([name, item.doc.into(), parameters.join(", ")]);
    }
    let mut ops: Vec<&OpDef> = dialect.all_ops().collect();
    ops.sort_by_key(|op| op.name);
    if !ops.is_empty() {
        text += "\n| Op | Meaning | Operands | Results | Properties |\n|---|---|---|---|---|\n";
    }
    for op in ops {
        let property = |field: &weft::declare::PropertyField| {
            format!("`{}{}`", field.name, if matches!(field.presence, Presence::Required) { "" } else { "?" })
        };
        let properties: Vec<String> = op.properties.iter().map(property).collect();
        text += &row([
            format!("`{}`", op.name),
            op.doc.into(),
            values(op.operands),
            values(op.results),
            properties.join(", "),
        ]);
    }
    text
}

fn values(fields: &[ValueField]) -> String {
    lines(fields.iter().map(|field| {
        let mark = match field.arity {
            Arity::One => "",
            Arity::Optional => "?",
            Arity::Variadic => "...",
        };
        format!("`{}{mark}`: {}", field.name, (field.describe)())
    }))
}

fn lines(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join("<br>")
}

fn row<const N: usize>(cells: [String; N]) -> String {
    format!("| {} |\n", cells.map(|cell| summary(&cell).replace('|', "\\|")).join(" | "))
}

/// The first paragraph of a doc comment, on one line.
pub fn summary(doc: &str) -> String {
    let lines = doc.trim().lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}
