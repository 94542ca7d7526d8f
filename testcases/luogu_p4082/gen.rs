//! `gen SEED SIZE`: a barn that the brute can take, with every cell queried. From SIZE 50, every
//! second barn is as wide as one or two words of 64 bits, give or take. A SIZE over 100 is the side
//! of a square barn with 20% walls and 50,000 queries, whose box starts in a clearing and travels far.

const EDGE_WIDTHS: [usize; 7] = [62, 63, 64, 65, 127, 128, 129];
/// Half its side. The box has so many ways out of it that one is sure to lead on.
const CLEARING: usize = 10;

fn main() {
    let numbers: Result<Vec<usize>, _> =
        std::env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[seed, size]) = numbers.as_deref() else {
        eprintln!("usage: gen SEED SIZE");
        std::process::exit(2);
    };
    // A linear congruential generator, whose high bits are the good ones.
    let mut state = seed as u64;
    let mut below = |bound: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };

    let (rows, columns, percent_walls) = match size {
        101.. => (size, size, 20),
        50.. if below(2) == 0 => (3 + below(7), EDGE_WIDTHS[below(EDGE_WIDTHS.len())], below(16)),
        _ => (1 + below(4 + size / 4), 2 + below(4 + size / 4), below(35)),
    };
    let mut cells: Vec<u8> =
        (0..rows * columns).map(|_| if below(100) < percent_walls { b'#' } else { b'.' }).collect();
    let mut cargo = below(cells.len());
    let mut player = (cargo + 1 + below(cells.len() - 1)) % cells.len();
    if size > 100 {
        let middle = size / 2;
        for row in cells.chunks_mut(columns).skip(middle - CLEARING).take(2 * CLEARING) {
            row[middle - CLEARING..middle + CLEARING].fill(b'.');
        }
        (cargo, player) = (middle * columns + middle, middle * columns + middle + 1);
    }
    (cells[cargo], cells[player]) = (b'B', b'A');

    let queries: Vec<usize> = match size {
        101.. => (0..50_000).map(|_| below(cells.len())).collect(),
        _ => (0..cells.len()).collect(),
    };
    let mut text = format!("{rows} {columns} {}\n", queries.len());
    text.extend(cells.chunks(columns).map(|row| format!("{}\n", row.escape_ascii())));
    text.extend(
        queries.iter().map(|cell| format!("{} {}\n", cell / columns + 1, cell % columns + 1)),
    );
    print!("{text}");
}
