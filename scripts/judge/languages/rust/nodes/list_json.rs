// The driver's part for linked lists. A node at a time, since a long list's drop would recurse.
impl Json for Option<Box<crate::ListNode>> {
    fn read(calls: &mut Calls) -> Self {
        let values = Vec::<i32>::read(calls).into_iter();
        values.rfold(None, |next, val| Some(Box::new(crate::ListNode { val, next })))
    }

    fn write(mut self, calls: &mut Calls) {
        let mut values = Vec::new();
        while let Some(mut node) = self {
            values.push(node.val);
            self = node.next.take();
        }
        match values[..] {
            [] if calls.form() == b'=' => ().write(calls),
            [first, ..] if calls.form() == b'=' => first.write(calls),
            _ => values.write(calls),
        }
    }
}
