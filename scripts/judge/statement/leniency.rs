//! Reads from a statement's prose which answers may be right beside the expected one.
//!
//! A formula is a set wording, such as "return the answer in any order". It gives a setting, for
//! just what it names. Any other reading is a guess. That puts a setting in doubt, which can only
//! turn WA into NJ, so its patterns are short and generous. `support/prose.rs` explains patterns.

use crate::statement::Example;
use crate::support::escape::cut;
use crate::support::json::{self, Value};
use crate::support::key_value::Setting;
use crate::support::prose::{ProseToken, says, sentences, split_at_phrase, words};

const MAX_QUOTED: usize = 200;

/// A sentence has a wording if it says the first pattern and not the second. Here it always ends
/// in a `.`, so that a pattern can rule out a condition after its phrase.
struct Wording(&'static str, &'static str);

const ORDER_FORMULAS: [Wording; 5] = [
    Wording(
        "return|returned|answer|output … any order .|any order you want .|any order you like .|\
         any arbitrary order .",
        "return|returned|answer|output … operations|steps|moves|swaps|performed|applied|done|\
         taken|chosen|processed|visited|removed|if|after|when|where|by|we|they",
    ),
    Wording("order of the output|order of the answer … not matter .|doesnt matter .", "if|when"),
    Wording("任意顺序返回|任何顺序返回|任意顺序,返回|任意顺序组织|任意顺序输出", "只要|使得|但"),
    Wording("返回|答案|解集 … 任意顺序.|任意顺序排列.|顺序不限.", "操作|执行|如果"),
    Wording("不考虑输出结果的顺序|不考虑答案输出的顺序|输出顺序无关紧要|输出的顺序和", "但|只需"),
];
const NEGATION: &str = "not return|cannot return|not be returned|不能按|不能以|不可以";
/// With one of these, a formula is about the lists inside the answer.
const INNER_LISTS: &str =
    "in each|inside each|within each|in the lists|每组|每层|每个列表|列表中的";
/// With one of these, it is about both the answer and the lists inside it.
const BOTH_LEVELS: &str = "and the order of|的顺序和 … matter|不重要";
/// With one of these, it may be about either.
const NUMBERS: &str = "integers|numbers|indices|elements|values|整数|数字|下标|元素";

const CASE_FORMULA: Wording = Wording(
    "print|output … letter in any case .|letters in any case .|answer in any case .|yes in any case|\
     no in any case|any case upper|any case uppercase|any case lowercase|any case either|\
     any case for example|any case , for example|any register",
    "not print|not output",
);

const ANSWER: &str = "return|returned|print|printed|output|answer|result|they|返回|输出|答案|结果";
const ORDER_GUESS: &str = "any order|arbitrary order|not matter|doesnt matter|\
    任意顺序|任何顺序|顺序不重要|顺序不限|顺序不影响|顺序任意|不限顺序|不考虑|不要求按";
const CASE_GUESS: &str = "any case|either case|letter case|arbitrary case|any register|insensitive|\
    not case sensitive|任意大小写|不区分大小写|大小写不敏感";
const ASKS_FOR_ALL: Wording = Wording(
    "return|returns|find|generate|返回|找出|找到|生成 … all|every|list of|ids of|indices of|\
     coordinates of|所有|全部|的坐标",
    "answer i|ans i|result i|queries|查询",
);
const SPEAKS_OF_ORDER: &str = "order|ordered|sort|sorted|ascending|descending|increasing|\
    decreasing|reversed|lexicographically|smallest to|largest to|lowest to|highest to|left to|\
    top to|顺序|排序|升序|降序|递增|递减|从小到大|从大到小";

