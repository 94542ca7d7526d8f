//! Finds the promises about the input that a statement makes in its prose alone. Inputs that broke
//! one would fail a right solution.
//!
//! A promise is a sentence such as "You are given a sorted array". A constraint keeps it if it says
//! the same, and otherwise the promise is open. A sentence's opening is what stands before it turns
//! to the task, with a word such as "return".

use crate::constraints::tokens::{Phrases, Token};
use std::sync::LazyLock;

/// Where in the prose a word makes a promise.
#[derive(PartialEq)]
enum Reach {
    Anywhere,
    /// Only where a sentence describes the input. Elsewhere the word describes the task.
    InputOnly,
    /// Where a sentence describes the input, or starts as "Each row is sorted" does.
    InputOrEveryItem,
}

/// One kind of promise, which any of its `words` makes.
struct Promise {
    words: Phrases,
    reach: Reach,
    /// A constraint with one of these words keeps the promise. `None` if none can.
    kept_by: Option<Phrases>,
}

const DISTINCT: &str = "distinct|unique|no duplicates|without duplicates|no duplicate|no repeated|\
                        permutation|strictly increasing|互不相同|各不相同|不同|唯一|不重复|无重复|\
                        没有重复|的排列|一个排列|严格递增";
const SORTED: &str = "sorted|increasing|decreasing|ascending|descending|\
                      有序|升序|降序|递增|递减|正序|排好序|已排序|排序数组|排序链表";
const TREE: &str = "tree|trees|Node.val|树";
/// The phrases for a binary search tree.
pub const SEARCH_TREE: &str = "bst|binary search tree|binary search trees|搜索树";

static PROMISES: LazyLock<Vec<Promise>> = LazyLock::new(|| {
    vec![
        Promise::new(
            Reach::Anywhere,
            "guaranteed|guarantee|guarantees|assume|assumed|are generated|be generated such|\
             is generated such|generated so|will fit|to fit|fits in|fits into|fits inside|\
             保证|题目确保|输入确保|数据确保|生成确保|答案确保|可以假设|可以假定|可以认为|\
             测试用例|测试数据|题目数据",
            None,
        ),
        Promise::new(
            Reach::InputOnly,
            "exactly one|exactly once|exactly twice|disjoint|non-overlapping|acyclic|dag|valid|\
             n-ary|perfect binary|complete binary|full binary|palindromic string|leading|separated|\
             恰好有一个|只有一个|不重叠|不相交|无环|有效|合法|N 叉|完美二叉|完全二叉|满二叉|\
             回文字符串|前导|分隔",
            None,
        ),
        Promise::new(Reach::InputOrEveryItem, SORTED, Some(SORTED)),
        Promise::new(Reach::InputOrEveryItem, DISTINCT, Some(DISTINCT)),
        Promise::new(Reach::InputOnly, "tree|树", Some(TREE)),
        Promise::new(Reach::InputOnly, "connected|连通", Some(TREE)),
        Promise::new(Reach::InputOnly, SEARCH_TREE, Some(SEARCH_TREE)),
        Promise::new(
            Reach::InputOnly,
            "even length|odd length|even integer|odd integer|偶数长度|奇数长度|长度为偶数|\
             长度为奇数",
            Some("even|odd|% 2|偶数|奇数"),
        ),
        Promise::new(
            Reach::InputOrEveryItem,
            "same length|equal length|same size|长度相同|长度相等|相同长度|等长",
            Some("length ==|== n"),
        ),
    ]
});

/// Words that open a description of the input.
static GIVEN: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new("given|you have|there is|there are|there exists|给你|给定|给出|现有|有一")
});

static EVERY: LazyLock<Phrases> = LazyLock::new(|| Phrases::new("each|every|all|每|所有"));

/// Words that open the task.
static TASK: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(
        "return|find|determine|your task|for example|e.g.|if|called|considered|consider|said to be|\
         define|defined|let|choose|select|remove|replace|sort|you must|you can|you may|you need|\
         you have to|you will|you are asked|\
         返回|请|你的任务|计算|找到|找出|判断|例如|比方说|比如|如果|若|称|定义|选择|选出|移除|\
         删除|你需要|你可以|你必须|将",
    )
});

