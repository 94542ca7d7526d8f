/* HDU 1254, Push Box, in the common part of C89 and C++98, since HDU takes no Rust.
 *
 * The idea is that of hdu_1254.rs. A room of up to 8x8 fits one word of 64 bits, with cell
 * (row, column) at bit 8 * row + column, so four shifts move the player from every cell at once.
 * The search is a BFS by pushes. visited[box cell] holds the player's cells, so its 64 words are the
 * flat 4D array (box row, box column, player row, player column). Before the search, pulling the box
 * back from the target rules out the cells from which it can never arrive.
 *
 * Cost for n cells: at most 4n walks of at most n rounds of shifts, and 512 bytes to clear.
 * Tested against the oracle by `cargo judge stress hdu_1254.c`.
 */

#include <stdio.h>
#include <stdlib.h>

/* C89 has no type of 64 bits, but each of HDU's compilers has one of its own. */
#ifdef _MSC_VER
typedef unsigned __int64 Cells;
#else
typedef unsigned Cells __attribute__((mode(DI)));
#endif

#define CELL(number) ((Cells)1 << (number))
#define FIRST_COLUMN (~(Cells)0 / 255) /* The lowest bit of every byte. */

enum { SIDE = 8, CELLS = SIDE * SIDE };
enum { FLOOR, WALL, BOX, TARGET, PLAYER };

/* Each moves every cell by one step. The masks stop a row from wrapping into the next. */
static Cells up(Cells cells) { return cells >> SIDE; }
static Cells right(Cells cells) { return cells << 1 & ~FIRST_COLUMN; }
static Cells down(Cells cells) { return cells << SIDE; }
static Cells left(Cells cells) { return (cells & ~FIRST_COLUMN) >> 1; }
static Cells around(Cells cells) { return up(cells) | right(cells) | down(cells) | left(cells); }

/* The cells from which the box might reach the target. A pull needs two free cells in a line. */
static Cells pull(Cells live, Cells floor)
{
    Cells before;

    do {
        before = live;
        live |= up(live) & down(floor) & floor;
        live |= right(live) & left(floor) & floor;
        live |= down(live) & up(floor) & floor;
        live |= left(live) & right(floor) & floor;
    } while (live != before);
    return live;
}

/* Where the player can go. Only the box's sides matter, so the walk ends once it has them all. */
static Cells walk(Cells reached, Cells box, Cells floor)
{
    Cells open = floor & ~box, sides = around(box) & floor, before;

    do {
        before = reached;
        reached |= around(reached) & open;
    } while (reached != before && (sides & ~reached) != 0);
    return reached;
}

static int min_pushes(Cells floor, int box, int target, int player)
{
    static const int steps[4] = { -SIDE, 1, SIDE, -1 };
    struct State {
        int box, player, pushes;
    } queue[4 * 4 * CELLS + 2]; /* A box is walked round at most 4 times, for 4 pushes each. */
    Cells visited[CELLS] = { 0 }, live = pull(CELL(target), floor);
    int head, tail = (live & CELL(box)) != 0; /* The queue is empty if the box can never arrive. */

    queue[0].box = box;
    queue[0].player = player;
    queue[0].pushes = 0;
    for (head = 0; head < tail; head++) {
        struct State now = queue[head];
        Cells here = CELL(now.box), walked, pushed[4];
        int side;

        if (visited[now.box] & CELL(now.player))
            continue;
        walked = walk(CELL(now.player), here, floor);
        visited[now.box] |= walked;
        pushed[0] = up(up(walked) & here);
        pushed[1] = right(right(walked) & here);
        pushed[2] = down(down(walked) & here);
        pushed[3] = left(left(walked) & here);
        for (side = 0; side < 4; side++) {
            if (pushed[side] == CELL(target))
                return now.pushes + 1;
            /* The state is written in any case, and kept only if the push is worth making. */
            queue[tail].box = now.box + steps[side];
            queue[tail].player = now.box;
            queue[tail].pushes = now.pushes + 1;
            tail += (pushed[side] & live) != 0;
        }
    }
    return -1;
}

/* Input comes in blocks, since scanf would take ten times as long as the search. */
static char block[1 << 16], *next_byte = block, *block_end = block;

static int read_block(void)
{
    next_byte = block;
    block_end = block + fread(block, 1, sizeof block, stdin);
    return next_byte < block_end ? (unsigned char)*next_byte++ : EOF;
}

#define READ_BYTE() (next_byte < block_end ? (unsigned char)*next_byte++ : read_block())
#define IS_DIGIT(byte) ((byte) >= '0' && (byte) <= '9')
#define IS_SPACE(byte) ((byte) == ' ' || ((byte) >= '\t' && (byte) <= '\r'))

static void refuse(long room, const char *wanted)
{
    fprintf(stderr, "error: room %ld: expected %s\n", room, wanted);
    exit(2);
}

/* The next word's value, or -1 if it is no number of up to nine digits. */
static long read_number(void)
{
    long number = 0;
    int byte, digits = 0;

    do
        byte = READ_BYTE();
    while (IS_SPACE(byte));
    for (; IS_DIGIT(byte) && digits < 9; digits++, byte = READ_BYTE())
        number = 10 * number + (byte - '0');
    return digits > 0 && (IS_SPACE(byte) || byte == EOF) ? number : -1;
}

static int solve_room(long room)
{
    Cells floor = 0, pieces[PLAYER + 1] = { 0 };
    int place[PLAYER + 1] = { 0 }, row, cell, piece;
    long rows = read_number(), columns = read_number();

    if (rows < 1 || rows > SIDE || columns < 1 || columns > SIDE)
        refuse(room, "1 to 8 rows and columns");
    for (row = 0; row < rows; row++) {
        for (cell = SIDE * row; cell < SIDE * row + columns; cell++) {
            long code = read_number();

            if (code < FLOOR || code > PLAYER)
                refuse(room, "a cell from 0 to 4");
            floor |= (Cells)(code != WALL) << cell;
            pieces[code] |= CELL(cell);
            place[code] = cell;
        }
    }
    for (piece = BOX; piece <= PLAYER; piece++)
        if (pieces[piece] != CELL(place[piece])) /* Its cells must be just its last place. */
            refuse(room, "one box, one target and one player");
    return min_pushes(floor, place[BOX], place[TARGET], place[PLAYER]);
}

int main(void)
{
    long room, rooms = read_number();

    if (rooms < 0)
        refuse(1, "the number of rooms before it");
    for (room = 1; room <= rooms; room++)
        printf("%d\n", solve_room(room));
    return 0;
}
