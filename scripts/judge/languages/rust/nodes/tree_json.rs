// The driver's part for trees.
use crate::TreeNode;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

type Tree = Option<Rc<RefCell<TreeNode>>>;

thread_local! {
    /// The first argument. It is weak, so that a method can take its nodes apart.
    static FIRST_TREE: RefCell<Weak<RefCell<TreeNode>>> = const { RefCell::new(Weak::new()) };
}

/// Its nodes and its gaps by level, with no gap at the end.
fn level_order(root: Tree) -> Vec<Tree> {
    let (mut order, mut parents, mut at) = (vec![root], vec![None], 0);
    let mut seen = std::collections::HashSet::new();
    while let Some(place) = order.get(at).cloned() {
        if let Some(node) = place {
            // Subtrees may be shared, so only a node among its own ancestors is a cycle.
            let mut ancestors = std::iter::successors(parents[at], |&up: &usize| parents[up]);
            let is_it = |up: usize| order[up].as_ref().is_some_and(|up| Rc::ptr_eq(up, &node));
            if !seen.insert(Rc::as_ptr(&node)) && ancestors.any(is_it) {
                println!("\x1e?the result has a cycle");
                std::process::exit(0);
            }
            order.extend([node.borrow().left.clone(), node.borrow().right.clone()]);
            parents.extend([Some(at); 2]);
        }
        at += 1;
    }
    while order.pop_if(|last| last.is_none()).is_some() {}
    order
}

impl Json for Tree {
    fn read(calls: &mut Calls) -> Self {
        if !calls.eat(b'[') {
            let value = i32::read(calls);
            let nodes = level_order(FIRST_TREE.with_borrow(Weak::upgrade));
            let found = nodes.into_iter().flatten().find(|node| node.borrow().val == value);
            return found.or_else(|| misfit());
        }
        let mut order: Vec<Tree> = Vec::new();
        while !calls.eat(b']') {
            let is_gap = b"null".iter().all(|&letter| calls.eat(letter));
            let node =
                (!is_gap).then(|| TreeNode { val: i32::read(calls), left: None, right: None });
            order.push(node.map(RefCell::new).map(Rc::new));
            calls.eat(b',');
        }
        let mut linked = 1;
        for (at, node) in order.iter().enumerate() {
            let Some(node) = node else { continue };
            if at >= linked {
                misfit()
            }
            let child = |at: usize| order.get(at).cloned().flatten();
            node.borrow_mut().left = child(linked);
            node.borrow_mut().right = child(linked + 1);
            linked += 2;
        }
        let root = order.into_iter().next().flatten();
        if calls.arguments_read == 0 {
            FIRST_TREE.set(root.as_ref().map_or(Weak::new(), Rc::downgrade));
        }
        root
    }

    fn write(self, calls: &mut Calls) {
        let write_value = |place: Tree, calls: &mut Calls| match place {
            Some(node) => node.borrow().val.write(calls),
            None => ().write(calls),
        };
        // Parents go first, while the order still holds their children, so no drop recurses.
        let mut order = level_order(self).into_iter();
        if calls.form() == b'=' {
            return write_value(order.next().flatten(), calls);
        }
        calls.replies.push('[');
        for (at, place) in order.enumerate() {
            calls.replies += if at > 0 { "," } else { "" };
            write_value(place, calls);
        }
        calls.replies.push(']');
    }
}
