//! The words that a line of constraints may use, in English and Chinese.
//!
//! A line with any other word is not understood. So no word that negates, counts or makes an
//! exception may be listed as filler.

use crate::support::prose::{ProseToken, strip_phrase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// A word that changes nothing, and is skipped.
    Filler,
    And,
    Is,
    ConsistsOf,
    /// The halves of the Chinese for "either … or", the first of which alone means "is not".
    IfNot,
    Then,

    Items,
    Pairs,
    Length,
    Sum,
    NodeCount,
    NodeValue,

    Between,
    Through,
    AtMost,
    Even,
    Odd,
    Multiple,

    Letters,
    Lowercase,
    Uppercase,
    Digits,
    Spaces,
    Printable,

    Distinct,
    Permutation,
    Sorted,
    Increasing,
    NonDecreasing,
    Decreasing,
    NonIncreasing,
    Strictly,

    Tree,
    Undirected,
    SearchTree,
    NoRepeatedEdges,
}

const WORDS: &[(Meaning, &str)] = &[
    (
        Meaning::Filler,
        "the|a|an|all|each|every|both|of|in|only|either|one of|following|given|english|valid|order|\
         inclusive|there are|there is|will|it is guaranteed that|guaranteed|from the set|graph|\
         the input is generated such that|input|array|arrays|list|lists|linked list|linked-list|\
         string|pairwise|symbols|special|parentheses|dashes|dot|(|)|{|}|:|\
         的|中|都|均|仅|只|所有|每个|每一个|每|一个|一棵|一位|组成|构成|英文|英语|按|按照|以|已|\
         已经|顺序|排列|内|之间|之一|要么|上|有效|合法|保证|题目数据|输入|给定|给出|数组|字符串|\
         链表|会|将|两两|可能|可以|取值|若干位|两个|两棵|每棵|符号|括号|图|只能|输入数据|\
         生成的输入满足|确保|其中",
    ),
    (Meaning::And, ",|and|or|and/or|和|或|或者|或是|与|及|以及|且|并且"),
    (Meaning::Is, "is|are|be|to be|==|=|represents|represent|form|forms|是|为|表示|等于"),
    (
        Meaning::ConsistsOf,
        "consists|consist|contains|contain|has|have|composed|由|包含|含有|含|包括|有",
    ),
    (Meaning::IfNot, "不是"),
    (Meaning::Then, "就是"),
    (
        Meaning::Items,
        "value|values|element|elements|integer|integers|numbers|character|characters|\
         值|元素|整数|字符|数",
    ),
    (Meaning::Pairs, "pair|pairs|points|strings|words|tuples|对|一对|点|单词|数对"),
    (Meaning::Length, "length|lengths|长度"),
    (Meaning::Sum, "sum|total|总和|之和|总"),
    (
        Meaning::NodeCount,
        "number of nodes|number of the nodes|number of the node|节点数|节点数目|节点数量|节点个数|\
         节点总数|节点的数目|节点的数量|节点的个数|结点数|结点数目|结点个数|结点总数|结点的数目",
    ),
    (Meaning::NodeValue, "node|nodes|节点|结点"),
    (Meaning::Between, "range|between|from|范围|区间|在|介于|从"),
    (Meaning::Through, "to|through|-|~|到|至"),
    (
        Meaning::AtMost,
        "at most|<=|does not exceed|will not exceed|less than or equal to|不超过|不会超过|小于等于|\
         小于或等于|最多为|最大为",
    ),
    (Meaning::Even, "even|even number|偶数"),
    (Meaning::Odd, "odd|odd number|奇数"),
    (Meaning::Multiple, "multiple of|divisible by|倍数"),
    (Meaning::Letters, "letter|letters|字母|大小写"),
    (Meaning::Lowercase, "lowercase|lower-case|lower case|lower|a-z|小写"),
    (Meaning::Uppercase, "uppercase|upper-case|upper case|upper|大写"),
    (Meaning::Digits, "digit|digits|0-9|数字"),
    (Meaning::Spaces, "space|spaces|空格"),
    (Meaning::Printable, "printable ascii|可打印的 ASCII"),
    (
        Meaning::Distinct,
        "distinct|unique|no duplicates|no duplicate|no repeated|互不相同|各不相同|不同|唯一|\
         独一无二|不重复|无重复|没有重复|不含重复|不存在重复",
    ),
    (Meaning::Permutation, "permutation|的一个排列|的排列"),
    (Meaning::Sorted, "sorted|排序|有序"),
    (Meaning::Increasing, "increasing|递增"),
    (Meaning::NonDecreasing, "non-decreasing|ascending|非递减|非降序|升序"),
    (Meaning::Decreasing, "decreasing|递减"),
    (Meaning::NonIncreasing, "non-increasing|descending|非递增|降序"),
    (Meaning::Strictly, "strictly|严格"),
    (Meaning::Tree, "tree|trees|binary tree|树|二叉树"),
    (Meaning::Undirected, "undirected|无向"),
    (Meaning::SearchTree, "binary search tree|bst|二叉搜索树"),
    (
        Meaning::NoRepeatedEdges,
        "no repeated edges|no duplicate edges|no multiple edges|\
         at most one edge between any two nodes|\
         没有重复的边|不存在重复的边|不会有重复的边|没有重边|不会有重边|图中不会有重边|\
         图中没有重边",
    ),
];

/// Finds the longest phrase that the tokens start with. Returns its meaning and its length.
pub fn look_up(tokens: &[ProseToken]) -> Option<(Meaning, usize)> {
    let found = WORDS.iter().filter_map(|(meaning, phrases)| {
        Some((*meaning, tokens.len() - strip_phrase(tokens, phrases)?.len()))
    });
    found.max_by_key(|(_, length)| *length)
}
