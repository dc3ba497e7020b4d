#!/usr/bin/env bash
# Prints what packages.txt gives for the goals among the arguments, or everything if there are none.
# ARCH in the environment, and x86/ before a goal, mean what they do to make.
set -euo pipefail
set -f # the table's patterns are not for files

table=$(dirname "$(dirname "$0")")/packages.txt
patterns=()
declare -A rows
while IFS=: read -r names words; do
    for name in $names; do
        rows[$name]=$words
        [[ $name == [[:upper:]\<]* ]] || patterns+=("$name")
    done
done < <(grep -v '^#' "$table")

# The first argument is the architecture.
expand() {
    local arch=$1 word
    shift
    for word; do
        if [[ $word == '*' ]]; then
            printf '%s\n' "${rows[@]}" | tr ' ' '\n' | grep '^[[:lower:]<]'
            continue
        fi
        [[ $word == [[:upper:]]* ]] || echo "$word"
        if [[ $word == [[:upper:]\<]* ]]; then
            # shellcheck disable=SC2086 # a row is a list of words
            expand "$arch" ${rows[$word]-}
        fi
        if [[ $arch == x86 && $word == [[:upper:]]* ]]; then
            # shellcheck disable=SC2086
            expand x86_64 ${rows[${word}_32]-}
        fi
    done
}

for_goal() {
    local arch=${ARCH:-x86_64} goal=${1#x86/} pattern
    [[ $goal == "$1" ]] || arch=x86
    [[ $arch != windows ]] || expand "$arch" WINDOWS
    for pattern in "${patterns[@]}"; do
        # shellcheck disable=SC2053,SC2086 # a pattern, and a list of words
        if [[ $goal == $pattern ]]; then
            expand "$arch" ${rows[$pattern]}
            return
        fi
    done
    echo "$table has no goal '$1'. 'make deps' alone installs everything." >&2
    exit 1
}

{
    (($# > 0)) || expand x86_64 '*'
    for goal; do
        for_goal "$goal"
    done
} | sort -u
