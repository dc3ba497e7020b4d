# check-windows and check-aarch64: cross builds, run under Wine and qemu. They must print what the
# build for this machine does.

ifeq ($(ARCH),x86_64)
WINE ?= /usr/lib/wine/wine64

# Debian's cross GCC cannot be installed beside gcc-multilib. That port must not need NASM.
aarch64_TOOLS := CC='clang --target=aarch64-linux-gnu' NASM=false
windows_TOOLS := CC=x86_64-w64-mingw32-gcc

tidy/tests/ports/windows/%: ARCH_FLAGS := --target=x86_64-w64-mingw32 \
    -isystem /usr/x86_64-w64-mingw32/include

.PHONY: check-windows check-aarch64
check-arch: check-windows check-aarch64
check-windows: export MORAY_WINE := $(WINE)
check-windows: | need-tool/x86_64-w64-mingw32-gcc need-tool/$(WINE) need-tool/cmake
check-aarch64: | need-tool/clang need-tool/aarch64-linux-gnu-ld need-tool/qemu-aarch64 \
    need-file//usr/aarch64-linux-gnu/include/stdio.h

check-windows check-aarch64: export MORAY_BUILD := $(BUILD)
check-windows check-aarch64: export PYTHONPATH := tests/programs:tests/packaging
check-windows check-aarch64: check-%: $(BUILD)/ports/modes-static all | need-tool/$(PYTHON)
	@$(MAKE) --no-print-directory ARCH=$* $($*_TOOLS) CFLAGS=-O2 LDFLAGS= BUILD=$(BUILD)/$* \
	    port-programs
	$(PYTHON) -B -m unittest discover --verbose --start-directory tests/ports \
	    --pattern test_$*.py $(TEST_FLAGS)
endif
