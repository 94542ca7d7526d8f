class Solution {
    // The fewest pushes, or -1. Cells: . floor, # wall, B box, T target, S player.
    public int minPushBox(char[][] grid) {
        throw new UnsupportedOperationException("not yet implemented");
    }
}
