class Solution:
    # Put the problem's signature here. A case has a line of JSON for each argument.
    def solve(self, nums: list[int]) -> int:
        raise NotImplementedError("not yet implemented")
