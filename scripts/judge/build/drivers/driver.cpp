// Calls a solution as LeetCode does. `wrap.rs` has the protocol, and defines the JUDGE_ macros.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#endif
using namespace std;

namespace judge_driver {

const char *next_byte;

bool eat(char symbol) { return *next_byte == symbol && ++next_byte; }

void require(bool fits) {
    if (!fits) {
        puts("\x1e!");
        exit(0);
    }
}

void read(string &text) {
    require(eat('"'));
    while (!eat('"')) {
        if (!eat('\\')) {
            text += *next_byte++;
        } else if (eat('u')) {
            text += char(stoi(string(next_byte, 4), nullptr, 16));
            next_byte += 4;
        } else {
            text += eat('n') ? '\n' : *next_byte++;
        }
    }
}

template <class T> void read(T &value) {
    char *end = nullptr;
    if constexpr (is_same_v<T, char>) {
        string text;
        read(text);
        require(text.size() == 1);
        value = text[0];
    } else if constexpr (is_same_v<T, bool>) {
        value = *next_byte == 't';
        require(value || *next_byte == 'f');
        next_byte += value ? 4 : 5;
    } else if constexpr (is_arithmetic_v<T>) {
        long double number = strtold(next_byte, &end);
        value = is_integral_v<T> ? T(strtoll(next_byte, nullptr, 10)) : T(number);
        require(end != next_byte && (is_floating_point_v<T> || value == number));
        next_byte = end;
    } else {
        require(eat('['));
        for (; !eat(']'); eat(',')) {
            typename T::value_type item{};
            read(item);
            value.push_back(std::move(item));
        }
    }
}

template <class T> void write(const T &value, ostream &to) {
    if constexpr (is_same_v<T, string> || is_same_v<T, char>) {
        to << '"';
        for (unsigned char letter : string() + value) {
            char escaped[7];
            snprintf(escaped, sizeof escaped, "\\u%04x", letter);
            letter < ' ' || letter == '"' || letter == '\\' ? to << escaped : to << letter;
        }
        to << '"';
    } else if constexpr (is_arithmetic_v<T>) {
        to << boolalpha << value;
    } else {
        const char *comma = "";
        to << '[';
        for (const typename T::value_type &item : value) {
            write(item, to << comma);
            comma = ",";
        }
        to << ']';
    }
}

template <class Call, class... Parameters> void serve(Call call, void (*)(Parameters...)) {
    string input;
    char block[1 << 16];
    while (size_t length = fread(block, 1, sizeof block, stdin)) input.append(block, length);
    ostringstream results;
    results.precision(17);
    for (next_byte = input.c_str(); *next_byte; results << '\n') {
        tuple<decay_t<Parameters>...> arguments;
        std::apply([](auto &...each) { ((judge_driver::read(each), require(eat('\n'))), ...); }, arguments);
        judge_driver::write(std::apply(call, arguments), results);
    }
    cout.flush();
    printf("\x1e=%s\x1e", results.str().c_str());
    fflush(stdout);
}

} // namespace judge_driver

#include "solution.cpp"

signed main() {
    void (*signature)(JUDGE_PARAMETERS) = nullptr;
    judge_driver::serve([](auto &...each) { return Solution().JUDGE_ENTRY(each...); }, signature);
}
