class Solution {
public:
    // The fewest pushes, or -1. Cells: . floor, # wall, B box, T target, S player.
    int minPushBox(vector<vector<char>>& grid) {
        throw logic_error("not yet implemented");
    }
};
