/* HDU 1254, Push Box, in the common part of C89 and C++98, since HDU takes no Rust.
 *
 * Nested BFS: the outer one moves the box, a push at a time, and the inner one walks the player.
 * Both mark states in one flat 4D array, so no state is searched twice.
 *
 * Cost for n cells: O(n * n) time and memory.
 * Tested by the project's cases and against its oracle.
 */

#define _CRT_SECURE_NO_WARNINGS /* Visual C++ warns of scanf otherwise. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A cell is row * WIDTH + column, both counted from 1, so that walls frame the room. */
enum { MAX_SIDE = 8, WIDTH = MAX_SIDE + 2, CELLS = WIDTH * WIDTH };
enum { FLOOR, WALL, BOX, TARGET, PLAYER };

struct State {
    int box, player, pushes;
};

static int min_pushes(const char *is_floor, int box, int target, int player)
{
    static const int steps[4] = { -WIDTH, 1, WIDTH, -1 };
    static char visited[CELLS * CELLS]; /* (box row, box column, player row, player column) */
    struct State queue[4 * CELLS];      /* Each push, from each side of each cell, comes once. */
    int head, tail = 1;

    memset(visited, 0, sizeof visited);
    queue[0].box = box;
    queue[0].player = player;
    queue[0].pushes = 0;
    for (head = 0; head < tail; head++) {
        struct State now = queue[head];
        char *seen = visited + now.box * CELLS;
        int walk[CELLS], done, found = 1, side;

        if (now.box == target)
            return now.pushes;
        if (seen[now.player])
            continue;
        seen[now.player] = 1;
        walk[0] = now.player;
        for (done = 0; done < found; done++) {
            for (side = 0; side < 4; side++) {
                int next = walk[done] + steps[side];
                if (next == now.box && is_floor[next + steps[side]]) {
                    queue[tail].box = next + steps[side];
                    queue[tail].player = next;
                    queue[tail++].pushes = now.pushes + 1;
                } else if (next != now.box && is_floor[next] && !seen[next]) {
                    seen[next] = 1;
                    walk[found++] = next;
                }
            }
        }
    }
    return -1;
}

static void refuse(long room, const char *wanted)
{
    fprintf(stderr, "error: room %ld: expected %s\n", room, wanted);
    exit(2);
}

static long read_number(long least, long most, long room, const char *wanted)
{
    char word[16], *end;
    long number;

    if (scanf("%15s", word) != 1 || strlen(word) == 15)
        refuse(room, wanted);
    number = strtol(word, &end, 10);
    if (*end || end == word || number < least || number > most)
        refuse(room, wanted);
    return number;
}

int main(void)
{
    long room, rooms = read_number(0, 999999999L, 1, "the number of rooms before it");

    for (room = 1; room <= rooms; room++) {
        char is_floor[CELLS] = { 0 };
        int place[PLAYER + 1] = { 0 }, count[PLAYER + 1] = { 0 }, row, column;
        long rows = read_number(1, MAX_SIDE, room, "1 to 8 rows");
        long columns = read_number(1, MAX_SIDE, room, "1 to 8 columns");

        for (row = 1; row <= rows; row++) {
            for (column = 1; column <= columns; column++) {
                long code = read_number(FLOOR, PLAYER, room, "a cell from 0 to 4");
                is_floor[row * WIDTH + column] = code != WALL;
                place[code] = row * WIDTH + column;
                count[code]++;
            }
        }
        if (count[BOX] != 1 || count[TARGET] != 1 || count[PLAYER] != 1)
            refuse(room, "one box, one target and one player");
        printf("%d\n", min_pushes(is_floor, place[BOX], place[TARGET], place[PLAYER]));
    }
    return 0;
}
