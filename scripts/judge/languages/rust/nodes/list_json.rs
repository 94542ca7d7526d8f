// This part of the driver reads and writes linked lists.
impl Json for Option<Box<crate::ListNode>> {
    fn read(calls: &mut Calls) -> Self {
        let mut head = None;
        for val in Vec::<i32>::read(calls).into_iter().rev() {
            head = Some(Box::new(crate::ListNode { val, next: head }));
        }
        head
    }

    fn write(mut self, calls: &mut Calls) {
        // The list is taken apart a node at a time, since dropping it whole would recurse.
        let mut values = Vec::new();
        while let Some(mut node) = self {
            values.push(node.val);
            self = node.next.take();
        }

        if calls.form() != SINGLE_FORM {
            return values.write(calls);
        }
        match values.first() {
            Some(first) => first.write(calls),
            None => calls.replies += "null",
        }
    }
}
