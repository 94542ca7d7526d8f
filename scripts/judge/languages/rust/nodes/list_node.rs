#[allow(dead_code)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}

#[allow(dead_code)]
impl ListNode {
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}
