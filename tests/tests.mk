# SHARED is the folder of public vectors and files. TEST_FLAGS goes to GoogleTest.

SHARED ?= ../shared

TEST_OBJECTS := $(call objects,$(wildcard tests/*.cpp tests/reference/*.cpp tests/support/*.cpp))
GTEST_OBJECTS := $(call objects,$(wildcard tests/*.cpp) \
    tests/support/fixtures.cpp tests/support/vectors.cpp)
TEST_PEERS := gcrypt nettle

# The suites spend longer in the compiler than in their own code, so they get -O1 and a precompiled
# header, which the compiler finds beside the name that -include gives.
PRECOMPILED := $(BUILD)/obj/tests/precompiled.h
SUITE_FLAGS = $(call package_cflags,gtest)
$(GTEST_OBJECTS): TARGET_FLAGS = $(SUITE_FLAGS) -include $(PRECOMPILED)
$(GTEST_OBJECTS) $(PRECOMPILED).gch: private CXXFLAGS := $(patsubst -O2,-O1,$(CXXFLAGS))
$(GTEST_OBJECTS): export CCACHE_SLOPPINESS := pch_defines,time_macros
$(GTEST_OBJECTS): $(PRECOMPILED).gch
$(PRECOMPILED).gch: tests/support/precompiled.h | need-package/gtest
	$(call step,CXX)cp $< $(PRECOMPILED) && $(CXX) $(ARCH_FLAGS) $(CXX_LANGUAGE) $(STRICT) \
	    $(SUITE_FLAGS) $(CPPFLAGS) $(CXXFLAGS) -x c++-header $(PRECOMPILED) -o $@

$(call peer_objects,gcrypt): | need-package/libgcrypt
$(call peer_objects,nettle): | need-package/nettle

# Wrapping these lets a test watch the library's use of memory, and refuse it.
WRAPPED := malloc free mmap madvise mprotect munmap
$(BUILD)/moray-tests: $(TEST_OBJECTS) $(call peer_objects,$(TEST_PEERS)) $(BUILD)/libmoray.a
	$(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ $(WRAPPED:%=-Wl,--wrap=%) \
	    $(call package_libs,$(call peer_modules,$(TEST_PEERS)) gtest_main) -pthread -o $@

# Another makefile may add to `programs`, to test-arch what is quick, and to check-arch what is not.
# Each runs once for each architecture. unittest/FOLDER runs a folder of Python tests.
PYTHON_RUNS := $(addprefix unittest/tests/,boot emulated model programs)

.PHONY: test test-full test-arch check check-arch gtest programs $(PYTHON_RUNS)
programs: all examples $(BUILD)/moray-tests $(BUILD)/moray-bench

# On its own, `make test` takes every core. Beside a goal such as clean, that would race.
ifeq ($(MAKECMDGOALS) $(filter -j%,$(MAKEFLAGS)),test )
MAKEFLAGS += -j$(shell nproc) --output-sync=target
endif
test: $(call for_each_arch,test-arch)
test-arch: gtest unittest/tests/programs

.PHONY: test-full-arch
test-full: export MORAY_TEST_FULL := 1
test-full: $(call for_each_arch,test-full-arch)
test-full-arch: test-arch

# All the 32-bit work goes to one sub-make, as two of them would race to build the same files.
check: $(call for_each_arch,check-arch)
check-arch: test-arch

gtest $(PYTHON_RUNS): export MORAY_SHARED := $(SHARED)
gtest $(PYTHON_RUNS): export MORAY_BUILD := $(BUILD)
gtest $(PYTHON_RUNS): export MORAY_ARCH := $(ARCH)

gtest: $(BUILD)/moray-tests
	$< --gtest_brief=1 $(TEST_FLAGS)

unittest/tests/programs: programs | need-tool/qemu-img
$(PYTHON_RUNS): unittest/%: | need-tool/$(PYTHON)
	$(PYTHON) -B -m unittest discover --verbose --start-directory $*
