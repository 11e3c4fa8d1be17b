#!/bin/sh
# An outside bot that makes the first safe move. Try it:
#
#     cargo run -- duel roomy cmd:./first_safe.sh

while IFS= read -r request; do
  id=${request#*'"id":'}
  case $request in
  *'"safe":["'*) safe=${request#*'"safe":["'} ;;
  *) safe=north ;;
  esac
  echo "{\"id\":${id%%,*},\"action\":\"${safe%%\"*}\"}"
done
