/* The program lies at 1 MiB. The memory after it is for the large tables. */
ENTRY(start)
text_memory = 0xb8000;
PHDRS { code PT_LOAD; data PT_LOAD; }
SECTIONS {
    . = 1M;
    .multiboot : { KEEP(*(.multiboot)) } :code
    .text : { *(.text*) }
    .rodata : { *(.rodata*) }
    .eh_frame_hdr : { *(.eh_frame_hdr) }
    .eh_frame : { KEEP(*(.eh_frame)) }
    .data ALIGN(4K) : { *(.data* .got*) } :data
    .bss : { *(.bss* COMMON) }
    free_memory = ALIGN(4K);
    /DISCARD/ : { *(.note*) *(.comment) }
}
