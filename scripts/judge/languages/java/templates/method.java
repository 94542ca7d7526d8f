class Solution {
    // Put the problem's signature here. A case has a line of JSON for each argument.
    public int solve(int[] nums) {
        throw new UnsupportedOperationException("not yet implemented");
    }
}
