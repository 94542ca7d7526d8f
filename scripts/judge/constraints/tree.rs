//! Binary trees in LeetCode's level order, and trees as lists of edges.

use super::bounds::Interval;
use super::value::TermValue;
use crate::support::random::Random;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq)]
pub enum TreeShape {
    Random,
    LeftChain,
    RightChain,
    /// As shallow as can be: a balanced binary tree, or edges that form a star.
    Shallow,
}

impl TreeShape {
    /// Chooses the parent of a node among the nodes with lower numbers.
    pub fn parent(self, node: usize, random: &mut Random) -> usize {
        match self {
            Self::Random => random.below(node),
            Self::LeftChain | Self::RightChain => node - 1,
            Self::Shallow => 0,
        }
    }

    /// Returns the level order of a binary tree that has these values from left to right.
    pub fn level_order(self, values: &[TermValue], random: &mut Random) -> Vec<TermValue> {
        let mut order = Vec::new();
        let mut subtrees = VecDeque::from([values]);
        while let Some(subtree) = subtrees.pop_front() {
            if subtree.is_empty() {
                order.push(TermValue::Null);
                continue;
            }
            let root = match self {
                Self::Random => random.below(subtree.len()),
                Self::LeftChain => subtree.len() - 1,
                Self::RightChain => 0,
                Self::Shallow => subtree.len() / 2,
            };
            order.push(subtree[root].clone());
            subtrees.extend([&subtree[..root], &subtree[root + 1..]]);
        }
        trim_gaps(&mut order);
        order
    }
}

/// Removes the gaps at the end of a level order. A gap is the `null` of a missing child.
pub fn trim_gaps(order: &mut Vec<TermValue>) {
    while order.last() == Some(&TermValue::Null) {
        order.pop();
    }
}

/// Returns a binary tree's values from left to right. `None` if one of them has no parent.
pub fn in_order(level_order: &[TermValue]) -> Option<Vec<TermValue>> {
    // The children of the node with k nodes before it stand at 2k + 1 and 2k + 2.
    let mut left_child = Vec::new();
    let mut node_count = 0;
    for value in level_order {
        left_child.push(2 * node_count + 1);
        node_count += usize::from(*value != TermValue::Null);
    }

    let mut values = Vec::new();
    let mut ancestors = Vec::new();
    let mut at = 0;
    loop {
        if level_order.get(at).is_some_and(|value| *value != TermValue::Null) {
            ancestors.push(at);
            at = left_child[at];
        } else if let Some(parent) = ancestors.pop() {
            values.push(level_order[parent].clone());
            at = left_child[parent] + 1;
        } else {
            break;
        }
    }
    if values.len() == node_count { Some(values) } else { None }
}

/// Tells whether the edges form one tree on all the labels.
pub fn spans(edges: &[TermValue], labels: Interval) -> bool {
    if labels.count() != edges.len() as i128 + 1 {
        return false;
    }
    let mut leaders: Vec<usize> = (0..=edges.len()).collect();
    for edge in edges {
        let [from, to, ..] = edge.items() else { return false };
        let [from, to] = [from, to].map(|end| labels.nearest(end.number()) - labels.low);
        let from = leader(&mut leaders, from as usize);
        let to = leader(&mut leaders, to as usize);
        if from == to {
            return false;
        }
        leaders[to] = from;
    }
    true
}

/// Finds a node's set in a union-find forest.
fn leader(leaders: &mut [usize], mut node: usize) -> usize {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}
