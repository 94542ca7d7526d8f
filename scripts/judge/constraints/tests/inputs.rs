//! Tests of the inputs that are made. Each problem's checker is written out, and shares no code
//! with the model.

use super::read;
use crate::constraints::make::without_repeats;
use crate::constraints::{Constraints, LARGEST_INPUTS, ValidInput};
use crate::support::deadline::Deadline;
use crate::support::json::{self, Value};
use std::collections::{BTreeSet, VecDeque};

struct Trial {
    lines: &'static str,
    example: &'static str,
    allows: fn(&[Value]) -> bool,
}

const TRIALS: [Trial; 13] = [
    Trial {
        lines: "s, nums; 1 <= s.length <= 20; s is a sum.; 1 <= nums.length <= 30; nums[i] is tiny.",
        example: "\"1+2\"; [-3,4]",
        allows: |call| {
            call[0].text().unwrap().chars().all(|letter| "1+2".contains(letter))
                && numbers(&call[1]).iter().all(|item| (-3..=4).contains(item))
        },
    },
    Trial {
        lines: "nums, k; 1 <= k <= nums.length <= 300; -10^9 <= nums[i] <= 10^9; nums[i] != 0",
        example: "[1,2]; 2",
        allows: |call| {
            let nums = numbers(&call[0]);
            (1..=nums.len() as i64).contains(&number(&call[1]))
                && nums.len() <= 300
                && nums.iter().all(|item| (1..=1_000_000_000).contains(&item.abs()))
        },
    },
    Trial {
        lines: "a, b; a.length == 2 * n; b.length == n + 1; 1 <= n <= 40; \
                a[i] is either -1, 3, or 8.; b is a permutation of the integers from 0 to n.",
        example: "[3,8]; [1,0]",
        allows: |call| {
            let a = numbers(&call[0]);
            let mut b = numbers(&call[1]);
            b.sort();
            (2..=80).contains(&a.len())
                && a.len().is_multiple_of(2)
                && a.iter().all(|item| [-1, 3, 8].contains(item))
                && b.into_iter().eq(0..=a.len() as i64 / 2)
        },
    },
    Trial {
        lines: "nums; 0 <= nums.length <= 100; 0 <= nums[i] <= 150; nums 按 严格递增 顺序排列",
        example: "[1,2]",
        allows: |call| {
            let nums = numbers(&call[0]);
            nums.is_sorted_by(|a, b| a < b) && nums.iter().all(|item| (0..=150).contains(item))
        },
    },
    Trial {
        lines: "grid; m == grid.length; n == grid[i].length; 1 <= m, n <= 200; m * n <= 400; \
                grid[i][j] is '.' or '#'.",
        example: "[[\".\",\"#\"]]",
        allows: |call| {
            let rows = items(&call[0]);
            let cells: Vec<&Value> = rows.iter().flat_map(items).collect();
            (1..=400).contains(&cells.len())
                && rows.len().max(items(&rows[0]).len()) <= 200
                && rows.iter().all(|row| items(row).len() == items(&rows[0]).len())
                && cells.iter().all(|cell| matches!(cell.text(), Some("." | "#")))
        },
    },
    Trial {
        lines: "words; 1 <= words.length <= 50; 1 <= words[i].length <= 50; \
                sum(words[i].length) <= 200; All the strings of words are unique.; \
                words[i] consists of lowercase English letters from 'a' to 'f' and '\"'.",
        example: "[\"ab\",\"c\"]",
        allows: |call| {
            let words: Vec<&str> = items(&call[0]).iter().map(|it| it.text().unwrap()).collect();
            (1..=50).contains(&words.len())
                && are_distinct(&words)
                && words.concat().len() <= 200
                && words.iter().all(|word| (1..=50).contains(&word.len()))
                && words.concat().chars().all(|letter| "abcdef\"".contains(letter))
        },
    },
    Trial {
        lines: "s, c; 2 <= s.length <= 99; s.length 是偶数; s 仅由大写英文字母和数字组成。; c 是一个小写英文字母",
        example: "\"A1\"; \"x\"",
        allows: |call| {
            let s = call[0].text().unwrap();
            (2..=98).contains(&s.len())
                && s.len() % 2 == 0
                && s.chars().all(|letter| letter.is_ascii_uppercase() || letter.is_ascii_digit())
                && matches!(call[1].text().unwrap().as_bytes(), [b'a'..=b'z'])
        },
    },
    Trial {
        lines: "nums, asks; 1 <= nums.length, asks.length <= 60; 1 <= nums[i] <= 9; \
                0 <= li <= ri < nums.length; asks[i] = [li, ri]",
        example: "[1,2]; [[0,1]]",
        allows: |call| {
            let length = items(&call[0]).len() as i64;
            let asks = items(&call[1]);
            (1..=60).contains(&asks.len())
                && asks
                    .iter()
                    .map(numbers)
                    .all(|ask| ask.len() == 2 && 0 <= ask[0] && ask[0] <= ask[1] && ask[1] < length)
        },
    },
    Trial {
        lines: "n, edges; 1 <= n <= 80; edges.length == n - 1; edges[i] = [ui, vi, wi]; \
                1 <= ui, vi <= n; ui != vi; 5 <= wi <= 7; edges is an undirected tree.",
        example: "1; []",
        allows: |call| {
            let n = number(&call[0]);
            let edges: Vec<Vec<i64>> = items(&call[1]).iter().map(numbers).collect();
            let mut reached = BTreeSet::from([1]);
            for edge in edges.iter().cycle().take(edges.len() * edges.len()) {
                if reached.contains(&edge[0]) || reached.contains(&edge[1]) {
                    reached.extend(&edge[..2]);
                }
            }
            edges.len() as i64 == n - 1
                && reached.into_iter().eq(1..=n)
                && edges.iter().all(|edge| (5..=7).contains(&edge[2]))
        },
    },
    Trial {
        lines: "n, edges; 2 <= n <= 15; 0 <= edges.length <= min(60, n * (n - 1) / 2); \
                edges[i].length == 2; 0 <= edges[i][j] < n; edges[i][0] != edges[i][1]; \
                There are no repeated edges.",
        example: "2; [[0,1]]",
        allows: |call| {
            let nodes = 0..number(&call[0]);
            let edges: Vec<BTreeSet<i64>> =
                items(&call[1]).iter().map(|edge| numbers(edge).into_iter().collect()).collect();
            edges.len() <= 60
                && are_distinct(&edges)
                && edges.iter().all(|edge| edge.len() == 2)
                && edges.iter().flatten().all(|end| nodes.contains(end))
        },
    },
    Trial {
        lines: "root; The number of nodes in the tree is in the range [1, 70].; \
                -99 <= Node.val <= 99; root is a binary search tree",
        example: "[2,null,3]",
        allows: |call| {
            // Each open place of the level order takes the values within a range.
            let mut places = VecDeque::new();
            places.push_back(-99..100);
            for node in items(&call[0]) {
                let Some(range) = places.pop_front() else { return false };
                if *node != Value::Atom("null") {
                    let value = number(node);
                    if !range.contains(&value) {
                        return false;
                    }
                    places.extend([range.start..value, value + 1..range.end]);
                }
            }
            let count = items(&call[0]).iter().filter(|it| **it != Value::Atom("null")).count();
            (1..=70).contains(&count)
        },
    },
    Trial {
        lines: "low, high, flag; 1 <= low < high <= 2^31; high - low <= 1000; low is odd.",
        example: "1; 2; true",
        allows: |call| {
            let [low, high] = [&call[0], &call[1]].map(number);
            low % 2 == 1
                && (1..=1000).contains(&(high - low))
                && high <= i32::MAX.into()
                && matches!(call[2], Value::Atom("true" | "false"))
        },
    },
    Trial {
        lines: "moves; 1 <= moves.length <= 30; moves[i] is either \"up\" or \"down\".",
        example: "[\"up\"]",
        allows: |call| {
            let moves = items(&call[0]);
            (1..=30).contains(&moves.len())
                && moves.iter().all(|step| matches!(step.text(), Some("up" | "down")))
        },
    },
];

