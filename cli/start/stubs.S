/* Stands in for each function of the libraries that the program loads only when it calls them. A
 * stub jumps through a `delayed_call`, whose target is at first the code that finds the function.
 * The linker leaves out a library that only has such callers, and links as usual any other. */

.macro stub name, library
    .text
    .globl \name
    .hidden \name
\name:
    lea 1f(%rip), %r11
    jmp *(%r11)
    .data
    .balign 8
1:  .quad first_call, 2f, 3f
2:  .asciz "\name"
3:  .asciz "\library"
.endm

#include "calls.inc"

/* Keeps every register that may hold an argument. */
    .text
first_call:
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
    .endr
    sub $128, %rsp
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\n, 16 * \n(%rsp)
    .endr

    mov %r11, %rdi
    call find_delayed
    mov %rax, %r11

    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \n(%rsp), %xmm\n
    .endr
    add $128, %rsp
    .irp register, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .endr
    jmp *%r11

    .section .note.GNU-stack, "", @progbits