const CHOICE_GUESSES: [Wording; 6] = [
    Wording(
        "return any|print any|output any|find any|return either one|representing any|返回任意|\
         返回任何|返回任一|输出任意|输出任何|输出任一",
        "not return|dont|any order|不需要|不要|的最大|的最小|的最少|任意顺序|任何顺序",
    ),
    Wording(
        "multiple|several|many|more than one|not unique|多个|多种|多组|多条|多解|不止一|不唯一 … \
         return|print|output|返回|输出|给出|答案 … any|either|任意|任何|任一",
        "how many|as many|multiple of|any order|if any|任意顺序|任何顺序",
    ),
    Wording(
        "any|either|multiple|several|many|任意|任何|任一|多种|多个 … accepted|acceptable|\
         correct answers|valid answers|considered correct|即可|均可|正确答案|正确的答案|作为答案",
        "within|error|smallest|largest|first|any order|误差|相差|最|顺序",
    ),
    Wording(
        "return|返回 … any of them|any one of them|任一|的任意|其中任意",
        "true|任意顺序|任意两|任意次|数目|数量|的最小|最大总",
    ),
    Wording("return|returns|pick|picks|generates|返回|生成 … random|随机", "random pointer|指针"),
    Wording("randomly|随机 … pick|picks|return|returns|返回|索引", "random pointer|指针"),
];
const SECOND_ANSWER: Wording = Wording(
    "also|another|other|both|one|也|都|同样|一个可|另一|其他 … accepted|acceptable|correct answer|\
     correct answers|be correct|valid answer|valid answers|possible answer|possible answers|\
     valid output|valid solutions|valid permutations|被接受|正确答案|是正确|的答案|有效答案|\
     可行答案|可行的解|合法的输出",
    "within|error|but|only|误差|但|唯一",
);

struct ProseSentence<'a> {
    text: &'a str,
    words: Vec<ProseToken>,
}

impl<'a> ProseSentence<'a> {
    fn all(prose: &'a str) -> Vec<Self> {
        let mut all = Vec::new();
        for text in sentences(prose) {
            let mut words = words(text);
            words.push(ProseToken::Symbol(".".into()));
            all.push(Self { text, words });
        }
        all
    }

    fn says(&self, pattern: &str) -> bool {
        says(&self.words, pattern)
    }

    fn has(&self, Wording(pattern, unless): &Wording) -> bool {
        self.says(pattern) && !self.says(unless)
    }

    /// Makes a setting that this sentence puts in doubt.
    fn doubts(&self, key: &str, value: &str) -> Setting {
        let one_line = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        Setting { doubt: Some(cut(&one_line, MAX_QUOTED)), ..Setting::new(key, value) }
    }
}

/// Returns the settings for a LeetCode method. `prose` is the whole statement, which starts with
/// its `description`.
pub fn of_method(description: &str, prose: &str, examples: &[Example]) -> Vec<Setting> {
    let answers: Vec<Value> = examples.iter().flat_map(returned_values).collect();
    let is_yes_or_no = |answer: &Value| matches!(answer, Value::Atom("true" | "false" | "null"));
    if !answers.is_empty() && answers.iter().all(is_yes_or_no) {
        return Vec::new();
    }
    let description = ProseSentence::all(description);
    let prose = ProseSentence::all(prose);

    let lists: Vec<&[Value]> = answers.iter().filter_map(Value::items).collect();
    let mut order = None;
    if !lists.is_empty() {
        let is_nested = lists.iter().copied().flatten().any(|item| item.items().is_some());
        order = stated_order(&prose, is_nested).or_else(|| guessed_order(&description, &prose));
    }

    let is_number = are_numbers(examples);
    let mut several = find_choice(if is_number { &description } else { &prose });
    if !is_number && several.is_none() {
        let mut remarks = prose.iter().filter(|sentence| sentence.has(&SECOND_ANSWER));
        several = remarks.find(|it| order.is_none() || !only_reorders(it.text, &answers));
    }
    if !is_number && lists.is_empty() {
        several = several.or_else(|| find_free_output(&prose));
    }
    order.into_iter().chain(several.map(|it| it.doubts("several_answers", "true"))).collect()
}

/// Returns the settings for a whole program, from the same parts of its page as `of_method`.
pub fn of_program(description: &str, prose: &str, examples: &[Example]) -> Vec<Setting> {
    let description = ProseSentence::all(description);
    let prose = ProseSentence::all(prose);
    let mut several = find_choice(&description);
    if !are_numbers(examples) {
        several = several
            .or_else(|| find_choice(&prose))
            .or_else(|| prose.iter().find(|sentence| sentence.has(&SECOND_ANSWER)))
            .or_else(|| find_free_output(&prose));
    }
    let several = several.map(|sentence| sentence.doubts("several_answers", "true"));
    letter_case(&description).into_iter().chain(several).collect()
}

