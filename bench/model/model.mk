# The Pentium timing model. MODEL_FLAGS goes to it: see `make model MODEL_FLAGS=--help`.

MODEL_FLAGS ?= twofish-pentium-full encrypt
PROBE := $(X86_BUILD)/moray-probe

# The model reads 32-bit code, whichever ARCH this make builds.
.PHONY: probe
ifeq ($(ARCH),x86)
probe: $(PROBE) ; @:
programs: $(PROBE)
check-arch test-full-arch: unittest/tests/model
unittest/tests/model: $(PROBE) $(BUILD)/moray-cycles
unittest/tests/model: export PYTHONPATH := bench

$(call objects,bench/model/probe.c): TARGET_FLAGS := $(LIBRARY_CPU_FLAGS)

$(PROBE): $(call objects,bench/model/probe.c) $(BUILD)/libmoray.a
	$(call step,LINK)$(CC) $(ARCH_FLAGS) $(CFLAGS) $(LDFLAGS) -static $^ \
	    -Wl,--wrap=memcpy,--wrap=memset -o $@
else
probe: x86/probe
endif

.PHONY: model
model: probe | need-tool/$(PYTHON)
	@PYTHONPATH=bench $(PYTHON) -B -m model --probe $(PROBE) $(MODEL_FLAGS)
