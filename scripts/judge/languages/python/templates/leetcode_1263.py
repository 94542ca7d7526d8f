class Solution:
    # Returns the fewest pushes, or -1.
    # The cells are . floor, # wall, B box, T target, S player.
    def minPushBox(self, grid: list[list[str]]) -> int:
        raise NotImplementedError("not yet implemented")
