# SHARED is the folder of public vectors and files. TEST_FLAGS goes to GoogleTest.

SHARED ?= ../shared

include tests/suites.mk

# Another makefile may add to TEST_OBJECTS what its suite needs.
TEST_PEERS := gcrypt nettle $(filter botan,$(PEERS))
TEST_OBJECTS += $(call objects,$(wildcard tests/reference/*.cpp tests/support/*.cpp)) \
    $(call peer_objects,$(TEST_PEERS))
$(eval $(call use_gtest,$(call objects,tests/support/fixtures.cpp tests/support/vectors.cpp)))
$(eval $(call join_suites,tests,$(wildcard tests/*_test.cpp)))

COMPARING_OBJECTS := $(call joined_object,tests) $(call objects,tests/comparison_test.cpp)
$(COMPARING_OBJECTS): TARGET_FLAGS += $(TEST_PEERS:%=-DHAVE_%)
$(COMPARING_OBJECTS): $(PEERS_STAMP)

$(call peer_objects,gcrypt): | need-package/libgcrypt
$(call peer_objects,nettle): | need-package/nettle

# Wrapping these lets a test watch the library's use of memory, and refuse it.
WRAPPED := malloc free mmap madvise mprotect munmap
define link_tests
$(call step,LINK)$(CXX) $(ARCH_FLAGS) $(CXXFLAGS) $(LDFLAGS) $^ $(WRAPPED:%=-Wl,--wrap=%) \
    $(call package_libs,$(call peer_modules,$(TEST_PEERS)) gtest_main) -pthread -o $@
endef

$(BUILD)/moray-tests: $(call joined_object,tests) $(TEST_OBJECTS) $(BUILD)/libmoray.a
	$(link_tests)

# gtest/NAME compiles and runs only tests/NAME_test.cpp.
LONE_SUITES := $(patsubst tests/%_test.cpp,gtest/%,$(wildcard tests/*_test.cpp))
$(LONE_SUITES:%=$(BUILD)/%): $(BUILD)/gtest/%: $(BUILD)/obj/tests/%_test.cpp.o \
        $(TEST_OBJECTS) $(BUILD)/libmoray.a
	$(link_tests)

# Another makefile may add to `programs`, to test-arch what is quick, and to check-arch what is not.
# Each runs once for each architecture. unittest/FOLDER runs a folder of Python tests.
GTEST_RUNS := gtest gtest-quick gtest-slow $(LONE_SUITES)
PYTHON_RUNS := $(addprefix unittest/tests/,boot emulated generator model programs timing)

.PHONY: test test-full test-arch check check-arch programs $(GTEST_RUNS) $(PYTHON_RUNS)
programs: all examples $(BUILD)/moray-tests $(BUILD)/moray-bench

# On its own, `make test` takes every core. Beside a goal such as clean, that would race.
ifeq ($(MAKECMDGOALS) $(filter -j%,$(MAKEFLAGS)),test )
MAKEFLAGS += -j$(shell nproc) --output-sync=target
endif

# A system may have no 32-bit packages. `make check` insists on them.
X86_TESTS := $(if $(SURVEY),,$(filter x86/%,$(call for_each_arch,test-arch)))
x86_tests_lack = $(if $(X86_TESTS),$$($(call survey,$(X86_TESTS))))
.PHONY: test-x86-if-possible
test-x86-if-possible:
	+@$(if $(X86_TESTS),[ -n "$(x86_tests_lack)" ] || $(MAKE) --no-print-directory $(X86_TESTS))
test: test-arch test-x86-if-possible
	+@lacking=$(x86_tests_lack); [ -z "$$lacking" ] || printf '%s\n' 'Skipped the 32-bit code:' \
	    "$$lacking" 'To test it on Debian: make deps test ARCH=x86'
test-arch: gtest-quick unittest/tests/programs

.PHONY: test-full-arch
test-full: export MORAY_TEST_FULL := 1
test-full: $(call for_each_arch,test-full-arch)
test-full-arch: test-arch gtest-slow

# All the 32-bit work goes to one sub-make, as two of them would race to build the same files.
check: $(call for_each_arch,check-arch)
check-arch: test-arch gtest-slow

$(GTEST_RUNS) $(PYTHON_RUNS): export MORAY_SHARED := $(SHARED)
$(GTEST_RUNS) $(PYTHON_RUNS): export MORAY_BUILD := $(BUILD)
$(GTEST_RUNS) $(PYTHON_RUNS): export MORAY_ARCH := $(ARCH)

# `make test` leaves these to `make check`, to stay within three minutes.
SLOW_TESTS := Comparison.Nettle/*:Comparison.Libgcrypt/*:Comparison.Botan/*:*.ThreadsShareAKey/*:$\
    *.EveryPairOfKeying*:*.RunsItsOwnKernel*:Chunks/*.EveryLength*:LongXts.*:Dispatch.GivesEach*

# GoogleTest fails a suite that has no kernel to run on, unless it is told that this is meant.
EMPTY_SUITES := $(if $(MORAY_TEST_KERNELS),GoogleTestVerification.*)
GTEST_FILTER_FLAG := $(if $(EMPTY_SUITES),--gtest_filter='-$(EMPTY_SUITES)')
gtest-quick: private GTEST_FILTER_FLAG := --gtest_filter='-$(SLOW_TESTS):$(EMPTY_SUITES)'
gtest-slow: private GTEST_FILTER_FLAG := --gtest_filter='$(SLOW_TESTS)'

gtest gtest-quick gtest-slow: $(BUILD)/moray-tests
$(LONE_SUITES): %: $(BUILD)/%
$(GTEST_RUNS):
	$< --gtest_brief=1 $(GTEST_FILTER_FLAG) $(TEST_FLAGS)

unittest/tests/programs: all examples | need-tool/qemu-img

# What `make test` runs needs only Python's standard library.
PLAIN_PYTHON_RUNS := $(addprefix unittest/tests/,emulated programs)
python_for = $(if $(filter $(PLAIN_PYTHON_RUNS),$(1)),python3,$(PYTHON))
$(PYTHON_RUNS): unittest/%: | need-tool/$$(call python_for,$$@)
	$(call python_for,$@) -B -m unittest discover --verbose --start-directory $*
