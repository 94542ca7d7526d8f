#include <stdio.h>

int main(void)
{
    int n;

    if (scanf("%d", &n) != 1)
        return 2;
    fprintf(stderr, "not yet implemented: print the answer for %d\n", n);
    return 1;
}
