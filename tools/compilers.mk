# check-compilers: every source file under a current GCC and Clang, with warnings as errors.
# C++ is only parsed, and only as 64-bit code, as compiling it again would take many minutes.

COMPILED_SOURCES := $(if $(filter x86,$(ARCH)),$(TIDIED_FOR_x86:tidy/%=%),\
    $(filter-out bench/boot/% tests/ports/windows/% tests/%_test.cpp tests/checks/%.cpp \
        tests/fuzz/%,$(SOURCES)) \
    $(filter tests/adapters/%_test.cpp,$(SOURCES)) $(patsubst %,$(JOINED)/%.cpp,tests checks probes fuzz))

PARSING_FLAGS = -fsyntax-only -iquote tests/fuzz -idirafter $(FUZZER_HEADERS)
# libstdc++ 12's stable_sort calls a function that it deprecates, and a current Clang reports that.
compile/clang/tools/circuit_search/goals.cpp: PARSING_FLAGS += -Wno-deprecated-declarations

# compile/gcc/FILE and compile/clang/FILE take one file.
define compile_with
$(COMPILED_SOURCES:%=compile/$(1)/%): compile/$(1)/%: % | need-every-package need-tool/clang
	@echo current $(1) $(ARCH) $$* && $(2) $$(call source_flags,$$*) -Werror \
	    $$(if $$(filter %.c,$$*),-O2 -S -o -,$$(PARSING_FLAGS)) $$< >/dev/null
.PHONY: $(COMPILED_SOURCES:%=compile/$(1)/%)
check-compilers/$(1): $(if $(2),$(COMPILED_SOURCES:%=compile/$(1)/%))
	$(if $(2),@:,@echo 'Skipped the current $(1), which is not installed: see docs/guide/install.md')
endef
$(eval $(call compile_with,gcc,$(CURRENT_GCC)))
$(eval $(call compile_with,clang,$(CURRENT_CLANG)))

.PHONY: check-compilers check-compilers/gcc check-compilers/clang
check-arch: check-compilers
check-compilers: check-compilers/gcc check-compilers/clang
