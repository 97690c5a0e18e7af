#!/bin/sh
# White's points with each first move, over the finished games of a PGN file.
# Usage: sh openings.sh GAMES.pgn, with boardedit on PATH.

boardedit "$1" positions | awk -F, '
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
    { move = $column["san"]; score = $column["score"] }
    $column["ply"] == 0 && move != "" && score != "" { games[move]++; points[move] += score }
    END { for (move in games) print move ": " points[move] " of " games[move] }
' | sort
