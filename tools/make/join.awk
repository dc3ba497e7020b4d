# Joins C++ files into one. From its first `namespace {` on, a suite has a namespace of its own.
FNR == 1 {
    printf "%s#line 1 \"%s\"\n", wrapped ? "}\n" : "", FILENAME
    wrapped = 0
}
/^namespace \{/ && FILENAME ~ /_test\.cpp$/ && !wrapped {
    wrapped = 1
    printf "namespace suite%d { ", ++count
}
{ print }
END { print wrapped ? "}" : "" }
