// Other projects' headers that most suites include. Compiled once, they save half of each build.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <filesystem>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <span>
