class Solution {
    // Returns the fewest pushes, or -1.
    // The cells are . floor, # wall, B box, T target, S player.
    public int minPushBox(char[][] grid) {
        throw new UnsupportedOperationException("not yet implemented");
    }
}
