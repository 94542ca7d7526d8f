import sys


def main() -> None:
    words = sys.stdin.read().split()
    sys.exit(f"not yet implemented: print the answer for {len(words)} words")


main()