/// Tells whether each answer is a single number. Then only the description can allow several: what
/// an example calls "also correct" is another way to the same number.
fn are_numbers(examples: &[Example]) -> bool {
    let mut answers = examples.iter().filter_map(|example| example.answer.as_ref());
    answers.all(|answer| answer.trim().parse::<f64>().is_ok())
}

/// Tells whether a sentence quotes lists, each of which has just the characters of some answer.
fn only_reorders(sentence: &str, answers: &[Value]) -> bool {
    let sorted = |value: &Value| {
        let mut characters: Vec<char> = value.to_string().chars().collect();
        characters.sort();
        characters
    };
    let mut rest = sentence;
    while let Some(mut offset) = rest.find('[') {
        match json::next_value(rest, &mut offset) {
            Ok(list) if answers.iter().any(|it| sorted(it) == sorted(&list)) => {
                rest = &rest[offset..]
            }
            _ => return false,
        }
    }
    sentence.contains('[')
}

/// Returns the example's answer. For a design problem, returns the result of each call.
fn returned_values(example: &Example) -> Vec<Value<'_>> {
    let Some(Ok(values)) = example.answer.as_deref().map(json::values) else {
        return Vec::new();
    };
    // The first call of a design problem makes the object, and returns nothing.
    if let [Value::List(results)] = &values[..]
        && results.first() == Some(&Value::Atom("null"))
        && example.input.starts_with("[\"")
    {
        return results.clone();
    }
    values
}

/// Reads the formulas that free an order. One for the answer leaves the order inside its items in
/// doubt: the names in a group may be in any, but not the numbers in `[x, y]`.
fn stated_order(prose: &[ProseSentence], is_nested: bool) -> Option<Setting> {
    let is_formula = |it: &&ProseSentence| ORDER_FORMULAS.iter().any(|formula| it.has(formula));
    let formulas = prose.iter().filter(is_formula).filter(|it| !it.says(NEGATION));
    let (inner, outer): (Vec<&ProseSentence>, Vec<_>) =
        formulas.partition(|it| it.says(INNER_LISTS));
    match (outer.first(), inner.first()) {
        (Some(_), _) if !is_nested => Some(Setting::new("any_order", 1)),
        (Some(_), Some(_)) => Some(Setting::new("any_order", 2)),
        (Some(both), None) if both.says(BOTH_LEVELS) => Some(Setting::new("any_order", 2)),
        (Some(either), None) if names_numbers(either) => Some(either.doubts("any_order", "0")),
        (Some(outer), None) => Some(outer.doubts("any_order", "1")),
        (None, Some(inner)) if inner.says("groups and|lists and") => {
            Some(inner.doubts("any_order", "inner"))
        }
        (None, Some(_)) if is_nested => Some(Setting::new("any_order", "inner")),
        (None, _) => None,
    }
}

/// Tells whether a sentence frees the order of single numbers, and not of lists of them.
fn names_numbers(sentence: &ProseSentence) -> bool {
    let last_clause = sentence.words.rsplit(|word| word.is(",")).next().unwrap_or_default();
    says(last_clause, NUMBERS) && !says(last_clause, "answer|result|all|答案|结果|所有")
}

/// Finds a sentence that may free an order: it speaks of any order, or it asks for all of something
/// and no word of order follows.
fn guessed_order(description: &[ProseSentence], prose: &[ProseSentence]) -> Option<Setting> {
    if let Some(sentence) = prose.iter().find(|sentence| sentence.says(ORDER_GUESS)) {
        return Some(sentence.doubts("any_order", "0"));
    }

    let asking = description.iter().position(|sentence| sentence.has(&ASKS_FOR_ALL))?;
    // What stands before the task may say that the input is sorted.
    let (_, task) =
        split_at_phrase(&description[asking].words, "return|returns|find|generate|请|返回|找")
            .unwrap_or((&[], &description[asking].words));
    let mut later = description[asking + 1..].iter().filter(|it| it.says(ANSWER));
    if says(task, SPEAKS_OF_ORDER) || later.any(|it| it.says(SPEAKS_OF_ORDER)) {
        return None;
    }
    Some(description[asking].doubts("any_order", "0"))
}

