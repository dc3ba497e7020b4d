# check-stack: the suites' tests of the stack's limit, on the library as other compilers, flags and
# CMake build it. check-stack-full takes every build below, and check-stack/NAME one.

COMPILER_gcc := gcc
COMPILER_clang := clang
COMPILER_current-gcc := $(CURRENT_GCC)
COMPILER_current-clang := $(CURRENT_CLANG)
STACK_COMPILERS := $(foreach name,gcc clang current-gcc current-clang,$(if $(COMPILER_$(name)),$(name)))

# gcc-O0, say. Each is a build of tests/variants.
BUILDS_BY_MAKE := $(foreach name,$(STACK_COMPILERS),$(addprefix $(name),-O0 -Og -O1 -Os -O2 -O3))
# cmake-gcc-Debug, say.
BUILDS_BY_CMAKE := $(foreach name,gcc clang,$(addprefix cmake-$(name)-,Debug untyped Release MinSizeRel))
EVERY_STACK_BUILD := $(BUILDS_BY_MAKE) $(BUILDS_BY_CMAKE)

USUAL_STACK_BUILDS_x86_64 := gcc-Og cmake-gcc-Debug cmake-clang-Debug
USUAL_STACK_BUILDS_x86 := gcc-O0
STACK_BUILDS := $(filter $(EVERY_STACK_BUILD),$(USUAL_STACK_BUILDS_$(ARCH)))

.PHONY: check-stack check-stack-full $(EVERY_STACK_BUILD:%=check-stack/%)
check-arch: check-stack
check-stack: $(STACK_BUILDS:%=check-stack/%)
check-stack-full: $(EVERY_STACK_BUILD:%=check-stack/%)
$(EVERY_STACK_BUILD:%=check-stack/%): check-stack/%: $(BUILD)/variants/%/moray-tests
	$< --gtest_brief=1 --gtest_filter='*Stack*' $(TEST_FLAGS)

$(EVERY_STACK_BUILD:%=$(BUILD)/variants/%/moray-tests): %/moray-tests: \
        $(call joined_object,tests) $(TEST_OBJECTS) %/libmoray.a
	$(link_tests)

$(foreach name,$(STACK_COMPILERS),$(foreach build,$(filter $(name)-%,$(BUILDS_BY_MAKE)),\
    $(eval $(call variant,$(build),$(COMPILER_$(name)),$(build:$(name)%=%)))))

# CMake compiles the C. The assembly is the same in every build, and slow to make again.
cmake_option = $(filter-out untyped,$(word $(1),$(subst -, ,$*)))
$(BUILDS_BY_CMAKE:%=$(BUILD)/variants/%/libmoray.a): $(BUILD)/variants/cmake-%/libmoray.a: \
        CMakeLists.txt $(LIBRARY_OBJECTS) | need-tool/cmake need-tool/gcc need-tool/clang
	$(call step,CMAKE)rm -rf $@ $(@D)/cmake && export MAKEFLAGS= && \
	    cmake -S . -B $(@D)/cmake -DCMAKE_C_COMPILER=$(call cmake_option,1) \
	        -DCMAKE_BUILD_TYPE=$(call cmake_option,2) -DCMAKE_C_FLAGS=$(ARCH_FLAGS) >/dev/null && \
	    cmake --build $(@D)/cmake --target moray_c >/dev/null && \
	    $(AR) qcs $@ $$(find $(@D)/cmake -name '*.c.o') $(filter %.asm.o,$^)
