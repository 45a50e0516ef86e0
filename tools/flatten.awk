# Prints the files it is given, with each quoted #include replaced by the text of that file under
# `root`. Include guards stay in the text, so a header may appear twice.
function flatten(path,    line, parts, lines, count, i, read) {
  while ((read = (getline line < path)) > 0) lines[++count] = line
  if (read < 0) {
    print "cannot read " path > "/dev/stderr"
    exit 1
  }
  close(path)
  for (i = 1; i <= count; i++) {
    split(lines[i], parts, "\"")
    if (lines[i] ~ /^#include "/) flatten(root "/" parts[2])
    else print lines[i]
  }
}

BEGIN {
  for (argument = 1; argument < ARGC; argument++) flatten(ARGV[argument])
}
