//! `gen SEED SIZE`: up to five mazes, whose sides grow with SIZE to 20 at 100.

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

    let longest = (4 + size * 16 / 100).min(20);
    for _ in 0..1 + (size / 25).min(4) {
        // The greater of two draws: narrow mazes are seldom interesting.
        let [rows, columns] = [1, 3].map(|least| {
            let choices = longest + 1 - least;
            if size >= 100 { longest } else { least + below(choices).max(below(choices)) }
        });
        let percent_walls = below(25);
        let mut cells: Vec<u8> = (0..rows * columns)
            .map(|_| if below(100) < percent_walls { b'#' } else { b'.' })
            .collect();
        let mut places: Vec<usize> = (0..cells.len()).collect();
        for piece in *b"BTS" {
            cells[places.swap_remove(below(places.len()))] = piece;
        }
        println!("{rows} {columns}");
        cells.chunks(columns).for_each(|row| println!("{}", row.escape_ascii()));
    }
    println!("0 0");
}
