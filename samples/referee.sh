#!/bin/sh
# Tries moves one by one on a board of its own, and acts on each exit code.
# Usage: sh referee.sh [MOVE...], with boardedit on PATH.

folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
board=$folder/board.csv
boardedit "$board" new || exit

[ $# -gt 0 ] || set -- f3 e5 Ke3 g4 Sf6 Qh4 a3

# Picks one text field out of a line of JSON. With jq at hand, use that instead.
field() { sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }

for move; do
    answer=$(boardedit "$board" "$move" --json 2>/dev/null)
    case $? in
        0) echo "$move: played as $(printf '%s\n' "$answer" | field san)" ;;
        1) echo "$move: refused, $(printf '%s\n' "$answer" | field code)" ;;
        2) echo "$move: not a move" ;;
        *) printf '%s\n' "$answer" | field message >&2; exit 1 ;;
    esac
done
echo "result: $(boardedit "$board" status --json | field result)"
