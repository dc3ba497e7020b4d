# How a source file becomes an object. CC, CXX, NASM, CPPFLAGS, CFLAGS, CXXFLAGS and LDFLAGS are the
# user's. WERROR=1 makes warnings errors, and V=1 shows the commands.

NASM ?= nasm
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow
C_LANGUAGE := -std=c11 $(WARNINGS) -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla
CXX_LANGUAGE := -std=c++20 $(WARNINGS)
INCLUDES := -Ic_glue/include -Ic_glue -Itests
# From 2.16.02, NASM has reloc warnings, which report ordinary references between sections.
NASM_FLAGS := -f $(OBJECT_FORMAT) -Iasm/ -w+all -w-unknown-warning -w-reloc $(if $(WERROR),-w+error)
STRICT := $(if $(WERROR),-Werror)

# Starts a recipe line: names the step, and makes the target's folder.
step = $(if $(V),,@echo '$(1) $@' && )mkdir -p $(@D) &&

objects = $(1:%=$(BUILD)/obj/%.o)

# The goals of lint and check-compilers for the files $(1), on which to set what flags they need.
examining = $(foreach goal,tidy compile/gcc compile/clang,$(addprefix $(goal)/,$(1)))

# Warnings in other projects' headers are not ours to fix.
package_cflags = $(if $(1),$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1))))
# The run path makes a program load the copy that pkg-config found, not the system's.
package_libs = $(if $(1),$(foreach flag,$(shell $(PKG_CONFIG) --libs $(1)),\
    $(flag) $(patsubst -L%,-Xlinker -rpath=%,$(filter -L%,$(flag)))))

# The map keeps the checkout's path out of what is installed.
$(BUILD)/obj/%.c.o: %.c | need-tool/$(firstword $(CC)) need-32-bit/CC
	$(call step,CC)$(CC) $(ARCH_FLAGS) $(C_LANGUAGE) $(STRICT) $(INCLUDES) $(TARGET_FLAGS) \
	    -ffile-prefix-map="$$PWD"=. $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.cpp.o: %.cpp | need-tool/$(firstword $(CXX)) need-32-bit/CXX
	$(call step,CXX)$(CXX) $(ARCH_FLAGS) $(CXX_LANGUAGE) $(STRICT) $(INCLUDES) $(TARGET_FLAGS) \
	    $(CPPFLAGS) $(CXXFLAGS) -MMD -MP -c $< -o $@

# nasm -MD leaves out included files, and nasm -M fails where a macro reads a label. So these are
# the %include lines, each as FILE:INCLUDED, and what file $(1) takes in through them.
INCLUDE_LINES := $(shell grep -r '^ *%include' asm bench tests --include='*.asm' --include='*.inc' | \
    sed 's|:[^"]*"\([^"]*\)".*|:asm/\1|')
included_by = $(foreach name,$(patsubst $(1):%,%,$(filter $(1):%,$(INCLUDE_LINES))),\
    $(wildcard $(name)) $(call included_by,$(name)))

.SECONDEXPANSION:
$(BUILD)/obj/%.asm.o: %.asm $$(call included_by,$$*.asm) | need-tool/$(firstword $(NASM))
	$(call step,NASM)$(NASM) $(NASM_FLAGS) $< -o $@

-include $(wildcard $(addprefix $(BUILD)/obj/*/,*.d */*.d */*/*.d */*/*/*.d))
