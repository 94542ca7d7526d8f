// This part of the driver reads and writes trees.
use crate::TreeNode;
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::{Rc, Weak};

type Tree = Option<Rc<RefCell<TreeNode>>>;

/// Looking for a cycle costs more than listing the nodes, so it waits until the list is this long.
const SUSPICIOUS_LENGTH: usize = 1 << 19;

thread_local! {
    /// The root of the first argument. It is weak, so that a method can take its nodes apart.
    static FIRST_TREE: RefCell<Weak<RefCell<TreeNode>>> = const { RefCell::new(Weak::new()) };
}

/// Tells whether a node is among its own ancestors. Subtrees that are only shared make no cycle.
fn has_cycle(root: Tree) -> bool {
    let mut path = Vec::new();
    let mut on_path = HashSet::new();
    let mut stack = vec![(root, 0)];
    while let Some((node, depth)) = stack.pop() {
        let Some(node) = node else { continue };
        for left_behind in path.drain(depth..) {
            on_path.remove(&left_behind);
        }
        if !on_path.insert(Rc::as_ptr(&node)) {
            return true;
        }
        path.push(Rc::as_ptr(&node));
        stack.push((node.borrow().left.clone(), depth + 1));
        stack.push((node.borrow().right.clone(), depth + 1));
    }
    false
}

/// Lists the nodes by level, with `None` for each gap but those at the end.
fn level_order(root: Tree) -> Vec<Tree> {
    let mut order = vec![root];
    let mut index = 0;
    while index < order.len() {
        if index == SUSPICIOUS_LENGTH && has_cycle(order[0].clone()) {
            println!("\x1e?the result has a cycle");
            std::process::exit(0);
        }
        if let Some(node) = order[index].clone() {
            order.push(node.borrow().left.clone());
            order.push(node.borrow().right.clone());
        }
        index += 1;
    }

    while let Some(None) = order.last() {
        order.pop();
    }
    order
}

/// Builds a tree from its values in level order, which follow a `[`.
fn read_tree(calls: &mut Calls) -> Tree {
    let mut order: Vec<Tree> = Vec::new();
    while !calls.eat(b']') {
        if calls.peek() == b'n' {
            calls.position += "null".len();
            order.push(None);
        } else {
            let node = TreeNode { val: i32::read(calls), left: None, right: None };
            order.push(Some(Rc::new(RefCell::new(node))));
        }
        calls.eat(b',');
    }

    let mut next_child = 1;
    for (index, node) in order.iter().enumerate() {
        let Some(node) = node else { continue };
        let has_no_parent = index >= next_child;
        if has_no_parent {
            misfit()
        }
        let mut node = node.borrow_mut();
        node.left = order.get(next_child).cloned().flatten();
        node.right = order.get(next_child + 1).cloned().flatten();
        next_child += 2;
    }
    order.into_iter().next().flatten()
}

/// Reads a single value, and returns the node of the first argument that holds it.
fn read_node_of_first_argument(calls: &mut Calls) -> Tree {
    let value = i32::read(calls);
    for node in level_order(FIRST_TREE.with_borrow(Weak::upgrade)).into_iter().flatten() {
        if node.borrow().val == value {
            return Some(node);
        }
    }
    misfit()
}

fn write_node_value(node: Tree, calls: &mut Calls) {
    match node {
        Some(node) => node.borrow().val.write(calls),
        None => calls.replies += "null",
    }
}

impl Json for Tree {
    fn read(calls: &mut Calls) -> Self {
        if !calls.eat(b'[') {
            return read_node_of_first_argument(calls);
        }
        let root = read_tree(calls);
        if calls.arguments_read == 0 {
            FIRST_TREE.set(root.as_ref().map_or(Weak::new(), Rc::downgrade));
        }
        root
    }

    fn write(self, calls: &mut Calls) {
        // Each parent is dropped while `order` still holds its children, so no drop recurses.
        let mut order = level_order(self).into_iter();
        if calls.form() == SINGLE_FORM {
            return write_node_value(order.next().flatten(), calls);
        }

        calls.replies.push('[');
        for (index, node) in order.enumerate() {
            if index > 0 {
                calls.replies.push(',');
            }
            write_node_value(node, calls);
        }
        calls.replies.push(']');
    }
}