/// Words that show an assumption to be about the players of a game, and not about the input.
static PLAY: LazyLock<Phrases> = LazyLock::new(|| Phrases::new("optimally|最优|最佳"));

/// Words that may stand between an argument's name and what is said of its origin.
static LINKS: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new(",|which|that|it|is|are|was|were|has been|have been|then|randomly|它|是|则")
});

/// Participles that tell an argument's origin, if one of `BY` follows them.
static MADE: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new("generated|obtained|formed|made|created|built|constructed|derived|produced")
});

static BY: LazyLock<Phrases> = LazyLock::new(|| Phrases::new("by|from"));

/// Chinese has its "by" first, and its verb anywhere after that. The verbs for "consists of" are
/// left out, since they only give an alphabet.
static CHINESE_BY: LazyLock<Phrases> = LazyLock::new(|| Phrases::new("由|通过|经过|从"));

static CHINESE_MADE: LazyLock<Phrases> = LazyLock::new(|| {
    Phrases::new("生成|得到|得来|而来|而成|获得|形成|产生|构造|重排|重新排列|打乱")
});

impl Promise {
    fn new(reach: Reach, words: &str, kept_by: Option<&str>) -> Self {
        Self { words: Phrases::new(words), reach, kept_by: kept_by.map(Phrases::new) }
    }

    fn is_kept(&self, constraints: &[Vec<Token>]) -> bool {
        let Some(words) = &self.kept_by else { return false };
        constraints.iter().any(|line| words.occur_in(line))
    }
}

/// Returns a sentence's opening, which is all of it if it never turns to the task.
pub fn before_task(sentence: &[Token]) -> &[Token] {
    &sentence[..TASK.position(sentence).unwrap_or(sentence.len())]
}

/// Tells whether a sentence introduces the input, as "You are given…" does.
pub fn introduces_input(sentence: &[Token]) -> bool {
    GIVEN.occur_in(before_task(sentence))
}

/// Cuts a sentence's opening into clauses, each of which starts with words such as "there is".
pub fn given_clauses(sentence: &[Token]) -> Vec<&[Token]> {
    let opening = before_task(sentence);
    let mut clauses = Vec::new();
    let mut start = 0;
    for at in 1..opening.len() {
        if GIVEN.match_length(&opening[at..]).is_some() {
            clauses.push(&opening[start..at]);
            start = at;
        }
    }
    clauses.push(&opening[start..]);
    clauses
}

/// Tells whether a sentence makes a promise that none of the constraints keeps.
pub fn makes_open_promise(
    sentence: &[Token],
    arguments: &[String],
    constraints: &[Vec<Token>],
) -> bool {
    let opening = before_task(sentence);
    if tells_an_origin(opening, arguments) {
        return true;
    }

    // An `a` is far likelier the article than an argument.
    let mut names = opening.iter().filter_map(Token::name);
    let names_argument =
        names.any(|name| name != "a" && arguments.iter().any(|known| known == name));
    let describes_input = names_argument || introduces_input(sentence);
    let is_of_every_item = EVERY.match_length(sentence).is_some();

    PROMISES.iter().any(|promise| {
        let is_made = match promise.reach {
            Reach::Anywhere => promise.words.occur_in(sentence) && !PLAY.occur_in(sentence),
            Reach::InputOnly => describes_input && promise.words.occur_in(opening),
            Reach::InputOrEveryItem => {
                (describes_input || is_of_every_item) && promise.words.occur_in(opening)
            }
        };
        is_made && !promise.is_kept(constraints)
    })
}

/// Tells whether the tokens say how an argument came about, as "b is made by shuffling a" does. No
/// constraint can keep that promise.
fn tells_an_origin(tokens: &[Token], arguments: &[String]) -> bool {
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
fn starts_with_origin(mut words: &[Token]) -> bool {
    while let Some(length) = LINKS.match_length(words) {
        words = &words[length..];
    }
    match MADE.match_length(words) {
        Some(length) => BY.match_length(&words[length..]).is_some(),
        None => CHINESE_BY.match_length(words).is_some() && CHINESE_MADE.occur_in(words),
    }
}