/// Finds a sentence that leaves the answer to the solution's choice, or to chance.
fn find_choice<'s, 'a>(prose: &'s [ProseSentence<'a>]) -> Option<&'s ProseSentence<'a>> {
    prose.iter().find(|sentence| CHOICE_GUESSES.iter().any(|guess| sentence.has(guess)))
}

/// Finds a sentence that frees the order of an answer which has no lists to sort.
fn find_free_output<'s, 'a>(prose: &'s [ProseSentence<'a>]) -> Option<&'s ProseSentence<'a>> {
    let is_free =
        |it: &&ProseSentence| it.says(ORDER_GUESS) && it.says(ANSWER) && !it.says("by|通过");
    prose.iter().find(is_free)
}

/// Reads what a page says about upper and lower case. If the formula has `YES` only as an example,
/// it may mean other words too.
fn letter_case(prose: &[ProseSentence]) -> Option<Setting> {
    if let Some(at) = prose.iter().position(|sentence| sentence.has(&CASE_FORMULA)) {
        let formula = &prose[at];
        if formula.says("yes … any case|any register") {
            return Some(Setting::new("ignore_case", "yes_no"));
        }
        if prose[at..].iter().take(2).any(|sentence| sentence.says("yes")) {
            return Some(formula.doubts("ignore_case", "yes_no"));
        }
        if formula.says("each letter|letters|answer|answers") {
            return Some(Setting::new("ignore_case", true));
        }
    }
    let guess = prose.iter().find(|sentence| sentence.says(CASE_GUESS))?;
    Some(guess.doubts("ignore_case", "false"))
}

#[cfg(test)]
mod tests {
    use super::*;

    type Reader = fn(&str, &str, &[Example]) -> Vec<Setting>;

    /// Each row has a description, perhaps with `//` and an example's remark; an answer; and the
    /// settings, with a `?` after each that is in doubt.
    #[track_caller]
    fn assert_settings(read: Reader, rows: &[(&str, &str, &str)]) {
        for (prose, answer, expected) in rows {
            let input = "[\"A\",\"f\"]\n".into();
            let example = Example { input, answer: Some(answer.to_string()) };
            let mut found = Vec::new();
            for Setting { key, value, doubt } in
                read(prose.split("//").next().unwrap(), prose, &[example])
            {
                found.push(format!("{key}={value}{}", if doubt.is_some() { "?" } else { "" }));
            }
            assert_eq!(found.join(" "), *expected, "{prose} {answer}");
        }
    }

    const FLAT: &str = "[1,2]";
    const NESTED: &str = "[[1,2],[3]]";
    const SEVERAL: &str = "several_answers=true?";

    #[test]
    fn a_formula_frees_only_the_order_that_it_names() {
        assert_settings(
            of_method,
            &[
                ("You can return the answer in **any\norder**.", FLAT, "any_order=1"),
                ("You can return the answer in any order.", NESTED, "any_order=1?"),
                ("The order of the output doesn't matter.", FLAT, "any_order=1"),
                ("Return them in any order.", "[null,[3,4]]", "any_order=1"),
                ("Return the cost of them in any order.", "3", ""),
                ("Return them in any order. // [2,1] is also accepted.", FLAT, "any_order=1"),
                (
                    "Return them in any order. // [3] is also accepted.",
                    FLAT,
                    "any_order=1 several_answers=true?",
                ),
                ("Return the ages in each team in any order.", NESTED, "any_order=inner"),
                (
                    "Return the groups and the ages in each in any order.",
                    NESTED,
                    "any_order=inner?",
                ),
                (
                    "The order of the output and the order of a team do not matter.",
                    NESTED,
                    "any_order=2",
                ),
                ("你可以按 任意顺序 返回答案。", FLAT, "any_order=1"),
                ("返回所有队名，顺序不限。", FLAT, "any_order=1"),
                ("我们可以不考虑输出结果的顺序。", FLAT, "any_order=1"),
                ("每组的名字可以按任意顺序返回。", NESTED, "any_order=inner"),
            ],
        );
    }

