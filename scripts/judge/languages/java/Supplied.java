// What LeetCode supplies. Its `Pair` is JavaFX's, which the JDK lacks.

record Pair<K, V>(K getKey, V getValue) {}

class TreeNode {
    int val;
    TreeNode left, right;

    TreeNode() {}
    TreeNode(int val) { this.val = val; }
    TreeNode(int val, TreeNode left, TreeNode right) { this(val); this.left = left; this.right = right; }
}

class ListNode {
    int val;
    ListNode next;

    ListNode() {}
    ListNode(int val) { this.val = val; }
    ListNode(int val, ListNode next) { this(val); this.next = next; }
}
