// The plain exact counter that the solver is measured against: nested loops over all ships but the
// last, bit sets of compatible placements, and a popcount for the last ship. That gives the odds
// of every ship but the last, so it runs a second time with another ship last.
//
// Build with -DSHIPS=4 or 5 and -DWORDS=n, where no ship has more than 64 n placements.

#include <stdint.h>
#include <string.h>

#define PLACES (64 * WORDS)
#define CELL_WORDS 3  // up to 192 cells
#define LAST (SHIPS - 1)

typedef struct { uint64_t word[WORDS]; } Set;
typedef struct { uint64_t word[CELL_WORDS]; } Cells;

static Set fits[SHIPS][PLACES][SHIPS];
static uint64_t layouts_with[SHIPS][PLACES];
static int order[SHIPS];

static inline uint64_t level_last(const Set *open) {
    uint64_t count = 0;
    for (int w = 0; w < WORDS; w++) count += __builtin_popcountll(open[LAST].word[w]);
    return count;
}

// One function for each depth, so that the compiler sees plain nested loops.
#define LEVEL(name, depth, inner)                                                   \
    static inline uint64_t name(const Set *open) {                                  \
        uint64_t total = 0;                                                         \
        for (int w = 0; w < WORDS; w++)                                             \
            for (uint64_t bits = open[depth].word[w]; bits; bits &= bits - 1) {     \
                int place = 64 * w + __builtin_ctzll(bits);                         \
                const Set *fit = fits[depth][place];                                \
                Set left[SHIPS];                                                    \
                for (int ship = depth + 1; ship < SHIPS; ship++)                    \
                    for (int v = 0; v < WORDS; v++)                                 \
                        left[ship].word[v] = open[ship].word[v] & fit[ship].word[v]; \
                uint64_t count = inner(left);                                       \
                layouts_with[depth][place] += count;                                \
                total += count;                                                     \
            }                                                                       \
        return total;                                                               \
    }

LEVEL(level_1, LAST - 1, level_last)
LEVEL(level_2, LAST - 2, level_1)
LEVEL(level_3, LAST - 3, level_2)
#if SHIPS == 5
LEVEL(level_first, 0, level_3)
#else
#define level_first level_3
#endif

static int apart(const Cells *one, const Cells *other) {
    uint64_t shared = 0;
    for (int w = 0; w < CELL_WORDS; w++) shared |= one->word[w] & other->word[w];
    return !shared;
}

static uint64_t count_once(const int *sizes, Cells places[SHIPS][PLACES]) {
    Set open[SHIPS] = {0};
    memset(fits, 0, sizeof fits);
    memset(layouts_with, 0, sizeof layouts_with);
    for (int a = 0; a < SHIPS; a++)
        for (int p = 0; p < sizes[order[a]]; p++) {
            open[a].word[p / 64] |= 1ull << p % 64;
            for (int b = a + 1; b < SHIPS; b++)
                for (int q = 0; q < sizes[order[b]]; q++)
                    fits[a][p][b].word[q / 64] |=
                        (uint64_t)apart(&places[order[a]][p], &places[order[b]][q]) << q % 64;
        }
    return level_first(open);
}

static void add_cover(int depth, const int *sizes, Cells places[SHIPS][PLACES], uint64_t *cover) {
    for (int p = 0; p < sizes[order[depth]]; p++)
        for (int w = 0; w < CELL_WORDS; w++)
            for (uint64_t bits = places[order[depth]][p].word[w]; bits; bits &= bits - 1)
                cover[64 * w + __builtin_ctzll(bits)] += layouts_with[depth][p];
}

// Returns the number of layouts, and adds to `cover` the number that cover each cell.
// Ships come with the fewest placements first, which is the quickest order.
uint64_t solve(const int *sizes, Cells places[SHIPS][PLACES], uint64_t *cover) {
    for (int ship = 0; ship < SHIPS; ship++) order[ship] = ship;
    uint64_t total = count_once(sizes, places);
    for (int depth = 0; depth < LAST; depth++) add_cover(depth, sizes, places, cover);
    order[LAST - 1] = LAST;
    order[LAST] = LAST - 1;
    count_once(sizes, places);
    add_cover(LAST - 1, sizes, places, cover);
    return total;
}
