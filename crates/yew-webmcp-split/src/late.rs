//! Lets the first module point at a function without holding it.
//!
//! The splitter keeps every function whose address the first module takes. The library marks, by
//! their names, those that it never calls before the second module is there, and has two empty
//! tables that the second module refers to. Here each marked function's relocations move from where
//! its address is taken into one of those tables. The splitter then sends the function wherever the
//! table goes, and writes its new address there, from where it is copied back.

use std::{collections::BTreeMap, ops::Range};

use anyhow::{Context, Result, bail, ensure};
use memchr::memmem;
use wasm_encoder::{Encode, Module, RawSection};
use wasmparser::{
    KnownCustom, Linking, Parser, Payload, RelocationEntry, RelocationType, SymbolInfo,
};

/// What a marked function's name holds, and what its table starts with. The library has the same.
const ENTRIES: &str = "webmcp_late_entry";
pub const SHIMS: &str = "webmcp_late_shims";
const HEADER_BYTES: usize = 20;
const TABLE_SLOTS: usize = 4_096;

/// A module whose relocations have moved.
pub struct Rewired {
    sections: Vec<(u8, Vec<u8>)>,
    sites: Vec<Site>,
}

/// A place that takes a marked function's address.
struct Site {
    section: usize,
    offset: usize,
    kind: RelocationType,
    table: &'static str,
    slot: usize,
}

impl Rewired {
    pub fn new(wasm: &[u8]) -> Result<Self> {
        let (mut sections, mut marked, mut relocations) = (Vec::new(), BTreeMap::new(), Vec::new());
        let mut data = None;
        for payload in Parser::new(0).parse_all(wasm) {
            let payload = payload?;
            match &payload {
                Payload::DataSection(_) => data = Some(sections.len()),
                Payload::CustomSection(section) => match section.as_known() {
                    KnownCustom::Linking(linking) => {
                        marked = marked_symbols(linking.subsections())?
                    }
                    KnownCustom::Reloc(reader) => {
                        let entries: Vec<_> =
                            reader.entries().into_iter().collect::<Result<_, _>>()?;
                        relocations.push((
                            sections.len(),
                            section.name(),
                            reader.section_index() as usize,
                            entries,
                        ));
                    }
                    _ => {}
                },
                _ => {}
            }
            if let Some((id, Range { start, end })) = payload.as_section() {
                sections.push((id, wasm[start as usize..end as usize].to_vec()));
            }
        }
        ensure!(!marked.is_empty(), "the app has no tools, or has nothing of yew-webmcp's to move");
        let data = data.context("the module has no data")?;

        let (mut sites, mut tables) = (Vec::new(), BTreeMap::<_, Vec<u32>>::new());
        for (_, _, section, entries) in &mut relocations {
            entries.retain(|entry| {
                let takes_address = matches!(
                    entry.ty,
                    RelocationType::TableIndexSleb | RelocationType::TableIndexI32
                );
                let Some(&table) = marked.get(&entry.index).filter(|_| takes_address) else {
                    return true;
                };
                let symbols = tables.entry(table).or_default();
                sites.push(Site {
                    section: *section,
                    offset: entry.offset as usize,
                    kind: entry.ty,
                    table,
                    slot: symbols.len(),
                });
                symbols.push(entry.index);
                false
            });
        }
        for (index, name, section, mut entries) in relocations {
            for (table, symbols) in tables.iter().filter(|_| section == data) {
                ensure!(
                    symbols.len() <= TABLE_SLOTS,
                    "the app has over {TABLE_SLOTS} handlers and schema types"
                );
                let start = first_slot(&sections[data].1, table)
                    .context("the library's table is missing")?;
                entries.extend(symbols.iter().enumerate().map(|(slot, &index)| RelocationEntry {
                    ty: RelocationType::TableIndexI32,
                    offset: (start + 4 * slot) as u32,
                    index,
                    addend: 0,
                }));
            }
            entries.sort_by_key(|entry| entry.offset);
            sections[index].1 = relocation_section(name, section, &entries);
        }
        Ok(Self { sections, sites })
    }

    /// Gives each site the address that its function has in `modules`, and says whether any changed.
    pub fn copy_addresses(&mut self, modules: &[&[u8]]) -> Result<bool> {
        let mut changed = false;
        for site in &self.sites {
            let slot = |module: &&[u8]| {
                let start = first_slot(module, site.table)? + 4 * site.slot;
                Some(u32::from_le_bytes(*module.get(start..)?.first_chunk()?))
            };
            let Some(address @ 1..) = modules.iter().find_map(slot) else {
                bail!("the splitter has lost a table")
            };
            let bytes = match site.kind {
                RelocationType::TableIndexI32 => address.to_le_bytes().to_vec(),
                // The linker pads these to five bytes.
                _ => (0..5)
                    .map(|byte| (address >> (7 * byte)) as u8 & 0x7f | u8::from(byte < 4) << 7)
                    .collect(),
            };
            let place = &mut self.sections[site.section].1[site.offset..][..bytes.len()];
            changed |= *place != *bytes;
            place.copy_from_slice(&bytes);
        }
        Ok(changed)
    }

    pub fn to_wasm(&self) -> Vec<u8> {
        let mut module = Module::new();
        for (id, data) in &self.sections {
            module.section(&RawSection { id: *id, data });
        }
        module.finish()
    }
}

/// Where the slots of `table` start in `bytes`, if they hold it.
pub fn first_slot(bytes: &[u8], table: &str) -> Option<usize> {
    memmem::find(bytes, format!("<{table}/>").as_bytes()).map(|start| start + HEADER_BYTES)
}

/// The table of each marked function, by its symbol's index.
fn marked_symbols<'a>(
    linking: impl Iterator<Item = wasmparser::Result<Linking<'a>>>,
) -> Result<BTreeMap<u32, &'static str>> {
    let mut marked = BTreeMap::new();
    for subsection in linking {
        let Linking::SymbolTable(symbols) = subsection? else { continue };
        for (index, symbol) in (0..).zip(symbols) {
            if let SymbolInfo::Func { name: Some(name), .. } = symbol? {
                marked.extend(
                    [ENTRIES, SHIMS]
                        .into_iter()
                        .find(|mark| name.contains(mark))
                        .map(|table| (index, table)),
                );
            }
        }
    }
    Ok(marked)
}

fn relocation_section(name: &str, target: usize, entries: &[RelocationEntry]) -> Vec<u8> {
    let mut bytes = Vec::new();
    name.encode(&mut bytes);
    target.encode(&mut bytes);
    entries.len().encode(&mut bytes);
    for entry in entries {
        bytes.push(entry.ty as u8);
        entry.offset.encode(&mut bytes);
        entry.index.encode(&mut bytes);
        if entry.ty.addend_kind() != wasmparser::RelocAddendKind::None {
            entry.addend.encode(&mut bytes);
        }
    }
    bytes
}
