//! Reads a JSON Schema into [`Rules`], passing over what JSON Schema does not define, and refusing
//! what it defines but could not be enforced.

mod keywords;

use serde_json::Value;

use super::{Node, NodeId, Origin, ROOT, Rules, Types};
use crate::{
    SchemaError,
    json::{MAX_LEVELS, Path},
};

/// How many subschemas may apply to one value through each other.
const MAX_CHAIN: u8 = 32;

impl Rules {
    pub fn compile(schema: &Value, origin: Origin) -> Result<Self, SchemaError> {
        let rules =
            Self { nodes: Vec::new(), origin, fills: false, raw_schema: None, ignored: Vec::new() };
        let mut compiler = Compiler { schema, rules, targets: Vec::new(), error: None };
        compiler.reference("#");
        let mut done = 0;
        while let Some((pointer, target, id)) = compiler.targets.get(done).cloned() {
            done += 1;
            compiler.fill(
                id,
                target,
                Place { path: &Path::Root, base: &pointer, in_struct: false },
            );
            compiler.rules.nodes[id].shared |= id != ROOT;
        }
        if let Some(error) = compiler.error {
            return Err(error);
        }
        let mut rules = compiler.rules;
        let mut heights = vec![0; rules.nodes.len()];
        for id in 0..rules.nodes.len() {
            rules.chain(id, MAX_CHAIN, &mut heights).ok_or(SchemaError::Circular)?;
        }
        rules.drop_invalid_defaults();
        Ok(rules)
    }

    /// The longest run of subschemas that apply to one value from `id`, unless it exceeds `room`.
    fn chain(&self, id: NodeId, room: u8, heights: &mut [u8]) -> Option<u8> {
        if heights[id] == 0 {
            let (room, mut tallest) = (room.checked_sub(1)?, 0);
            for next in self[id].in_place().into_iter().chain(self[id].not) {
                tallest = tallest.max(self.chain(next, room, heights)?);
            }
            heights[id] = tallest + 1;
        }
        Some(heights[id]).filter(|&height| height <= room)
    }
}

struct Compiler<'s> {
    schema: &'s Value,
    rules: Rules,
    /// What references point at, compiled one after another so that long chains use no stack.
    targets: Vec<(String, &'s Value, NodeId)>,
    error: Option<SchemaError>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    /// The pointer to the reference target that `path` starts from.
    base: &'a str,
    path: &'a Path<'a>,
    /// Whether this describes only part of a struct, as a flattened enum's variant does.
    in_struct: bool,
}

impl Place<'_> {
    fn pointer(self) -> String {
        format!("{}{}", self.base, self.path.pointer())
    }
}

impl<'s> Compiler<'s> {
    /// A node with these rules alone.
    fn add(&mut self, types: Types, required: Vec<String>) -> NodeId {
        let node = self.rules.nodes.push_mut(Node::any());
        (node.types, node.required) = (types, required);
        self.rules.nodes.len() - 1
    }

    fn refuse(&mut self, place: Place) {
        self.error.get_or_insert(SchemaError::Keyword { path: place.pointer() });
    }

    fn reference(&mut self, reference: &str) -> Option<NodeId> {
        let pointer = pointer_of(reference)?;
        if let Some(&(_, _, id)) = self.targets.iter().find(|(known, ..)| *known == pointer) {
            self.rules.nodes[id].shared = true;
            return Some(id);
        }
        let (target, id) = (self.schema.pointer(&pointer)?, self.add(Types::ALL, Vec::new()));
        self.targets.push((pointer, target, id));
        Some(id)
    }

    fn subschema(&mut self, schema: &'s Value, place: Place) -> NodeId {
        let id = self.add(Types::ALL, Vec::new());
        self.fill(id, schema, place);
        id
    }

    fn fill(&mut self, id: NodeId, schema: &'s Value, place: Place) {
        let mut node = Node::any();
        match schema {
            _ if place.path.depth() > 2 * MAX_LEVELS => self.error = Some(SchemaError::Circular),
            Value::Bool(true) => {}
            Value::Bool(false) => node.types = Types::NONE,
            Value::Object(keywords) => self.keywords(&mut node, keywords, id == ROOT, place),
            _ => self.refuse(place),
        }
        node.required_places = node.required.iter().try_fold(0, |places, key| {
            let place = node.properties.iter().take(32).position(|(name, _)| name == key)?;
            Some(places | 1 << place)
        });
        node.shared = self.rules.nodes[id].shared;
        self.rules.nodes[id] = node;
    }
}

/// The JSON Pointer in a `$ref`, if that stays within the schema.
pub(crate) fn pointer_of(reference: &str) -> Option<String> {
    let fragment = reference.strip_prefix('#')?;
    String::from_utf8(percent_encoding::percent_decode_str(fragment).collect()).ok()
}
