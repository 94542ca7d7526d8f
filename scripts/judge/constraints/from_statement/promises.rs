//! Finds the promises about the input that a statement makes in its prose alone. Inputs that broke
//! one would fail a right solution.
//!
//! A promise is a sentence such as "You are given a sorted array". A constraint keeps it if it says
//! the same of the same argument, and otherwise the promise is open. A sentence's opening is what
//! stands before it turns to the task, with a word such as "return".

use crate::support::prose::{ProseToken, says, split_at_phrase, starts_with_phrase, strip_phrase};

/// Where in the prose a phrase makes a promise.
enum Context {
    Anywhere,
    /// Only where a sentence describes the input. Elsewhere the phrase describes the task.
    InputOnly,
    /// Where a sentence describes the input, or starts as "Each row is sorted" does.
    InputOrEveryItem,
}

const DISTINCT: &str = "distinct|unique|no duplicates|without duplicates|no duplicate|no repeated|\
                        permutation|strictly increasing|互不相同|各不相同|不同|唯一|不重复|无重复|\
                        没有重复|的排列|一个排列|严格递增";
const SORTED: &str = "sorted|increasing|decreasing|ascending|descending|\
                      有序|升序|降序|递增|递减|正序|排好序|已排序|排序数组|排序链表";
const TREE: &str = "tree|trees|Node.val|树";
pub const SEARCH_TREE: &str = "bst|binary search tree|binary search trees|搜索树";

/// Each kind of promise: where it counts, the phrases that make it, and the phrases by which a
/// constraint keeps it, if one can.
const PROMISES: [(Context, &str, Option<&str>); 9] = [
    (
        Context::Anywhere,
        "guaranteed|guarantee|guarantees|assume|assumed|are generated|be generated such|\
         is generated such|generated so|will fit|to fit|fits in|fits into|fits inside|\
         保证|题目确保|输入确保|数据确保|生成确保|答案确保|可以假设|可以假定|可以认为|\
         测试用例|测试数据|题目数据",
        None,
    ),
    (
        Context::InputOnly,
        "exactly one|exactly once|exactly twice|disjoint|non-overlapping|acyclic|dag|valid|\
         n-ary|perfect binary|complete binary|full binary|palindromic string|leading|separated|\
         恰好有一个|只有一个|不重叠|不相交|无环|有效|合法|N 叉|完美二叉|完全二叉|满二叉|\
         回文字符串|前导|分隔",
        None,
    ),
    (Context::InputOrEveryItem, SORTED, Some(SORTED)),
    (Context::InputOrEveryItem, DISTINCT, Some(DISTINCT)),
    (Context::InputOnly, "tree|树", Some(TREE)),
    (Context::InputOnly, "connected|连通", Some(TREE)),
    (Context::InputOnly, SEARCH_TREE, Some(SEARCH_TREE)),
    (
        Context::InputOnly,
        "even length|odd length|even integer|odd integer|偶数长度|奇数长度|长度为偶数|长度为奇数",
        Some("even|odd|% 2|偶数|奇数"),
    ),
    (
        Context::InputOrEveryItem,
        "same length|equal length|same size|长度相同|长度相等|相同长度|等长",
        Some("length ==|== n"),
    ),
];

/// Words that open a description of the input.
const GIVEN: &str = "given|you have|there is|there are|there exists|给你|给定|给出|现有|有一";

const EVERY: &str = "each|every|all|每|所有";

/// Words that open the task.
const TASK: &str = "return|find|determine|your task|for example|e.g.|if|called|considered|consider|said to be|\
    define|defined|let|choose|select|remove|replace|sort|you must|you can|you may|you need|\
    you have to|you will|you are asked|\
    返回|请|你的任务|计算|找到|找出|判断|例如|比方说|比如|如果|若|称|定义|选择|选出|移除|\
    删除|你需要|你可以|你必须|将";

/// Words that show an assumption to be about the players of a game, and not about the input.
const PLAY: &str = "optimally|最优|最佳";

/// Words that may stand between an argument's name and what is said of its origin.
const LINKS: &str = ",|which|that|it|is|are|was|were|has been|have been|then|randomly|它|是|则";

/// Participles that tell an argument's origin, if one of `BY` follows them.
const MADE: &str = "generated|obtained|formed|made|created|built|constructed|derived|produced";

