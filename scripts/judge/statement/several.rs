//! Recognises the sentences by which a statement allows more than one answer.

use crate::support::prose::{ProseToken, says, strip_phrase};

/// A sentence has this wording if it says one pattern and not the other.
struct Wording {
    says: &'static str,
    unless: &'static str,
}

/// "Any" in these phrases is about something other than the choice of an answer.
const OTHER_USES_OF_ANY: &str =
    "any order|any arbitrary order|any case|任意顺序|任何顺序|任意次|任意数量";
/// A sentence with these words forbids something.
const NEGATION: &str = "not return|not print|not output|dont|never|need not|不需要|不要|不能|无需";
/// A sentence with these words is about rounding, and not about different answers.
const TOLERANCE: &str = "within|error|differs|误差|相差";
/// A sentence with these words picks one answer out of several, or asks for a best value.
const TIE_BREAK: &str = "smallest|largest|minimum|maximum|lowest|highest|shortest|longest|first|\
    last|earliest|leftmost|lexicographically|find|choose|最|数目";

/// These wordings find a sentence that tells the reader to choose any right answer.
const FREE_CHOICES: [Wording; 15] = [
    Wording {
        says: "return any|print any|output any|return either one|print either one",
        unless: NEGATION,
    },
    Wording {
        says: "multiple|several|many|more than one|not unique|tie … return|print|output … any|either",
        unless: "how many|as many|any number of|multiple of|if any|test cases",
    },
    Wording {
        says: "return|print|output … any of them|any one of them|either of them|whichever you",
        unless: "true|false",
    },
    Wording {
        says: "any|either … be accepted|is accepted|is acceptable|be considered correct",
        unless: TOLERANCE,
    },
    Wording {
        says: "any answer|any one answer|any valid answer|any solution … is fine|will do",
        unless: TOLERANCE,
    },
    Wording {
        says: "multiple answers|several answers … choose any|pick any|are allowed",
        unless: NEGATION,
    },
    Wording {
        says: "may be|can be … multiple|several|many … correct answers|valid answers",
        unless: TIE_BREAK,
    },
    Wording {
        says: "多个|多种|多组|多条|多解|不止一|不唯一 … 返回|输出|给出|答案 … 任意|任何|任一",
        unless: "多组数据|多组测试",
    },
    Wording {
        says: "返回任意一|返回任何一|返回任一|返回其中任|输出任意一|输出任一|输出其中任",
        unless: NEGATION,
    },
    Wording {
        says: "返回|输出 … 任意|任何|任一 … 即可|均可|都可以", unless: "true|false"
    },
    Wording {
        says: "多种正确|多个正确|允许多个答案|答案不唯一|答案可能不唯一", unless: TIE_BREAK
    },
    Wording { says: "任意一个|任一 … 作为答案", unless: NEGATION },
    // "返回任意两数的最大乘积" asks for one value, and so does "return the least cost of any path".
    Wording {
        says: "返回任意|返回任何|输出任意|的任意排列|的任意可能",
        unless: "不需要|不要|不能|无需|的最|数目|最少|最大值|最小值|最大元素",
    },
    Wording { says: "返回 … 的任一", unless: "true|数目|数量|最大值|最小值" },
    Wording { says: "return … representing any|describing any", unless: NEGATION },
];

/// These wordings find a sentence that shows a second right answer to an example.
const SECOND_ANSWERS: [Wording; 8] = [
    Wording { says: "also|both … accepted|acceptable", unless: TOLERANCE },
    Wording {
        says: "also … valid|correct|possible … answer|answers|output|outputs",
        unless: TOLERANCE,
    },
    Wording {
        says: "also correct|also be correct|also valid solutions|accepted answers",
        unless: TOLERANCE,
    },
    Wording {
        says: "another|other … valid answer|valid answers|correct answer|correct answers|\
            possible answer|possible answers|valid output|possible output|accepted|acceptable",
        unless: "but",
    },
    Wording {
        says: "another answer is|one possible answer is|answer can be either|can return either",
        unless: "but",
    },
    Wording {
        says: "也|都|同样 … 被接受|题意的答案|可接受|正确答案|正确的答案|有效答案|有效的答案|可行答案|可行的答案|\
            合法的答案|合法的输出|有效解|可行的解|为正确",
        unless: TOLERANCE,
    },
    Wording { says: "也是正确|也正确", unless: TOLERANCE },
    Wording { says: "另一个|另一种|其他 … 正确答案|的答案", unless: "但" },
];

/// Returns whether the sentence says something like "if there are several, return any of them".
pub fn offers_a_free_choice(sentence: &[ProseToken]) -> bool {
    let mut words = Vec::new();
    let mut rest = sentence;
    while let [word, after @ ..] = rest {
        let after_use = strip_phrase(rest, OTHER_USES_OF_ANY);
        words.push(if after_use.is_some() { ProseToken::Name("_".into()) } else { word.clone() });
        rest = after_use.unwrap_or(after);
    }
    has_any_wording(&words, &FREE_CHOICES)
}

/// Returns whether the sentence says something like "`[2,1]` is also accepted".
pub fn shows_a_second_answer(sentence: &[ProseToken]) -> bool {
    has_any_wording(sentence, &SECOND_ANSWERS)
}

fn has_any_wording(sentence: &[ProseToken], wordings: &[Wording]) -> bool {
    wordings.iter().any(|wording| says(sentence, wording.says) && !says(sentence, wording.unless))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::prose::{sentences, words};

    fn allows_several(text: &str) -> bool {
        let mut sentences = sentences(text).into_iter().map(words);
        sentences.any(|found| offers_a_free_choice(&found) || shows_a_second_answer(&found))
    }

    #[test]
    fn a_choice_of_answers_is_recognised() {
        for text in [
            "If there are several, return **any** of them.",
            "Return any shortest route.",
            "When the row has multiple dips, return the place of any dip.",
            "Two plans may tie, and any of them will be accepted.",
            "If several routes exist, you may print any.",
            "There may be many correct answers.",
            "Another valid answer is 7.",
            "One possible answer is [2,1].",
            "\"ba\" would also be accepted.",
            "Here 4 is also a correct answer.",
            "若有多条路线，返回其中 任意 一条。",
            "请返回任何满足要求的路线。",
            "\"ba\" 也是正确答案。",
            "另一个可行的答案是 7。",
        ] {
            assert!(allows_several(text), "{text}");
        }
    }

    #[test]
    fn a_tie_break_or_a_tolerance_is_no_choice() {
        for text in [
            "If there are several, return the smallest.",
            "There may be many valid answers, so return the first.",
            "If there are several modes, return them in any order.",
            "Any answer within 0.001 will be accepted.",
            "Do not return any value.",
            "Return how many rows hold any stone.",
            "If several stones weigh the same, remove any of them.",
            "如果答案不唯一，返回最小的那个。",
            "返回任意两块石头的最大重量差。",
            "误差很小的结果都会被接受。",
            "你不需要返回任何内容。",
        ] {
            assert!(!allows_several(text), "{text}");
        }
    }
}
