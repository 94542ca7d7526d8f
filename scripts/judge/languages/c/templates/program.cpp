#include <iostream>

int main() {
    int n;
    std::cin >> n;
    std::cerr << "not yet implemented: print the answer for " << n << '\n';
    return 1;
}
