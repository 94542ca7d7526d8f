//! POJ 1475 by plain Dijkstra over (box, player), with each route carried along in the heap. It is
//! meant to be obvious, and gives `judge stress` and `judge add` their answers.
//!
//! Cost for n cells: O(n²) states, each of which copies a route.

#[path = "input/mazes.rs"]
mod input;

use input::Maze;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn best_route(maze: &Maze) -> Option<String> {
    let (cells, width) = (maze.is_floor.len(), maze.width);
    let around = |cell: usize| [cell - width, cell + width, cell + 1, cell - 1];
    let mut visited = vec![false; cells * cells];
    let mut heap = BinaryHeap::from([Reverse((0, 0, maze.cargo, maze.player, String::new()))]);
    while let Some(Reverse((pushes, moves, cargo, player, route))) = heap.pop() {
        if cargo == maze.target {
            return Some(route);
        }
        if std::mem::replace(&mut visited[cargo * cells + player], true) {
            continue;
        }
        for (direction, (walk, push)) in
            [("n", "N"), ("s", "S"), ("e", "E"), ("w", "W")].into_iter().enumerate()
        {
            let (next, beyond) = (around(player)[direction], around(cargo)[direction]);
            if next == cargo && maze.is_floor[beyond] {
                heap.push(Reverse((pushes + 1, moves + 1, beyond, next, route.clone() + push)));
            } else if next != cargo && maze.is_floor[next] && !visited[cargo * cells + next] {
                heap.push(Reverse((pushes, moves + 1, cargo, next, route.clone() + walk)));
            }
        }
    }
    None
}

fn main() {
    input::run(best_route);
}
