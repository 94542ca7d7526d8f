class Solution {
public:
    // Put the problem's signature here. A case has a line of JSON for each argument.
    int solve(vector<int>& nums) {
        throw logic_error("not yet implemented");
    }
};