fn items<'a>(value: &'a Value<'a>) -> &'a [Value<'a>] {
    value.items().unwrap()
}

fn number(value: &Value) -> i64 {
    value.to_string().parse().unwrap()
}

fn numbers(value: &Value) -> Vec<i64> {
    value.items().unwrap().iter().map(number).collect()
}

fn are_distinct<T: Ord>(items: &[T]) -> bool {
    items.iter().collect::<BTreeSet<_>>().len() == items.len()
}

fn small_inputs(constraints: &Constraints) -> impl Iterator<Item = ValidInput> {
    (0..300).filter_map(|seed| constraints.small(seed, 1 + seed as usize % 8))
}

/// Shrinks an input for as long as it keeps a fault.
fn shrunk(constraints: &Constraints, input: &str, has_fault: fn(&str) -> bool) -> String {
    let mut text = input.to_string();
    while let Some(next) =
        constraints.simpler(&text, Deadline::Never).find(|next| has_fault(&next.text))
    {
        text = next.text;
    }
    text
}

#[test]
fn every_input_lies_within_its_constraints() {
    for Trial { lines, example, allows } in TRIALS {
        let constraints = read(lines, example).unwrap_or_else(|error| panic!("{lines}: {error}"));
        let mut inputs: Vec<ValidInput> = small_inputs(&constraints).collect();
        assert!(inputs.len() > 290, "{lines}: {} small inputs", inputs.len());

        let largest: Vec<ValidInput> = largest_inputs(&constraints).collect();
        assert!(largest.len() >= 3, "{lines}: {} large inputs", largest.len());
        for input in
            inputs[..8].iter().chain(&largest[..1]).map(|it| it.text.clone()).collect::<Vec<_>>()
        {
            inputs.extend(constraints.simpler(&input, Deadline::Never).take(30));
        }
        inputs.extend(largest);
        inputs.extend((1..20).filter_map(|length| constraints.of_length(1, length)));

        for input in inputs {
            assert!(allows(&json::values(&input.text).unwrap()), "{lines}:\n{}", input.text);
        }
    }
}

