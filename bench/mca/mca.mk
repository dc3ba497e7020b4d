# Models x86-64 kernels with llvm-mca. MCA_FLAGS goes to it: see `make mca MCA_FLAGS=--help`.

MCA_FLAGS ?= serpent_avx512_encrypt
LLVM := 19

.PHONY: mca
ifeq ($(ARCH),x86_64)
mca: $(BUILD)/libmoray.so | need-tool/$(PYTHON) need-tool/llvm-mca-$(LLVM)
	@PYTHONPATH=bench $(PYTHON) -B -m mca --library $< --llvm $(LLVM) $(MCA_FLAGS)
else
mca:
	$(error make mca models x86-64 code only)
endif
