// These are the classes that LeetCode supplies. The tool adds each one that a solution lacks.

// LeetCode's `Pair` is JavaFX's, which the JDK lacks. The fields are named after its getters.
record Pair<K, V>(K getKey, V getValue) {
    @Override
    public String toString() {
        return getKey + "=" + getValue;
    }
}

class TreeNode {
    int val;
    TreeNode left;
    TreeNode right;

    TreeNode() {}

    TreeNode(int val) {
        this.val = val;
    }

    TreeNode(int val, TreeNode left, TreeNode right) {
        this.val = val;
        this.left = left;
        this.right = right;
    }
}

class ListNode {
    int val;
    ListNode next;

    ListNode() {}

    ListNode(int val) {
        this.val = val;
    }

    ListNode(int val, ListNode next) {
        this.val = val;
        this.next = next;
    }
}
