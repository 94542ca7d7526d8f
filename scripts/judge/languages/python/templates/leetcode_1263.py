class Solution:
    # The fewest pushes, or -1. Cells: . floor, # wall, B box, T target, S player.
    def minPushBox(self, grid: list[list[str]]) -> int:
        raise NotImplementedError("not yet implemented")
