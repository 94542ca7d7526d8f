/* POJ 1475, Pushing Boxes, in the common part of C89 and C++98, since POJ takes no Rust.
 *
 * Dijkstra's algorithm on (pushes, moves), without a heap. Round k settles the states that take k
 * pushes. They come in two queues, those pushed into and those walked into, and each is already
 * in order of moves. One flat 4D array holds the move that settled each (box, player).
 *
 * Cost for n cells: O(n * n) time and memory.
 * Tested by the project's cases and against a brute.
 */

#define _CRT_SECURE_NO_WARNINGS /* Visual C++ warns of scanf otherwise. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A cell is row * WIDTH + column, both counted from 1, so that walls frame the maze. */
enum { MAX_SIDE = 20, WIDTH = MAX_SIDE + 2, CELLS = WIDTH * WIDTH };
/* A move is a direction, plus PUSH if it is one. */
enum { PUSH = 4, START = 8, UNSEEN = 9 };
enum { BOX, TARGET, PLAYER };

struct Arrival {
    short box, player;
    int moves;
    char move;
};

static const int steps[4] = { -WIDTH, 1, WIDTH, -1 };
static char last_move[CELLS * CELLS]; /* (box row, box column, player row, player column) */

static void print_route(int box, int player)
{
    static char route[CELLS * CELLS];
    char *first = route + sizeof route - 1; /* The last byte stays 0, and ends the text. */
    int move;

    while ((move = last_move[box * CELLS + player]) != START) {
        *--first = "neswNESW"[move];
        if (move >= PUSH)
            box = player;
        player -= steps[move % PUSH];
    }
    puts(first);
}

static void solve(const char *is_floor, const int *place)
{
    /* Each push comes once, and so does each step between two cells for each place of the box. */
    static struct Arrival pushed[4 * CELLS], walked[2 * CELLS * CELLS];
    int next_pushed = 0, all_pushed = 1;

    memset(last_move, UNSEEN, sizeof last_move);
    pushed[0].box = (short)place[BOX];
    pushed[0].player = (short)place[PLAYER];
    pushed[0].moves = 0;
    pushed[0].move = START;
    while (next_pushed < all_pushed) {
        int round_end = all_pushed, next_walked = 0, all_walked = 0, side;

        while (next_pushed < round_end || next_walked < all_walked) {
            int walk_is_nearer = next_walked < all_walked
                && (next_pushed == round_end
                    || walked[next_walked].moves < pushed[next_pushed].moves);
            struct Arrival now = walk_is_nearer ? walked[next_walked++] : pushed[next_pushed++];
            char *seen = last_move + now.box * CELLS;

            if (seen[now.player] != UNSEEN)
                continue;
            seen[now.player] = now.move;
            if (now.box == place[TARGET]) {
                print_route(now.box, now.player);
                return;
            }
            for (side = 0; side < 4; side++) {
                struct Arrival next = now;

                next.player = (short)(now.player + steps[side]);
                next.moves++;
                next.move = (char)side;
                if (next.player == now.box && is_floor[now.box + steps[side]]) {
                    next.box = (short)(now.box + steps[side]);
                    next.move += PUSH;
                    pushed[all_pushed++] = next;
                } else if (next.player != now.box && is_floor[next.player]
                           && seen[next.player] == UNSEEN) {
                    walked[all_walked++] = next;
                }
            }
        }
    }
    puts("Impossible.");
}

static void refuse(int maze, int row, const char *wanted)
{
    fprintf(stderr, "error: maze %d, row %d: expected %s\n", maze, row, wanted);
    exit(2);
}

int main(void)
{
    static const char pieces[] = "BTS";
    int maze;

    for (maze = 1;; maze++) {
        char is_floor[CELLS] = { 0 }, word[32];
        int place[3] = { 0 }, rows = -1, columns = -1, row, column;

        if (scanf("%9d %9d", &rows, &columns) == 2 && rows == 0 && columns == 0)
            return 0;
        if (rows < 1 || rows > MAX_SIDE || columns < 1 || columns > MAX_SIDE)
            refuse(maze, 1, "a size of 1 to 20 rows and columns above it, or 0 0");
        for (row = 1; row <= rows; row++) {
            if (scanf("%31s", word) != 1 || (int)strspn(word, ".#BTS") != columns || word[columns])
                refuse(maze, row, "one of . # B T S for each column");
            for (column = 1; column <= columns; column++) {
                const char *piece = strchr(pieces, word[column - 1]);

                is_floor[row * WIDTH + column] = word[column - 1] != '#';
                if (piece && place[piece - pieces])
                    refuse(maze, row, "no piece a second time");
                if (piece)
                    place[piece - pieces] = row * WIDTH + column;
            }
        }
        /* Cell 0 is in the frame, so a place of 0 means that the piece is missing. */
        if (!place[BOX] || !place[TARGET] || !place[PLAYER])
            refuse(maze, rows, "a box, a target and a player by its end");
        printf("Maze #%d\n", maze);
        solve(is_floor, place);
        putchar('\n');
    }
}
