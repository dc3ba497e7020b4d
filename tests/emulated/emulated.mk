# test-emulated runs the kernels that this CPU cannot, in one boot of Bochs.
#
# Another makefile may add a command, in single quotes, to EMULATED_COMMANDS, and its program to
# test-emulated's prerequisites. It finds the names of the kernels to test in MORAY_TEST_KERNELS.

EMULATED_KERNELS ?= $$($(BUILD)/moray-info --missing-kernels)
EMULATED_TESTS ?= *Answers.*:Buffers.*:CopiedKeys.*:Ctr.*:Xts.SectorsOf*:*/CbcAndMac.*:DualStream.*:$\
    SetUps.*:AsDispatched.*:Resources.*Stack/*:Dual/Resources.*Stack/*:Cpu.*:ComposedBuffers.*:$\
    DefaultBuffers.*:ShadowBuffers.*:AeadKernel.*:FusedAead.*:FusedOcb.*:*Carries.*
EMULATED_COMMANDS += '$(BUILD)/moray-tests --gtest_brief=1 --gtest_filter=$(EMULATED_TESTS) \
    $(TEST_FLAGS)'

.PHONY: test-emulated
check-arch: test-emulated
test-emulated: $(BUILD)/moray-info $(BUILD)/moray-tests \
        | $(addprefix need-tool/,$(PYTHON) $(GUEST)/busybox bochs mformat syslinux)
	@kernels="$(EMULATED_KERNELS)" && PYTHONPATH=tests/support $(PYTHON) -B tests/emulated/run.py \
	    --system $(GUEST) --shared $(SHARED) --kernels "$$kernels" $(EMULATED_COMMANDS)

ifeq ($(ARCH),x86_64)
test-arch: unittest/tests/emulated
unittest/tests/emulated: export PYTHONPATH := tests/programs:tests/support
endif