const BY: &str = "by|from";

/// Chinese has its "by" first, and its verb anywhere after that. The verbs for "consists of" are
/// left out, since they only give an alphabet.
const CHINESE_BY: &str = "由|通过|经过|从";

const CHINESE_MADE: &str = "生成|得到|得来|而来|而成|获得|形成|产生|构造|重排|重新排列|打乱";

/// Returns a sentence's opening, which is all of it if it never turns to the task.
pub fn before_task(sentence: &[ProseToken]) -> &[ProseToken] {
    split_at_phrase(sentence, TASK).map_or(sentence, |(opening, _)| opening)
}

/// Tells whether a sentence introduces the input, as "You are given…" does.
pub fn introduces_input(sentence: &[ProseToken]) -> bool {
    says(before_task(sentence), GIVEN)
}

/// Cuts a sentence's opening into clauses, each of which starts with words such as "there is".
pub fn given_clauses(sentence: &[ProseToken]) -> Vec<&[ProseToken]> {
    let opening = before_task(sentence);
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..opening.len() {
        if starts_with_phrase(&opening[at..], GIVEN) {
            clauses.push(&opening[start..at]);
            start = at;
        }
    }
    clauses.push(&opening[start..]);
    clauses
}

/// Tells whether a sentence makes a promise that the constraints do not keep. `lists` are the
/// arguments that it names and that are no numbers: the promise may be about any of them.
pub fn makes_open_promise(
    sentence: &[ProseToken],
    arguments: &[String],
    lists: &[&String],
    constraints: &[Vec<ProseToken>],
) -> bool {
    let opening = before_task(sentence);
    if tells_an_origin(opening, arguments) {
        return true;
    }

    // An `a` is far likelier the article than an argument.
    let mut names = opening.iter().filter_map(ProseToken::name);
    let names_argument =
        names.any(|name| name != "a" && arguments.iter().any(|known| known == name));
    let describes_input = names_argument || introduces_input(sentence);
    let is_of_every_item = starts_with_phrase(sentence, EVERY);

    let is_kept = |keeping: &str| {
        let lines: Vec<_> = constraints.iter().filter(|line| says(line, keeping)).collect();
        let is_kept_for = |list: &&String| lines.iter().any(|line| is_about(line, list, arguments));
        !lines.is_empty() && lists.iter().all(is_kept_for)
    };
    PROMISES.iter().any(|(context, making, keeping)| {
        let is_made = match context {
            Context::Anywhere => says(sentence, making) && !says(sentence, PLAY),
            Context::InputOnly => describes_input && says(opening, making),
            Context::InputOrEveryItem => {
                (describes_input || is_of_every_item) && says(opening, making)
            }
        };
        is_made && !keeping.is_some_and(is_kept)
    })
}

/// Tells whether a constraint names this argument, or else none, as one on `Node.val` does.
fn is_about(constraint: &[ProseToken], argument: &str, arguments: &[String]) -> bool {
    let names = constraint.iter().filter_map(ProseToken::name);
    let named: Vec<&str> = names.filter(|name| arguments.iter().any(|it| it == name)).collect();
    named.is_empty() || named.contains(&argument)
}

/// Tells whether the tokens say how an argument came about, as "b is made by shuffling a" does. No
/// constraint can keep that promise.
fn tells_an_origin(tokens: &[ProseToken], arguments: &[String]) -> bool {
    for (at, token) in tokens.iter().enumerate() {
        let is_argument = arguments.iter().any(|name| token.name() == Some(name));
        // "A piece of s is made by…" speaks of the piece, and not of `s`.
        let follows_of = tokens[..at].last().is_some_and(|word| word.is("of"));
        if is_argument && !follows_of && starts_with_origin(&tokens[at + 1..]) {
            return true;
        }
    }
    false
}

/// Tells whether the words after a name go on as ", which was obtained from" does.
fn starts_with_origin(mut words: &[ProseToken]) -> bool {
    while let Some(rest) = strip_phrase(words, LINKS) {
        words = rest;
    }
    match strip_phrase(words, MADE) {
        Some(rest) => starts_with_phrase(rest, BY),
        None => starts_with_phrase(words, CHINESE_BY) && says(words, CHINESE_MADE),
    }
}
