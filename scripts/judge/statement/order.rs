//! Finds out what a sentence says about the order of the answer's items. The constants are patterns,
//! as `support/prose.rs` explains them.

use crate::support::prose::{ProseToken, says, split_at_phrase, starts_with_phrase, strip_phrase};

/// Whose order a sentence leaves open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    /// "Return the answer in any order."
    Answer,
    /// "Return the numbers in any order." In a list of lists, that does not mean the outer list.
    Numbers,
    /// "The numbers in each list may be returned in any order."
    WithinEach,
    /// "The order of the lists and the order of their numbers do not matter."
    Both,
    /// "Return them in any order that keeps the rule." Only a checker can tell which orders do.
    Conditional,
}

const ANY_ORDER: &str = "any order|any arbitrary order|an arbitrary order|\
    任意顺序|任何顺序|任意的顺序|任意次序";
/// This is Chinese for "any order that satisfies", with the condition in the middle.
const ANY_FITTING_ORDER: &str = "任何满足|任意满足|任何符合|任意符合 … 顺序";
const DOES_NOT_MATTER: &str = "does not matter|doesnt matter|do not matter|dont matter|\
    is not important|is unimportant|is irrelevant|不重要|无关紧要|不限|顺序任意|不影响|没有要求|\
    不作要求|不考虑|不用考虑|无需考虑|不要求按";
const ORDER: &str = "order|ordering|顺序|次序";

const ANSWER: &str =
    "return|returned|answer|answers|output|result|print|printed|返回|答案|输出|结果|解集";
/// These words name the input, or steps on the way to the answer.
const STEPS: &str = "operation|operations|steps|moves|swaps|input|performed|applied|done|taken|\
    chosen|processed|visited|removed|操作|执行|输入|交换|删除";
/// After these words, a sentence has turned from its answer to something else.
const NEW_CLAUSE: &str = "if|after|when|where|by|you|we|they";
/// In Chinese the verb follows "in any order". These verbs are about giving the answer.
const GIVING: &str = "返回|输出|给出|组织答案";
/// These verbs, or none, are about the answer only if the sentence names it.
const ARRANGING: &str = "的|排列|组织|均可";

/// These words set a condition on the order when they follow "any order".
const CONDITION: &str = "that|which|where|satisfying|such that|so that|as long as|so long as|\
    provided|except|subject to|consistent with|只要|使得";
/// These words start a reservation, as in "…, but each list must be sorted".
const RESERVATION: &str = "but|just|however|但|只需";
const NUMBERS: &str = "integers|numbers|indices|indexes|elements|values|整数|数字|下标|元素";
const WITHIN_EACH: &str = "in each|inside each|within each|per each|inside the lists|in the lists|\
    within a|分别|每一层|每层|每组|每个列表|每个子列表|每个数组";

/// Returns the freedom that a sentence's words give to the answer's order, if they give any.
///
/// The sentence is cut at the phrase that frees the order. The words before it say whose order is
/// meant, and those after it may take the freedom back:
///
/// ```text
/// Return the names in each team in | any order | , as long as the captain is first.
/// ```
pub fn freedom(sentence: &[ProseToken]) -> Option<Freedom> {
    if says(sentence, ANY_FITTING_ORDER) && says(sentence, ANSWER) {
        return Some(Freedom::Conditional);
    }
    let (before, after) =
        cut_at_any_order(sentence).or_else(|| cut_at_does_not_matter(sentence))?;

    if sets_a_condition(after) {
        Some(Freedom::Conditional)
    } else if names_both_levels(before) {
        Some(Freedom::Both)
    } else if says(before, WITHIN_EACH) {
        Some(Freedom::WithinEach)
    } else if names_numbers(before) {
        Some(Freedom::Numbers)
    } else {
        Some(Freedom::Answer)
    }
}

/// Cuts at "any order", where it is said of the answer and not of steps on the way to it.
fn cut_at_any_order(sentence: &[ProseToken]) -> Option<(&[ProseToken], &[ProseToken])> {
    let (before, after) = split_at_phrase(sentence, ANY_ORDER)?;
    let is_english = sentence.iter().all(|word| word.to_string().is_ascii());
    let is_about_the_answer = if is_english {
        last_names_the_answer(before)
    } else {
        let verb = clauses(after).next()?;
        let arranges = strip_phrase(verb, ARRANGING).unwrap_or(verb).is_empty();
        starts_with_phrase(without_comma(after), GIVING)
            || (arranges && says(before, ANSWER) && !says(last_clause(before), STEPS))
    };
    if is_about_the_answer { Some((before, after)) } else { None }
}

