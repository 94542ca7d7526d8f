// This header stands in for <bits/stdc++.h>, for a compiler that lacks it.
#ifndef JUDGE_ALL_HEADERS
#define JUDGE_ALL_HEADERS

#include <algorithm>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <fstream>
#include <functional>
#include <iomanip>
#include <ios>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <ostream>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <typeinfo>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201103L
#include <array>
#include <atomic>
#include <cfenv>
#include <chrono>
#include <cinttypes>
#include <condition_variable>
#include <cstdint>
#include <forward_list>
#include <future>
#include <initializer_list>
#include <mutex>
#include <random>
#include <ratio>
#include <regex>
#include <scoped_allocator>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#endif

#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <filesystem>
#include <optional>
#include <shared_mutex>
#include <string_view>
#include <variant>
#if __has_include(<memory_resource>)
#include <memory_resource>
#endif
#endif

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#include <version>
// Libraries took these up at different times.
#if __has_include(<barrier>)
#include <barrier>
#endif
#if __has_include(<expected>)
#include <expected>
#endif
#if __has_include(<format>)
#include <format>
#endif
#if __has_include(<latch>)
#include <latch>
#endif
#if __has_include(<print>)
#include <print>
#endif
#if __has_include(<semaphore>)
#include <semaphore>
#endif
#if __has_include(<source_location>)
#include <source_location>
#endif
#endif

#ifdef _LIBCPP_VERSION
// Solutions use `__gcd` and `__lg`, two internals of libstdc++, which the sites have. The `__gcd`
// of libc++ is a template that refuses signed types, and these overloads are chosen before it.
namespace std {
#define JUDGE_GCD(Integer)                         \
    inline Integer __gcd(Integer a, Integer b) {   \
        while (b != 0) {                           \
            Integer remainder = a % b;             \
            a = b;                                 \
            b = remainder;                         \
        }                                          \
        return a;                                  \
    }
JUDGE_GCD(int)
JUDGE_GCD(long)
JUDGE_GCD(long long)
#undef JUDGE_GCD

template <class Integer> _LIBCPP_CONSTEXPR Integer __lg(Integer number) {
    return Integer(63 - __builtin_clzll(number));
}
} // namespace std
#endif

#endif