#[test]
fn small_inputs_reach_the_bounds_and_mostly_stay_near_zero() {
    let scalar = read("x; 0 <= x <= 2^31 - 1", "5").unwrap();
    assert!(small_inputs(&scalar).any(|input| input.text == "2147483647\n"));
    assert!(small_inputs(&scalar).any(|input| input.text == "0\n"));
    assert!(small_inputs(&scalar).filter(|input| input.magnitude < 100.0).count() > 150);
    let beside_a_power = |input: &ValidInput| (input.magnitude as u64 + 1).is_power_of_two();
    assert!(
        small_inputs(&scalar).filter(beside_a_power).any(|it| (1e5..1e9).contains(&it.magnitude))
    );

    let lines = "root; The number of nodes is in the range [3, 10^4].; -100 <= Node.val <= 100";
    let tree = read(lines, "[1,5,3]").unwrap();
    assert!(small_inputs(&tree).any(|input| input.text.matches('-').count() == input.length));
    assert_eq!(tree.small(7, 5).unwrap().text, tree.small(7, 5).unwrap().text);
}

#[test]
fn small_inputs_expose_a_greedy_choice_of_coins() {
    let lines = "coins, sum; 1 <= coins.length <= 12; 1 <= coins[i] <= 2^31 - 1; 0 <= sum <= 10^4";
    let constraints = read(lines, "[1,5]; 7").unwrap();
    assert!(small_inputs(&constraints).any(|input| {
        let call = json::values(&input.text).unwrap();
        let mut coins = numbers(&call[0]);
        let sum = number(&call[1]);
        coins.sort();
        let greedy_rest = coins.iter().rev().fold(sum, |rest, coin| rest % coin);
        greedy_rest != 0 && coins.iter().any(|coin| sum % coin == 0)
    }));
}

#[test]
fn rows_differ_in_length_unless_they_are_a_matrixs() {
    for (name, bound, may_differ) in [
        ("rows", "1 <= rows[i].length <= 9", true),
        ("rows", "1 <= rows[0].length <= 9", false),
        ("rows", "1 <= rows[i].length == rows[0].length <= 9", false),
        ("grid2", "1 <= grid2[i].length <= 9", false),
    ] {
        let lines = format!("{name}; 1 <= {name}.length <= 9; {bound}; {name}[i][j] == 0");
        let differs = small_inputs(&read(&lines, "[[0],[0]]").unwrap()).any(|input| {
            let call = json::values(&input.text).unwrap();
            items(&call[0]).windows(2).any(|pair| items(&pair[0]).len() != items(&pair[1]).len())
        });
        assert_eq!(differs, may_differ, "{bound}");
    }
}

