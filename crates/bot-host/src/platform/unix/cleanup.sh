# Outlives the run, however that ends, and kills what it leaves behind. Each line of input lists the
# live process groups, and the input ends when the run does. $1 marks the run's processes, and $2
# is its scratch folder.
trap '' HUP INT TERM
groups=
while read -r line; do groups=$line; done

if [ -n "$groups" ]; then
  for group in $groups; do kill -s TERM -- "-$group"; done
  sleep 0.1
  for group in $groups; do kill -s KILL -- "-$group"; done
fi

# On Linux, a process that has left its group is still known by either mark that it inherited.
for _ in 1 2 3 4 5; do
  strays=$(
    grep -lsxzF "ARENA_RUN_$1=1" /proc/[0-9]*/environ
    grep -ls "^Max file locks  *$1 " /proc/[0-9]*/limits
  )
  [ -n "$strays" ] || break
  for file in $strays; do
    process=${file#/proc/}
    kill -s KILL "${process%/*}"
  done
done
[ ! -d "$2" ] || rm -rf -- "$2"
