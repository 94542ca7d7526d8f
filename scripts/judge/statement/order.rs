//! Finds out what a sentence says about the order of the answer's items.

use super::sentence::{Sentence, says, split_at_phrase, starts_with_phrase};

/// A freedom says whose order a sentence leaves open.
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
const DOES_NOT_MATTER: &str = "does not matter|doesnt matter|do not matter|dont matter|\
    is not important|is unimportant|is irrelevant|不重要|无关紧要|不限|顺序任意|不影响|没有要求|\
    不作要求|不考虑|不用考虑|无需考虑|不要求按";
const ORDER: &str = "order|ordering|顺序|次序";

/// These words name the answer.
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
const ARRANGING: [&str; 5] = ["", "的", "排列", "组织", "均可"];

/// These words set a condition on the order when they follow "any order".
const CONDITION: &str = "that|which|where|satisfying|such that|so that|as long as|so long as|\
    provided|except|subject to|consistent with|只要|使得";
/// These words start a reservation, as in "…, but each list must be sorted".
const RESERVATION: &str = "but|just|however|但|只需";
const NUMBERS: &str = "integers|numbers|indices|indexes|elements|values|整数|数字|下标|元素";
const WITHIN_EACH: &str = "in each|inside each|within each|per each|inside the lists|in the lists|\
    within a|分别|每一层|每层|每组|每个列表|每个子列表|每个数组";

/// Returns the freedom that the sentence gives to the answer's order, if it gives any.
pub fn freedom(sentence: &Sentence) -> Option<Freedom> {
    if sentence.says("任何满足|任意满足|任何符合|任意符合 … 顺序") && sentence.says(ANSWER)
    {
        return Some(Freedom::Conditional);
    }
    let Permission { subject, rest } = any_order(sentence).or_else(|| does_not_matter(sentence))?;

    let next_words = rest.trim_start_matches([',', ' ']);
    let is_a_wish = starts_with_phrase(next_words, "that you want|that you like");
    let has_condition = starts_with_phrase(next_words, CONDITION) || says(rest, "只要|as long as");
    let has_reservation = says(rest, RESERVATION) && !says(rest, "each|每个|每组");
    if (has_condition && !is_a_wish) || has_reservation {
        return Some(Freedom::Conditional);
    }

    let is_within_each = says(subject, WITHIN_EACH);
    if says(subject, "order of|的顺序 … and the order of|的顺序")
        || (is_within_each && says(subject, "lists and|groups and|both"))
    {
        Some(Freedom::Both)
    } else if is_within_each {
        Some(Freedom::WithinEach)
    } else if names_numbers(subject) {
        Some(Freedom::Numbers)
    } else {
        Some(Freedom::Answer)
    }
}

/// A permission is a sentence that frees the answer's order, cut at the words that do so.
struct Permission<'a> {
    /// The words before say what is freed.
    subject: &'a str,
    /// The words after may take some of it back.
    rest: &'a str,
}

/// Finds "in any order", where it is said of the answer and not of steps on the way to it.
fn any_order<'a>(sentence: &'a Sentence) -> Option<Permission<'a>> {
    let (subject, rest) = split_at_phrase(&sentence.plain, ANY_ORDER)?;
    let is_english = sentence.plain.is_ascii();
    let is_about_the_answer = if is_english {
        last_names_the_answer(subject)
    } else {
        let verb = rest.split(',').next().unwrap_or("");
        starts_with_phrase(rest.trim_start_matches(','), GIVING)
            || (ARRANGING.contains(&verb)
                && says(subject, ANSWER)
                && !says(last_clause(subject), STEPS))
    };
    if is_about_the_answer { Some(Permission { subject, rest }) } else { None }
}

/// Returns whether the English words name the answer later than any step or new clause.
fn last_names_the_answer(words: &str) -> bool {
    for word in words.rsplit(' ') {
        if says(word, ANSWER) {
            return true;
        }
        if says(word, STEPS) || says(word, NEW_CLAUSE) {
            return false;
        }
    }
    false
}

/// Finds "the order does not matter", in a sentence that names the answer and no step.
fn does_not_matter<'a>(sentence: &'a Sentence) -> Option<Permission<'a>> {
    let (subject, rest) = split_at_phrase(&sentence.plain, DOES_NOT_MATTER)?;
    let clause = sentence.plain.split(',').find(|clause| says(clause, DOES_NOT_MATTER))?;
    if says(clause, ORDER) && !says(clause, STEPS) && sentence.says(ANSWER) {
        Some(Permission { subject, rest })
    } else {
        None
    }
}

/// Returns whether the subject's last clause speaks of single numbers, and not of lists of them.
fn names_numbers(subject: &str) -> bool {
    let clause = last_clause(subject);
    says(clause, NUMBERS)
        && !says(clause, "answer|result|pairs|lists|subsets|permutations|答案|结果")
}

fn last_clause(words: &str) -> &str {
    words.rsplit(',').next().unwrap_or(words)
}

#[cfg(test)]
mod tests {
    use super::super::sentence::sentences;
    use super::Freedom::*;
    use super::*;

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
            assert_eq!(sentences(text).iter().find_map(freedom), expected, "{text}");
        }
    }
}
