#!/bin/sh
# A Tetris bot that plays the first move that clears a line, or else the first that makes no hole,
# or else the first of all. Try it:
#
#     arena tetris eval "cmd:sh data/bots/tetris.sh" random --games 20
#
# The shell has no JSON parser, so this cuts up the text. In another language, use a parser.

while IFS= read -r request; do
  id=${request#*'"id":'}
  id=${id%%,*}
  case $request in
  *'"type":"turn"'*)
    for wish in '"lines":[1-9]' '"holes":0' '"rotation"'; do
      move=$(printf '%s\n' "${request#*'"moves":'}" | tr '{' '\n' | grep "$wish" | head -n 1)
      [ -n "$move" ] && break
    done
    # A move begins with its rotation and its column.
    echo "{\"id\":$id,\"action\":{${move%%,'"lines"'*}}}"
    ;;
  *) echo "{\"id\":$id}" ;;
  esac
done
