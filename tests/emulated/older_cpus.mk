# test-older-cpus runs moray-info and the suites in qemu, as CPUs that refuse newer instructions.

# qemu's name for each, and that of the same CPU in tests/support/cpus.cpp.
Opteron_G3_IS := K10
core2duo_IS := Core 2 Merom
Nehalem_IS := Nehalem
SandyBridge_IS := Sandy Bridge
Haswell_IS := Haswell
Haswell,-xsave_IS := Haswell with AVX off
EPYC_IS := Zen 1
pentium2_IS := Pentium II

x86_64_MODELS := Opteron_G3 core2duo Nehalem SandyBridge Haswell Haswell,-xsave EPYC
x86_MODELS := pentium2 Opteron_G3 Nehalem Haswell Haswell,-xsave
QEMU := qemu-$(ARCH:x86=i386)
OLDER_CPUS := $($(ARCH)_MODELS:%=qemu/%)

.PHONY: test-older-cpus qemu $(OLDER_CPUS)
test-older-cpus: $(call for_each_arch,qemu)
check-arch: qemu
qemu: $(OLDER_CPUS)

# The suites take the kernels that moray-info names for keys with no keying option.
$(OLDER_CPUS): qemu/%: $(BUILD)/moray-info $(BUILD)/moray-tests | need-tool/$(QEMU)
	@echo $(QEMU) as $* && export QEMU_CPU=$*,check=off && \
	    { info=$$($(QEMU) $<) || { echo "$$info"; false; }; } && \
	    MORAY_TEST_KERNELS=$$(echo "$$info" | grep ' default ' | grep -o '\w*-[-a-z0-9]*') \
	    MORAY_TEST_CPU='$($*_IS)' MORAY_TEST_EMULATED=1 MORAY_SHARED=$(SHARED) \
	    $(QEMU) $(BUILD)/moray-tests --gtest_brief=1 --gtest_filter='$(EMULATED_TESTS)' $(TEST_FLAGS)
