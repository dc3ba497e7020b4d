# moray-checks: runs the kernels and the public calls under probes. TEST_FLAGS goes to GoogleTest.

CHECK_SUITES := $(wildcard tests/checks/*_test.cpp)
$(eval $(call join_suites,checks,$(CHECK_SUITES)))
$(eval $(call join_suites,probes,$(filter-out $(CHECK_SUITES),$(wildcard tests/checks/*.cpp))))

CHECK_OBJECTS := $(call joined_object,probes) $(SUBJECT_OBJECTS) \
    $(call objects,$(wildcard tests/checks/*.asm) tests/support/fixtures.cpp tests/support/trace.cpp)

ifeq ($(ARCH),x86_64)
win64_objects = $(patsubst %,$(BUILD)/win64/%.o,$(1))
WIN64_REGISTRIES := win64_twofish_registry win64_serpent_registry win64_aead_registry
WIN64_HELPERS += copy xor xts_masks counters double erase

$(BUILD)/win64/%.asm.o: %.asm $(wildcard asm/*/*.inc asm/*/*/*.inc) | need-tool/$(firstword $(NASM))
	$(call step,NASM)$(NASM) $(NASM_FLAGS) -DWIN64 $< -o $@

# The registry's own functions call kernels, so they take the convention too. Clang ignores -mabi.
$(BUILD)/win64/%.c.o: %.c | need-tool/gcc
	$(call step,CC)gcc -mabi=ms $(C_LANGUAGE) $(STRICT) $(INCLUDES) -O2 -MMD -MP -c $< -o $@ \
	    $(foreach name,$(WIN64_REGISTRIES),-D$(name:win64_%=moray_%)=$(name))

# A second registry, which is the only way to the Win64 kernels. Its C kernels are the library's.
$(BUILD)/win64/kernels.o: \
        $(call win64_objects,$(filter c_glue/registry/%,$(LIBRARY_C)) $(LIBRARY_ASM))
	$(call step,LINK)$(LD) -r $^ -o $@ && objcopy $@ --wildcard --keep-global-symbol='win64_*' \
	    $(foreach name,$(WIN64_HELPERS),--redefine-sym moray_$(name)=win64_$(name))

CHECK_OBJECTS += $(BUILD)/win64/kernels.o $(call win64_objects,tests/checks/broken.asm)
-include $(wildcard $(BUILD)/win64/*/*/*.d)
endif

# The probe addresses its state absolutely. Lazy binding would put registers on the stack.
CHECK_LINK_FLAGS = $(ARCH_FLAGS) -no-pie -Wl,-z,now $(call package_libs,gtest_main) -lZydis -pthread

$(call joined_object,probes): | need-library/Zydis

# probe/NAME compiles and runs only tests/checks/NAME_test.cpp.
LONE_PROBES := $(CHECK_SUITES:tests/checks/%_test.cpp=probe/%)
$(LONE_PROBES:%=$(BUILD)/%): $(BUILD)/probe/%: $(BUILD)/obj/tests/checks/%_test.cpp.o
$(BUILD)/moray-checks: $(call joined_object,checks)
$(BUILD)/moray-checks $(LONE_PROBES:%=$(BUILD)/%): $(CHECK_OBJECTS) \
        $(call objects,tests/checks/lifetimes.c) $(BUILD)/libmoray.a
	$(call step,LINK)$(CXX) $(CXXFLAGS) $(LDFLAGS) $(filter %.o,$^) $(BUILD)/libmoray.a \
	    $(CHECK_LINK_FLAGS) -o $@

# What C leaves behind, and its unwind data, depend on its compiler. So those tests also run on builds
# of tests/variants.
CHECKED_VARIANTS := clang $(if $(filter x86_64,$(ARCH)),gcc-lto clang-lto)
VARIANT_CHECKS := $(CHECKED_VARIANTS:%=check-probes/%)
$(BUILD)/variants/clang/moray-checks: LINKER := $(CXX)
$(BUILD)/variants/gcc-lto/moray-checks: LINKER := g++ -O3 -flto=auto
$(BUILD)/variants/clang-lto/moray-checks: LINKER := clang++ -O3 -flto

$(CHECKED_VARIANTS:%=$(BUILD)/variants/%/moray-checks): %/moray-checks: \
        $(call joined_object,checks) $(CHECK_OBJECTS) %/tests/checks/lifetimes.c.o %/libmoray.a
	$(call step,LINK)$(LINKER) $^ $(CHECK_LINK_FLAGS) -o $@

.PHONY: check-probes check-probes/usual $(VARIANT_CHECKS) $(LONE_PROBES)
check-arch: check-probes
check-probes: check-probes/usual $(VARIANT_CHECKS)

check-probes/usual: $(BUILD)/moray-checks
$(LONE_PROBES): %: $(BUILD)/%
check-probes/usual $(LONE_PROBES):
	$< --gtest_brief=1 $(GTEST_FILTER_FLAG) $(TEST_FLAGS)

$(VARIANT_CHECKS): check-probes/%: $(BUILD)/variants/%/moray-checks
	$< --gtest_brief=1 --gtest_filter='*NoSecret*$(if $(filter clang,$*),:*Interruptions*)' $(TEST_FLAGS)

# The modes' C is the same over every kernel, so the emulator only samples the public calls.
EMULATED_CHECKS ?= *EntryPoints.*:WholePath.Leaves*:WholePath.IsConstantTime/serpent:$\
    WholePath.IsConstantTime/twofish:BrokenKernel.*/*mask:BrokenKernel.*/*zmm16
EMULATED_COMMANDS += '$(BUILD)/moray-checks --gtest_brief=1 --gtest_filter=$(EMULATED_CHECKS)'
test-emulated: $(BUILD)/moray-checks
