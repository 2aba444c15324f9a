use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use skywright_schema::Kind;
use skywright_syntax::{Node, NodeId};

use skywright_universe::Definition;

/// Names a conversation in a way that lasts through edits, even one written inside a mission.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConversationName {
    /// The kind of object that it is written in, which may be the conversation itself.
    pub owner_kind: Kind,
    /// The name of that object.
    pub owner: Arc<str>,
    /// The line that it stands under, such as `on offer`. Empty directly under its owner.
    pub occasion: String,
    /// How many earlier conversations of the same owner have the same occasion.
    pub ordinal: usize,
}

/// That of a conversation which is defined by itself.
impl From<Arc<str>> for ConversationName {
    fn from(owner: Arc<str>) -> Self {
        Self {
            owner_kind: Kind::Conversation,
            owner,
            occasion: String::new(),
            ordinal: 0,
        }
    }
}

impl fmt::Display for ConversationName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.owner)?;
        if !self.occasion.is_empty() {
            write!(formatter, " · {}", self.occasion)?;
        }
        if self.ordinal > 0 {
            write!(formatter, " ({})", self.ordinal + 1)?;
        }
        Ok(())
    }
}

/// Where a conversation is written out.
#[derive(Clone, Debug)]
pub struct ConversationSite {
    /// Its name.
    pub name: ConversationName,
    /// Its `conversation` node.
    pub node: NodeId,
}

/// How many conversations each occasion of each definition has had so far.
pub(crate) type Ordinals<'tree> = BTreeMap<(NodeId, &'tree str), usize>;

impl ConversationSite {
    pub(crate) fn new<'tree>(
        node: Node<'tree>,
        owner: &Definition,
        ordinals: &mut Ordinals<'tree>,
    ) -> Self {
        let parent = node.parent().filter(|parent| parent.id() != owner.node);
        let occasion = parent.map_or("", Node::text);
        let ordinal = ordinals
            .entry((owner.node, occasion))
            .and_modify(|it| *it += 1)
            .or_default();
        let name = ConversationName {
            owner_kind: owner.kind,
            owner: Arc::clone(&owner.name),
            occasion: occasion.to_owned(),
            ordinal: *ordinal,
        };
        Self {
            name,
            node: node.id(),
        }
    }
}