#[test]
fn only_an_undirected_trees_edges_are_flipped_shuffled_and_renumbered() {
    let trees = |lines: &str| -> BTreeSet<String> {
        let start = "e; e.length == 2; e[i] = [ui, vi]; 0 <= ui, vi <= 2";
        let constraints = read(&format!("{start}; {lines}"), "[[0,1],[1,2]]").unwrap();
        small_inputs(&constraints).map(|input| input.text).collect()
    };
    assert_eq!(trees("e is a valid tree").len(), 2);
    // There are three trees, with two orders of their edges, and two of each edge's ends.
    assert_eq!(trees("e is an undirected tree").len(), 3 * 2 * 4);
    assert_eq!(trees("e is an undirected tree; ui < vi").len(), 3 * 2);

    // Only shuffling parts a tree's second edge from its first.
    let lines = "e; e.length == 3; e[i].length == 2; 0 <= e[i][j] <= 3; e is an undirected tree";
    assert!(small_inputs(&read(lines, "[[0,1],[1,2],[2,3]]").unwrap()).any(|input| {
        let call = json::values(&input.text).unwrap();
        are_distinct(&items(&call[0])[..2].iter().flat_map(numbers).collect::<Vec<_>>())
    }));
}

#[test]
fn the_largest_inputs_follow_their_descriptions() {
    let constraints = read("nums; 1 <= nums.length <= 4; 1 <= nums[i] <= 4", "[1]").unwrap();
    let largest: Vec<ValidInput> = largest_inputs(&constraints).collect();
    for (pattern, text) in [
        ("all equal", "[4,4,4,4]\n"),
        ("all equal and least", "[1,1,1,1]\n"),
        ("ascending", "[1,2,3,4]\n"),
        ("descending", "[4,3,2,1]\n"),
        ("a peak", "[1,3,4,2]\n"),
        ("a valley", "[4,2,1,3]\n"),
    ] {
        let description = format!("nums.length = 4, {pattern}");
        assert_eq!(largest.iter().find(|it| it.description == description).unwrap().text, text);
    }

    let tree = read("root; 树中节点数目在范围 [0, 3] 内; Node.val == 1", "[]").unwrap();
    let chain = largest_inputs(&tree).find(|input| input.description.ends_with("a chain")).unwrap();
    assert!(["[1,1,null,1]\n", "[1,null,1,null,1]\n"].contains(&chain.text.as_str()));
}

#[test]
fn an_input_of_a_length_has_that_length() {
    let lines = "nums; 2 <= nums.length <= 500; nums.length is even; 0 <= nums[i] <= 9";
    let list = read(lines, "[1,2]").unwrap();
    assert_eq!(list.greatest_length(), 500);
    assert_eq!(list.of_length(1, 100).unwrap().length, 100);
    assert!(list.of_length(1, 101).is_none() && list.of_length(1, 502).is_none());

    let scalar = read("n; 1 <= n <= 45", "3").unwrap();
    assert_eq!(scalar.greatest_length(), 45);
    assert_eq!(scalar.of_length(1, 30).unwrap().text, "30\n");
}

#[test]
fn shrinking_keeps_lengths_and_counts_in_step() {
    let lines = "n, a, b; 1 <= n == a.length == b.length <= 9; 1 <= a[i], b[i] <= 99";
    let constraints = read(lines, "1; [1]; [1]").unwrap();
    let input = "5\n[3,4,77,5,6]\n[9,8,60,7,2]\n";
    assert_eq!(shrunk(&constraints, input, |text| text.contains("77")), "1\n[77]\n[1]\n");

    let lines = "s, t; 1 <= s.length, t.length <= 9; s and t consist of lowercase letters";
    let strings = read(lines, "\"ab\"; \"c\"").unwrap();
    let has_fault = |text: &str| {
        text.contains('z') && text.lines().all(|line| 2 * line.len() + 2 == text.len())
    };
    assert_eq!(shrunk(&strings, "\"bczde\"\n\"fghij\"\n", has_fault), "\"z\"\n\"a\"\n");

    let grid = read("g; 1 <= g.length, g[0].length <= 9; -9 <= g[i][j] <= 9", "[[1]]").unwrap();
    assert_eq!(shrunk(&grid, "[[1,2,3],[4,-8,6]]\n", |text| text.contains('-')), "[[-1]]\n");
}

fn largest_inputs(constraints: &Constraints) -> impl Iterator<Item = ValidInput> {
    without_repeats((0..LARGEST_INPUTS).filter_map(|number| constraints.largest(1, number)))
}
