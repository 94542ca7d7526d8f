class Solution {
public:
    // Returns the fewest pushes, or -1.
    // The cells are . floor, # wall, B box, T target, S player.
    int minPushBox(vector<vector<char>>& grid) {
        throw logic_error("not yet implemented");
    }
};