    #[test]
    fn a_near_miss_of_a_formula_only_puts_the_order_in_doubt() {
        for (prose, answer) in [
            ("Return them in any order that keeps the heavy ones last.", FLAT),
            ("Return them in any order, but zeros come first.", FLAT),
            ("Do not return them in any order.", FLAT),
            ("不能按任意顺序返回。", FLAT),
            ("Return the array. You may visit the cells in any order.", FLAT),
            ("Return the array after applying the swaps in any order.", FLAT),
            ("Return the indices in any order.", NESTED),
            ("Return the ages in each team in any order.", FLAT),
            ("The order of the output does not matter if they tie.", FLAT),
            ("你可以按任意顺序执行操作，返回最终的数组。", FLAT),
            ("可以按任意顺序返回，只要零在最前。", FLAT),
            ("返回数组，操作可以是任意顺序。", FLAT),
            ("不考虑输出结果的顺序，但零在最前。", FLAT),
        ] {
            assert_settings(of_method, &[(prose, answer, "any_order=0?")]);
        }
    }

    #[test]
    fn asking_for_all_puts_the_order_in_doubt_unless_one_is_given() {
        assert_settings(
            of_method,
            &[
                ("Given a sorted list, return all of its peaks.", FLAT, "any_order=0?"),
                ("请返回所有的峰值。", FLAT, "any_order=0?"),
                ("Return all of its peaks in ascending order.", FLAT, ""),
                ("Return all of its peaks. They must be sorted.", FLAT, ""),
                ("Sort all the numbers, and return them.", FLAT, ""),
                ("Return the sum of all peaks.", "3", ""),
            ],
        );
    }

    #[test]
    fn a_choice_of_answers_is_a_guess() {
        for prose in [
            "If there are several, return **any** of them.",
            "Return any shortest route.",
            "When the row has multiple dips, return the place of any dip.",
            "Two plans may tie, and any of them will be accepted.",
            "There may be many correct answers.",
            "Return a random index of the target.",
            "Randomly pick an index.",
            "若有多条路线，返回其中 任意 一条。",
            "请返回任何满足要求的路线。",
            "请随机返回一个下标。",
        ] {
            assert_settings(of_method, &[(prose, "1", SEVERAL), (prose, "true", "")]);
            assert_settings(of_program, &[(prose, "1", SEVERAL)]);
        }
        assert_settings(of_method, &[("Return the letters in any order.", "\"ab\"", SEVERAL)]);
        assert_settings(of_program, &[("Print the names in any order.", "a b", SEVERAL)]);
    }

    #[test]
    fn a_remark_makes_no_single_number_one_of_several() {
        for prose in [
            "// Note that \"ba\" is also a correct answer.",
            "// Another valid answer is \"ba\".",
            "// Any of them would be accepted.",
            "// \"ba\" 也是正确答案。",
        ] {
            for read in [of_method, of_program] {
                assert_settings(read, &[(prose, "\"ab\"", SEVERAL), (prose, "2", "")]);
            }
        }
    }

    #[test]
    fn a_tie_break_or_a_tolerance_is_no_choice() {
        for prose in [
            "If there are several, return the smallest.",
            "There may be many valid answers, so return the first.",
            "Any answer within 0.001 will be accepted.",
            "Do not return any value.",
            "Return how many rows hold any stone.",
            "Return the greatest sum of any path.",
            "如果答案不唯一，返回最小的那个。",
            "返回任意两块石头的最大重量差。",
            "你不需要返回任何内容。",
        ] {
            assert_settings(of_method, &[(prose, "\"ab\"", "")]);
        }
    }

    #[test]
    fn a_formula_frees_the_case_of_only_what_it_names() {
        for (prose, expected) in [
            ("You may print each letter in any case.", "ignore_case=true"),
            ("You may print \"YES\" and \"NO\" in any case.", "ignore_case=yes_no"),
            (
                "Output the answer in any case (upper or lower). So yEs is fine.",
                "ignore_case=yes_no?",
            ),
            ("Print YES (in any case) if it fits, and else NO.", "ignore_case=yes_no"),
            ("In any case, print the sum.", "ignore_case=false?"),
            ("Print the answer and an empty line in any case.", "ignore_case=false?"),
            ("Do not print the letters in any case.", "ignore_case=false?"),
            ("Print the answer; in any case end it with a dot.", "ignore_case=false?"),
            ("Print a route or Impossible; in either case end the line.", "ignore_case=false?"),
        ] {
            assert_settings(of_program, &[(prose, "YES", expected)]);
        }
    }
}
