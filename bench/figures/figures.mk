# These measure the generated tables of docs/results/performance.md and docs/results/cpus.md again. Each takes a few
# minutes, on a quiet machine with current peers. performance-docs needs AVX-512, and
# performance-docs-avx2 is for a CPU without it.

.PHONY: performance-docs performance-docs-avx2
ifeq ($(ARCH),x86_64)
performance-docs performance-docs-avx2: export PYTHONPATH := bench

performance-docs: $(addprefix $(BUILD)/moray-,bench floors) | need-tool/$(PYTHON)
	$(PYTHON) -B -m figures --program $(BUILD)/moray-bench --docs docs
	$(PYTHON) -B -m floors --program $(BUILD)/moray-floors --manual docs/results/performance.md

performance-docs-avx2: $(addprefix $(BUILD)/moray-,bench sweep) | need-tool/$(PYTHON)
	$(PYTHON) -B -m figures --program $(BUILD)/moray-bench --docs docs --avx2
	$(PYTHON) -B -m sweep --program $(BUILD)/moray-sweep --out $(BUILD) --manual docs/results/performance.md
else
performance-docs performance-docs-avx2:
	$(error make $@ measures x86-64 code only)
endif
