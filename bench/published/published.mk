# Moray beside the papers' figures. published-docs also refreshes docs/results/published.md and its plot.

.PHONY: published published-docs published-programs
ifeq ($(ARCH),x86_64)
published-docs: PUBLISHED_FLAGS := --manual docs/results/published.md

# One sub-make, as two of them would race to build the same library.
published-programs: $(BUILD)/moray-cycles
	@$(MAKE) --no-print-directory -s ARCH=x86 BUILD=$(X86_BUILD) $(PROBE) $(X86_BUILD)/moray-cycles

# The measurements come first, while nothing else of ours runs.
published published-docs: published-programs | need-tool/$(PYTHON)
	$(X86_BUILD)/moray-cycles --tsv > $(X86_BUILD)/cycles.tsv
	$(BUILD)/moray-cycles --tsv > $(BUILD)/cycles.tsv
	@PYTHONPATH=bench $(PYTHON) -B -m published --probe $(PROBE) --out $(BUILD) $(PUBLISHED_FLAGS) \
	    $(X86_BUILD)/cycles.tsv $(BUILD)/cycles.tsv
else
# It covers both architectures, whichever is named.
published published-docs:
	@$(MAKE) --no-print-directory ARCH=x86_64 $@
endif