/// Returns whether the English words name the answer later than any step or new clause.
fn last_names_the_answer(words: &[ProseToken]) -> bool {
    for word in words.rchunks(1) {
        if says(word, ANSWER) {
            return true;
        }
        if says(word, STEPS) || says(word, NEW_CLAUSE) {
            return false;
        }
    }
    false
}

/// Cuts at "does not matter", if the sentence names the answer, and that clause an order but no
/// step.
fn cut_at_does_not_matter(sentence: &[ProseToken]) -> Option<(&[ProseToken], &[ProseToken])> {
    let clause = clauses(sentence).find(|clause| says(clause, DOES_NOT_MATTER))?;
    if says(sentence, ANSWER) && says(clause, ORDER) && !says(clause, STEPS) {
        split_at_phrase(sentence, DOES_NOT_MATTER)
    } else {
        None
    }
}

/// Returns whether the words after "any order" limit it, as "that keeps the rule" does. "That you
/// like" does not, nor does "but sort each", which leaves the outer list free.
fn sets_a_condition(after: &[ProseToken]) -> bool {
    let next = without_comma(after);
    let is_a_wish = starts_with_phrase(next, "that you want|that you like");
    let has_condition = starts_with_phrase(next, CONDITION) || says(after, "只要|as long as");
    let has_reservation = says(after, RESERVATION) && !says(after, "each|每个|每组");
    (has_condition && !is_a_wish) || has_reservation
}

/// Returns whether the words name the outer list and the inner ones, as "the groups and the names
/// in each" does.
fn names_both_levels(words: &[ProseToken]) -> bool {
    says(words, "order of|的顺序 … and the order of|的顺序")
        || (says(words, WITHIN_EACH) && says(words, "lists and|groups and|both"))
}

/// Returns whether the last clause speaks of single numbers, and not of lists of them.
fn names_numbers(words: &[ProseToken]) -> bool {
    let clause = last_clause(words);
    says(clause, NUMBERS)
        && !says(clause, "answer|result|pairs|lists|subsets|permutations|答案|结果")
}

fn clauses(words: &[ProseToken]) -> impl Iterator<Item = &[ProseToken]> {
    words.split(|word| word.is(","))
}

fn last_clause(words: &[ProseToken]) -> &[ProseToken] {
    clauses(words).last().unwrap_or(words)
}

fn without_comma(words: &[ProseToken]) -> &[ProseToken] {
    strip_phrase(words, ",").unwrap_or(words)
}

#[cfg(test)]
mod tests {
    use super::Freedom::*;
    use super::*;
    use crate::support::prose::{sentences, words};

    #[test]
    fn a_sentence_frees_only_what_it_names() {
        for (text, expected) in [
            ("You can return the answer in **any order**.", Some(Answer)),
            ("Return the names in any order that you like.", Some(Answer)),
            ("The order of the output doesn't matter.", Some(Answer)),
            ("Return the teams in any order, but sort the names in each.", Some(Answer)),
            ("The five elements can be returned in any\norder.", Some(Numbers)),
            ("The names within each team may be returned in any order.", Some(WithinEach)),
            ("Return the groups and the names in each in any order.", Some(Both)),
            ("The order of the output and the order of a team do not matter.", Some(Both)),
            ("Return them in any order that keeps the heavy ones last.", Some(Conditional)),
            ("Return them in any order, but zeros come first.", Some(Conditional)),
            ("Return the array. You may visit the cells in any order.", None),
            ("Return the array after applying the swaps in any order.", None),
            ("Return the array, whose jobs are processed in any order.", None),
            ("The order of the moves does not matter to the result.", None),
            ("The colour does not matter, so return them in order.", None),
            ("你可以按 任意顺序 返回答案。", Some(Answer)),
            ("返回所有队名，顺序不限。", Some(Answer)),
            ("不考虑输出的顺序。", Some(Answer)),
            ("返回的各队可以按任意顺序排列。", Some(Answer)),
            ("每组的名字可以按任意顺序返回。", Some(WithinEach)),
            ("输出的顺序和队员的顺序都不重要。", Some(Both)),
            ("可以按任何满足规则的顺序返回。", Some(Conditional)),
            ("你可以按任意顺序执行操作，返回最终的数组。", None),
            ("操作的顺序不影响结果。", None),
        ] {
            let found = sentences(text).iter().find_map(|sentence| freedom(&words(sentence)));
            assert_eq!(found, expected, "{text}");
        }
    }
}
